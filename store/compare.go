package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// Compare reads the batch's stored rows and notes where they differ from the
// records. It writes nothing. A table that cannot be read becomes a Failure of
// every item; an error means that the database is unavailable.
func (s *Store) Compare(ctx context.Context, batch *Batch) error {
	batch.passes++
	batch.locked, batch.lockErr = 0, nil
	items := inKeyOrder(batch.Items)
	for _, item := range items {
		item.Differs, item.Failures = 0, nil
	}
	if len(items) == 0 {
		return nil
	}
	wanted := textArray(ids(items))
	for t := range hotel.All.Each() {
		attempts, err := s.retry(ctx, s.options.Retries, func() error { return s.compareTable(ctx, t, items, wanted, batch.removal) })
		switch {
		case err == nil:
		case blameless(ctx, err):
			return err
		case pg.Contended(err):
			batch.noteLock(t.Set(), err)
		default:
			blame(items, t.Set(), err, attempts)
		}
	}
	return s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged)`).Scan(&batch.staging)
}

// compareTable walks the items and their stored rows side by side: both are in key order.
func (s *Store) compareTable(ctx context.Context, t hotel.Table, items []*Item, wanted []byte, removal bool) error {
	type progress struct {
		rest    hotel.Rows
		stored  int
		differs bool
	}
	walk := make([]progress, len(items))
	for i, item := range items {
		walk[i].rest = item.Record.Rows[t]
	}
	at := 0
	var fields [][]byte
	err := s.readRows(ctx, live, t, wanted, func(stored [][]byte) {
		for items[at].Record.ID != string(stored[0]) {
			at++
		}
		p := &walk[at]
		if removal && t == hotel.Summaries {
			p.rest = deactivated(stored)
			items[at].Record.Rows[t] = p.rest
		}
		p.stored++
		if p.differs = p.differs || len(p.rest) == 0; !p.differs {
			fields, p.rest = p.rest.Next(fields)
			p.differs = !slices.EqualFunc(fields, stored, sameField)
		}
	})
	if err != nil {
		return err
	}
	for i, item := range items {
		item.Stored[t] = walk[i].stored
		if (walk[i].differs || len(walk[i].rest) > 0) && !item.Record.Unknown.Has(t) {
			item.Differs |= t.Set()
			item.Changed = true
		}
	}
	return nil
}

func sameField(a, b []byte) bool { return bytes.Equal(a, b) && (a == nil) == (b == nil) }

// deactivated returns a stored summary with its last column, active, set to false.
func deactivated(summary [][]byte) hotel.Rows {
	return hotel.Rows(nil).Append(append(slices.Clone(summary[:len(summary)-1]), []byte{0})...)
}

// readRows streams the hotels' rows in key order and binary form. The fields
// are valid only during the call.
func (s *Store) readRows(ctx context.Context, place string, t hotel.Table, wanted []byte, use func([][]byte)) error {
	conn, err := s.db.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()

	// The two statements share an implicit transaction, which scopes the settings.
	binary := []int16{pgtype.BinaryFormatCode}
	var request pgconn.Batch
	request.ExecParams(walkIndexes, nil, nil, nil, nil)
	// The subquery spares the planner an estimate for every id.
	request.ExecParams(s.db.SQL(fmt.Sprintf(`SELECT %s FROM %s%s WHERE hotel_id = ANY((SELECT $1::text[])::text[]) ORDER BY %s`,
		statements[t].columns, place, t, statements[t].key)), [][]byte{wanted}, nil, binary, binary)
	results := conn.Conn().PgConn().ExecBatch(ctx, &request)
	for statement := 0; results.NextResult(); statement++ {
		rows := results.ResultReader()
		for rows.NextRow() {
			if statement > 0 {
				use(rows.Values())
			}
		}
		_, _ = rows.Close() // results.Close returns the same error
	}
	return results.Close()
}

// read returns the hotels' rows in the given tables as records, in the order of ids.
func (s *Store) read(ctx context.Context, place string, tables hotel.Tables, ids []string) ([]*hotel.Record, error) {
	records := make([]*hotel.Record, len(ids))
	byID := make(map[string]*hotel.Record, len(ids))
	for i, id := range ids {
		records[i] = &hotel.Record{ID: id, Unknown: hotel.All &^ tables}
		byID[id] = records[i]
	}
	for t := range tables.Each() {
		err := s.readRows(ctx, place, t, textArray(ids), func(fields [][]byte) {
			rows := &byID[string(fields[0])].Rows[t]
			*rows = rows.Append(fields...)
		})
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}
