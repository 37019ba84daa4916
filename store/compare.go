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

// Compare reads the batch's stored rows and leaves the diff in each item: the
// tables that differ from the record, and the rows that they held. It writes
// nothing. A table that cannot be read becomes a Failure of every item; an
// error means that the database is unavailable.
func (s *Store) Compare(ctx context.Context, batch *Batch) error {
	batch.compares++
	batch.locked, batch.lockErr = 0, nil
	items := inKeyOrder(batch.Items)
	for _, item := range items {
		item.Differs, item.Was, item.Failures = 0, [hotel.TableCount]hotel.Rows{}, nil
	}
	if len(items) == 0 {
		return nil
	}
	idArray := textArray(ids(items))
	for t := range hotel.All.Each() {
		attempts, err := s.retry(ctx, s.options.Retries, func() error { return s.compareTable(ctx, t, items, idArray, batch.removal) })
		switch {
		case err == nil:
		case abortsBatch(ctx, err):
			return err
		case pg.Contended(err):
			batch.markLocked(t.Set(), err)
		default:
			addFailures(items, t.Set(), err, attempts)
		}
	}
	return s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged)`).Scan(&batch.hasStaged)
}

// compareTable walks the items and their stored rows side by side: both are in key order.
func (s *Store) compareTable(ctx context.Context, t hotel.Table, items []*Item, idArray []byte, removal bool) error {
	diffs := make([]tableDiff, len(items))
	at := 0
	var buffer [][]byte
	err := s.readRows(ctx, live, t, idArray, func(stored [][]byte) {
		for items[at].Record.ID != string(stored[0]) {
			at++
		}
		record, diff := items[at].Record, &diffs[at]
		diff.stored++
		if record.Unknown.Has(t) {
			return
		}
		if removal && t == hotel.Summaries {
			record.Rows[t] = deactivated(stored)
		}
		buffer = diff.add(stored, record.Rows[t], buffer)
	})
	if err != nil {
		return err
	}
	for i, item := range items {
		item.Stored[t] = diffs[i].stored
		if was, differs := diffs[i].result(item.Record.Rows[t]); differs && !item.Record.Unknown.Has(t) {
			item.Was[t] = was
			item.Differs |= t.Set()
			item.Changed = true
		}
	}
	return nil
}

// tableDiff compares one hotel's stored rows in one table with its record's.
// It copies nothing until a row differs, which on most nights none does.
type tableDiff struct {
	stored  int        // rows read
	matched int        // bytes of the record's rows that equal the first stored ones
	was     hotel.Rows // all rows read, once one has differed
}

// add takes the next stored row. It returns buffer for use in the next call.
func (d *tableDiff) add(stored [][]byte, supplied hotel.Rows, buffer [][]byte) [][]byte {
	if d.was == nil {
		if rest := supplied[d.matched:]; len(rest) > 0 {
			if buffer, rest = rest.Next(buffer); slices.EqualFunc(buffer, stored, sameField) {
				d.matched = len(supplied) - len(rest)
				return buffer
			}
		}
		d.was = append(make(hotel.Rows, 0, len(supplied)), supplied[:d.matched]...)
	}
	d.was = d.was.Append(stored...)
	return buffer
}

// result returns the stored rows, and whether they differ from the supplied ones.
func (d *tableDiff) result(supplied hotel.Rows) (was hotel.Rows, differs bool) {
	if d.was != nil {
		return d.was, true
	}
	return supplied[:d.matched:d.matched], d.matched < len(supplied)
}

func sameField(a, b []byte) bool { return bytes.Equal(a, b) && (a == nil) == (b == nil) }

// deactivated returns a stored summary with its last column, active, set to false.
func deactivated(summary [][]byte) hotel.Rows {
	return hotel.Rows(nil).Append(append(slices.Clone(summary[:len(summary)-1]), []byte{0})...)
}

// readRows streams the hotels' rows in key order and binary form. The fields
// are valid only during the call.
func (s *Store) readRows(ctx context.Context, schema string, t hotel.Table, idArray []byte, use func([][]byte)) error {
	conn, err := s.db.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()

	// The two statements share an implicit transaction, so the settings last for the query and no longer.
	binary := []int16{pgtype.BinaryFormatCode}
	var request pgconn.Batch
	request.ExecParams(forceIndexScans, nil, nil, nil, nil)
	// The subquery hides the ids from the planner, which would spend time on an estimate for each.
	request.ExecParams(s.db.SQL(fmt.Sprintf(`SELECT %s FROM %s%s WHERE hotel_id = ANY((SELECT $1::text[])::text[]) ORDER BY %s`,
		statements[t].columns, schema, t, statements[t].key)), [][]byte{idArray}, nil, binary, binary)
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
func (s *Store) read(ctx context.Context, schema string, tables hotel.Tables, ids []string) ([]*hotel.Record, error) {
	records := make([]*hotel.Record, len(ids))
	byID := make(map[string]*hotel.Record, len(ids))
	for i, id := range ids {
		records[i] = &hotel.Record{ID: id, Unknown: hotel.All &^ tables}
		byID[id] = records[i]
	}
	for t := range tables.Each() {
		err := s.readRows(ctx, schema, t, textArray(ids), func(fields [][]byte) {
			rows := &byID[string(fields[0])].Rows[t]
			*rows = rows.Append(fields...)
		})
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}
