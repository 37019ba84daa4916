package store

import (
	"context"
	"fmt"
	"net"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/hotel"
	"hotelsync/internal/fit"
	"hotelsync/internal/pg"
)

// Write stores what Compare found to differ. A hotel that the database refuses
// gets a Failure and keeps its old rows. An error is no hotel's fault: the
// database is unavailable, a table is locked, or the fence has refused.
func (s *Store) Write(ctx context.Context, batch *Batch) error {
	if err := s.unstageEqual(ctx, batch); err != nil {
		return err
	}
	// A removal is one transaction in every mode. A replay could not finish a partial
	// one: it would fetch the hotel and bring it back.
	if s.options.Mode != PerTable || batch.removal {
		if batch.locked != 0 {
			return batch.Locked()
		}
		complete := filter(batch.Items, func(item *Item) bool {
			return item.Differs != 0 && len(item.Failures) == 0 && (item.Record.Unknown == 0 || batch.removal)
		})
		if err := s.writeIsolatingFailures(ctx, batch, hotel.All, complete); err != nil {
			return err
		}
		return batch.Locked()
	}
	for t := range hotel.All.Each() {
		items := filter(batch.Items, func(item *Item) bool {
			// A summary never describes rows that are not stored.
			heldBack := hotel.Aggregates.Has(t) && (item.failedTables()|batch.locked)&hotel.Details != 0
			return item.Differs.Has(t) && !heldBack
		})
		if err := s.writeIsolatingFailures(ctx, batch, t.Set(), items); err != nil {
			return err
		}
	}
	return batch.Locked()
}

// commit writes the items' rows in the given tables in one transaction.
func (s *Store) commit(ctx context.Context, batch *Batch, tables hotel.Tables, items []*Item) error {
	// Rows inserted in key order fill the index pages. In the order of the replies they leave them half empty.
	items = inKeyOrder(items)
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		if err := tx.Exec(ctx, forceIndexScans); err != nil {
			return err
		}
		for t := range tables.Each() {
			differing := filter(items, func(item *Item) bool { return item.Differs.Has(t) })
			if len(differing) == 0 {
				continue
			}
			if err := s.writeTable(ctx, tx, batch, t, differing); err != nil {
				return &tableError{t, err}
			}
		}
		switch {
		case s.options.Mode == Swap:
			return stage(ctx, tx, items, batch.removal)
		case batch.hasStaged:
			return unstage(ctx, tx.Conn, items, func(item *Item) hotel.Tables { return item.Differs & tables })
		}
		return nil
	})
}

func (s *Store) writeTable(ctx context.Context, tx pg.Tx, batch *Batch, t hotel.Table, items []*Item) error {
	var deleted, written int
	var err error
	switch {
	case s.options.Mode == Swap:
		_, _, err = deleteAndCopy(ctx, tx, shadow, t, items, items)
		return err
	case hotel.Aggregates.Has(t):
		written, err = writeAggregate(ctx, tx, batch, t, items)
	default:
		// On a second try, delete even where Compare found no rows: if the first try lost
		// its connection, its commit may have landed since.
		stored := filter(items, func(item *Item) bool { return item.Stored[t] > 0 || batch.compares > 1 })
		deleted, written, err = deleteAndCopy(ctx, tx, live, t, stored, items)
	}
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids)
		VALUES ($1, $2, $3, $4, $5, $6)`, s.options.RunID, t.String(), batch.removal, deleted, written, ids(items))
}

var (
	copyHeader  = []byte("PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00")
	copyTrailer = []byte{0xff, 0xff}
)

// deleteAndCopy deletes the rows of the hotels in stored, and loads the rows of items.
func deleteAndCopy(ctx context.Context, tx pg.Tx, schema string, t hotel.Table, stored, items []*Item) (deleted, written int, err error) {
	if len(stored) > 0 {
		err = fit.DeleteSparingOthers(ctx, tx, tx.SQL(schema+t.String()), func() (err error) {
			deleted, err = tx.Count(ctx, fmt.Sprintf(`DELETE FROM %s%s WHERE hotel_id = ANY($1)`, schema, t), ids(stored))
			return err
		})
		if err != nil {
			return 0, 0, err
		}
	}
	stream := append(make(net.Buffers, 0, len(items)+2), copyHeader)
	for _, item := range items {
		stream = append(stream, item.Record.Rows[t])
	}
	stream = append(stream, copyTrailer)
	tag, err := tx.Raw.Conn().PgConn().CopyFrom(ctx, &stream,
		tx.SQL(fmt.Sprintf(`COPY %s%s (%s) FROM STDIN BINARY`, schema, t, statements[t].columns)))
	return deleted, int(tag.RowsAffected()), err
}

// writeAggregate loads rows that are all new with COPY, which costs the database less than an upsert.
func writeAggregate(ctx context.Context, tx pg.Tx, batch *Batch, t hotel.Table, items []*Item) (written int, err error) {
	if batch.compares != 1 || slices.ContainsFunc(items, func(item *Item) bool { return item.Stored[t] > 0 }) {
		return upsert(ctx, tx, t, items)
	}
	err = pgx.BeginFunc(ctx, tx.Raw, func(pgx.Tx) (err error) { // a savepoint
		_, written, err = deleteAndCopy(ctx, tx, live, t, nil, items)
		return err
	})
	// Another program may have added a row since Compare, and row-level security forbids COPY.
	const uniqueViolation, notSupported = "23505", "0A000"
	if code := pg.Code(err); code == uniqueViolation || code == notSupported {
		return upsert(ctx, tx, t, items)
	}
	return written, err
}

// upsert names only our columns, and so leaves those that users added alone.
func upsert(ctx context.Context, tx pg.Tx, t hotel.Table, items []*Item) (written int, err error) {
	tag, err := tx.Raw.Conn().PgConn().ExecParams(ctx, tx.SQL(statements[t].upsert),
		columnArrays(t, items), nil, []int16{pgtype.BinaryFormatCode}, nil).Close()
	return int(tag.RowsAffected()), err
}
