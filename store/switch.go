package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

const (
	// readerDelay is the longest that readers queue behind one try at the switch.
	// It is below PostgreSQL's deadlock_timeout, so no reader is ever chosen as a victim.
	readerDelay = 300 * time.Millisecond
	switchPause = time.Second
)

// ErrReaders means that the switch found no gap between readers' transactions.
var ErrReaders = errors.New("readers' transactions kept the new tables from being switched in")

// Switch completes the shadows of the first seven tables from the live ones and
// makes them live, all in one transaction. It waits for readers for at most
// patience. Hotels whose rows clash with others' go to refused, which must
// Withdraw them. After an error Switch can be called again.
func (s *Store) Switch(ctx context.Context, patience time.Duration, refused func(*Batch) error) error {
	var needed bool
	err := s.fenced(ctx, func(tx pg.Tx) error {
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged WHERE tables & $1 <> 0)`, int32(hotel.Details)).Scan(&needed)
		if err != nil || needed {
			return err
		}
		// The live tables are tonight's already.
		return tx.Exec(ctx, `DROP TABLE `+strings.Join(detailTables(shadow), ", "))
	})
	if err != nil || !needed {
		return err
	}
	replaced, err := s.fillAll(ctx, refused)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(patience)
	if err := s.outlastSnapshots(ctx, deadline); err != nil {
		return err
	}
	for {
		err := s.fenced(ctx, func(tx pg.Tx) error { return s.exchange(ctx, tx, replaced, deadline) })
		if !pg.Contended(err) {
			return err
		}
		if err := pause(ctx, switchPause, deadline); err != nil {
			return err
		}
	}
}

func (s *Store) exchange(ctx context.Context, tx pg.Tx, replaced [hotel.TableCount]replacement, deadline time.Time) error {
	tables := strings.Join(detailTables(live), ", ")
	// This lock lets readers and writers pass, but stops DDL and moves autovacuum aside.
	if err := tx.Exec(ctx, `LOCK `+tables+` IN SHARE UPDATE EXCLUSIVE MODE`); err != nil {
		return err
	}
	if err := refuseDependents(ctx, tx); err != nil {
		return err
	}
	for t := range hotel.Details.Each() {
		if err := s.prepare(ctx, tx, t, replaced[t]); err != nil {
			return err
		}
	}
	if err := lockOutReaders(ctx, tx, tables, deadline); err != nil {
		return err
	}
	script := `DROP TABLE ` + tables
	for _, table := range detailTables(shadow) {
		script += `; ALTER TABLE ` + table + ` SET SCHEMA {live}`
	}
	return tx.Exec(ctx, script)
}

// prepare gives a shadow what its live table has gained since it was filled,
// and records the changes that the switch makes.
func (s *Store) prepare(ctx context.Context, tx pg.Tx, t hotel.Table, rows replacement) error {
	if _, err := sharedColumns(ctx, tx, t); err != nil {
		return err
	}
	for _, query := range []string{missingIndexes, sameRights} {
		if err := runGenerated(ctx, tx, t, query); err != nil {
			return err
		}
	}
	// The first entry carries the row counts of all.
	return tx.Exec(ctx, `
		INSERT INTO {sync}.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids)
		SELECT $1, $2, removed, $3::bigint * (min(n) = 1)::integer, $4::bigint * (min(n) = 1)::integer, array_agg(hotel_id)
		FROM (SELECT hotel_id, removed, row_number() OVER () AS n FROM {sync}.staged WHERE tables & $5 <> 0) AS staged
		GROUP BY removed, n / 1000`, s.options.RunID, t.String(), rows.deleted, rows.written, int32(t.Set()))
}

// outlastSnapshots waits for the transactions whose snapshots predate the
// filling. They would find the new tables empty or half full.
func (s *Store) outlastSnapshots(ctx context.Context, deadline time.Time) error {
	const holders = `
		SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE locktype = 'virtualxid' AND granted AND datname = current_database() AND pid <> pg_backend_pid()
			AND backend_xmin IS NOT NULL AND usesysid IS NOT NULL AND ($1::text[] IS NULL OR virtualxid = ANY($1))`
	var old []string
	for {
		var err error
		if old, err = pg.Values[string](s.db.Query(ctx, holders, old)); err != nil || len(old) == 0 {
			return err
		}
		if err := pause(ctx, switchPause/10, deadline); err != nil {
			return err
		}
	}
}

// lockOutReaders asks for the locks briefly and often, because every reader
// that arrives queues behind a waiting request.
func lockOutReaders(ctx context.Context, tx pg.Tx, tables string, deadline time.Time) error {
	const statementTimeout = "57014"
	for {
		err := pgx.BeginFunc(ctx, tx.Raw, func(try pgx.Tx) error {
			_, err := try.Exec(ctx, tx.SQL(fmt.Sprintf(`SET LOCAL statement_timeout = %d; LOCK %s IN ACCESS EXCLUSIVE MODE; SET LOCAL statement_timeout = 0`,
				readerDelay.Milliseconds(), tables)))
			return err
		})
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || (refusal.Code != statementTimeout && !pg.Contended(err)) {
			return err
		}
		if err := pause(ctx, switchPause, deadline); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context, length time.Duration, deadline time.Time) error {
	if time.Now().After(deadline) {
		return ErrReaders
	}
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
