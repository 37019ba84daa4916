package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"hotelsync/bench/baseline"
)

const megabyte = 1 << 20

var nineTables = baseline.TableNames()

func serverVersion(ctx context.Context, databaseURL string) (string, error) {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	version, _, _ := strings.Cut(conn.PgConn().ParameterStatus("server_version"), " ")
	return version, nil
}

// settle vacuums and analyses the tables, as a day between two nights would. Empty tables stay as migrated, without statistics.
func settle(ctx context.Context, conn *pgx.Conn, loaded bool) error {
	if loaded {
		if _, err := conn.Exec(ctx, "VACUUM ANALYZE"); err != nil {
			return err
		}
	}
	_, err := conn.Exec(ctx, "CHECKPOINT")
	return err
}

// reading is the state of the database's meters.
type reading struct {
	walMB, tablesMB float64
	transaction     int64
}

func readMeters(ctx context.Context, conn *pgx.Conn, tables []string) (r reading, err error) {
	err = conn.QueryRow(ctx, `
		SELECT (pg_current_wal_insert_lsn() - '0/0')::float8 / $1,
			(SELECT coalesce(sum(pg_total_relation_size(name::regclass)), 0) FROM unnest($2::text[]) name)::float8 / $1,
			pg_current_xact_id()::text::bigint`,
		megabyte, tables).Scan(&r.walMB, &r.tablesMB, &r.transaction)
	return r, err
}

// rowsWrittenSince counts the rows that a later transaction inserted or updated. Unlike the statistics
// views, xmin does not lag. A private cluster never lives until transaction ids wrap around.
func rowsWrittenSince(ctx context.Context, conn *pgx.Conn, tables []string, before reading) (total float64, err error) {
	for _, table := range tables {
		var count float64
		err := conn.QueryRow(ctx, "SELECT count(*)::float8 FROM "+table+" WHERE xmin::text::bigint > $1", before.transaction).Scan(&count)
		if err != nil {
			return 0, fmt.Errorf("count new rows of %s: %w", table, err)
		}
		total += count
	}
	return total, nil
}
