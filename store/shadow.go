package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// A swap run compares with the live tables as any run does, and writes what
// differs to shadow tables of the same names in the bookkeeping schema. The
// table staged lists, for each hotel, the tables in which its shadow rows replace
// its live ones. Switch copies all other rows from the live tables.

// ShadowState says how far a swap run has come.
type ShadowState int

// The states, in order.
const (
	NoShadow ShadowState = iota
	Loading              // the live tables are untouched
	Switched             // the shadows are live; the aggregates are still to be written
)

// Shadow returns the state of the schema's shadow tables.
func Shadow(ctx context.Context, tx pgx.Tx, schema string) (ShadowState, error) {
	conn := pg.Conn{Querier: tx, Schema: schema}
	var details, aggregates bool
	err := conn.QueryRow(ctx, `SELECT to_regclass($1) IS NOT NULL, to_regclass($2) IS NOT NULL`,
		conn.SQL(shadow+hotel.Hotels.String()), conn.SQL(shadow+hotel.Summaries.String())).Scan(&details, &aggregates)
	switch {
	case details:
		return Loading, err
	case aggregates:
		return Switched, err
	}
	return NoShadow, err
}

// DropShadow removes the shadow tables and whatever was staged in them.
func DropShadow(ctx context.Context, tx pgx.Tx, schema string) error {
	script := `TRUNCATE {sync}.staged;`
	for t := range hotel.All.Each() {
		script += fmt.Sprintf(`DROP TABLE IF EXISTS %s%s;`, shadow, t)
	}
	return pg.Conn{Querier: tx, Schema: schema}.Exec(ctx, script)
}

// RelaxShadow drops the shadow's constraints and indexes that the live tables have since lost.
func RelaxShadow(ctx context.Context, tx pgx.Tx, schema string) error {
	if state, err := Shadow(ctx, tx, schema); err != nil || state != Loading {
		return err
	}
	for t := range hotel.Details.Each() {
		if err := runGenerated(ctx, pg.Tx{Conn: pg.Conn{Querier: tx, Schema: schema}, Raw: tx}, t, dropStaleRules); err != nil {
			return err
		}
	}
	return nil
}

// CreateShadow makes empty shadow tables. It refuses, naming the objects, if
// anything depends on the live tables that would not survive the switch.
func (s *Store) CreateShadow(ctx context.Context) error {
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		if err := refuseDependents(ctx, tx); err != nil {
			return err
		}
		if err := DropShadow(ctx, tx.Raw, tx.Schema); err != nil {
			return err
		}
		for t := range hotel.Details.Each() {
			if err := createShadowTable(ctx, tx, t); err != nil {
				return err
			}
		}
		for t := range hotel.Aggregates.Each() {
			err := tx.Exec(ctx, fmt.Sprintf(`CREATE TABLE %[1]s%[3]s AS SELECT %[4]s FROM %[2]s%[3]s WITH NO DATA;
				ALTER TABLE %[1]s%[3]s ADD PRIMARY KEY (hotel_id)`, shadow, live, t, statements[t].columns))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// stage marks the items' shadow rows as those that the switch makes live.
func stage(ctx context.Context, tx pg.Tx, items []*Item, removed bool) error {
	return tx.Exec(ctx, `
		INSERT INTO {sync}.staged SELECT id, tables, $3 FROM unnest($1::text[], $2::integer[]) AS new (id, tables)
		ON CONFLICT (hotel_id) DO UPDATE SET tables = excluded.tables, removed = excluded.removed`,
		ids(items), tableMasks(items, func(item *Item) hotel.Tables { return item.Differs }), removed)
}

// unstage withdraws each item's staged rows in the tables that fresh returns, where
// the live rows are newer. The switch would otherwise undo a replay or a targeted sync.
func unstage(ctx context.Context, conn pg.Conn, items []*Item, fresh func(*Item) hotel.Tables) error {
	return conn.Exec(ctx, `
		UPDATE {sync}.staged SET tables = tables & ~fresh FROM unnest($1::text[], $2::integer[]) AS new (id, fresh)
		WHERE hotel_id = id AND hotel_id = ANY($1) AND tables & fresh <> 0`, ids(items), tableMasks(items, fresh))
}

// Withdraw keeps hotels that have failed out of the switch, so that they keep their live rows.
func Withdraw(ctx context.Context, tx pgx.Tx, schema string, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return pg.Conn{Querier: tx, Schema: schema}.Exec(ctx, `UPDATE {sync}.staged SET tables = 0 WHERE hotel_id = ANY($1)`, ids)
}

// unstageEqual withdraws staged rows in the tables where Compare found the live ones equal to the record.
func (s *Store) unstageEqual(ctx context.Context, batch *Batch) error {
	if !batch.hasStaged {
		return nil
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		return unstage(ctx, tx.Conn, batch.Items, func(item *Item) hotel.Tables {
			keepStaged := item.Differs | item.failedTables() | batch.locked
			if !batch.removal {
				keepStaged |= item.Record.Unknown
			}
			return hotel.All &^ keepStaged
		})
	})
}

func tableMasks(items []*Item, tables func(*Item) hotel.Tables) []int32 {
	all := make([]int32, len(items))
	for i, item := range items {
		all[i] = int32(tables(item))
	}
	return all
}
