package tables

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Compare reads the batch's stored rows and leaves the diff in each item. It writes
// nothing. A table that cannot be read becomes a Failure of every item; an error means
// that the database is unavailable.
func (s *Store) Compare(ctx context.Context, batch *Batch) error {
	batch.compares++
	batch.locked, batch.lockErr = 0, nil
	if len(batch.Items) == 0 {
		return nil
	}
	c := newComparison(batch, len(s.model.Tables))
	for _, r := range s.live {
		if r.Table != s.model.Main && !slices.ContainsFunc(c.items, func(item *Item) bool { return item.speaksFor(r.Table) }) {
			continue
		}
		attempts, err := s.retry(ctx, s.options.Retries, func() error { return c.compareTable(ctx, s, r) })
		switch {
		case err == nil:
		case abortsBatch(ctx, err):
			return err
		case pg.Contended(err):
			batch.markLocked(r.Set(), err)
		default:
			addFailures(c.items, r.Table, err, attempts)
		}
	}
	return s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged)`).Scan(&batch.hasStaged)
}

// speaksFor is false for the tables that a record leaves out by design.
func (item *Item) speaksFor(t *model.Table) bool {
	return !item.Record.Unknown.Has(t) || !item.Record.OnlyTranslations && !item.Record.Exact
}

// comparison is one Compare of a batch.
type comparison struct {
	items   []*Item // in key order, as the database mostly sends their rows
	ids     []string
	removal bool
	tables  int
}

func newComparison(batch *Batch, tables int) comparison {
	counts := make([]int, len(batch.Items)*tables)
	for i, item := range batch.Items {
		*item = Item{Record: item.Record, Changed: item.Changed, Written: item.Written, addedBySwitch: item.addedBySwitch, Stored: counts[i*tables : (i+1)*tables]}
	}
	items := inKeyOrder(batch.Items)
	return comparison{items, ids(items), batch.removal, tables}
}

func (c comparison) compareTable(ctx context.Context, s *Store, r *relation) error {
	matches := make([]match, len(c.items))
	at := 0
	var buffer [][]byte
	err := s.readRows(ctx, r, c.ids, func(stored [][]byte) {
		if c.items[at].Record.ID != string(stored[0]) {
			var found bool
			if at, found = c.find(at, stored[0]); !found {
				return // a collation that ignores case has matched another id
			}
		}
		buffer = matches[at].add(stored, c.items[at].Record.Rows[r.Index], buffer)
	})
	if err != nil {
		return err
	}
	for i, item := range c.items {
		item.Stored[r.Index] = matches[i].stored
		was, equal := matches[i].result(item.Record.Rows[r.Index])
		if r.Table == s.model.Main {
			item.WasStored = r.Shows(was)
			item.Added = item.addedBySwitch || !item.WasStored && item.speaksFor(r.Table) && r.Shows(item.Record.Rows[r.Index])
		}
		if !equal {
			c.noteChange(item, r.Table, r.Sorted(was))
		}
	}
	return nil
}

// find returns the index of an id's item, which is most often the next. If there is none, it returns last.
func (c comparison) find(last int, id []byte) (at int, found bool) {
	if last+1 < len(c.items) && c.items[last+1].Record.ID == string(id) {
		return last + 1, true
	}
	if at, found = slices.BinarySearchFunc(c.items, string(id), compareID); !found {
		return last, false
	}
	return at, true
}

// noteChange works out what is to become of rows that are not, byte for byte, the record's.
func (c comparison) noteChange(item *Item, t *model.Table, was model.Rows) {
	var will model.Rows
	switch record := item.Record; {
	case !item.speaksFor(t), record.Unknown.Has(t) && (len(record.Rows[t.Index]) == 0 || t.Shows(was)):
		return
	case c.removal:
		will = t.AfterRemoval(was)
	default:
		will = record.Will(t, was)
	}
	if bytes.Equal(was, will) {
		return
	}
	if item.Changes == nil {
		item.Changes = make([]Change, c.tables)
	}
	item.Changes[t.Index], item.Differs, item.Changed = Change{was, will}, item.Differs|t.Set(), true
}

// match compares one hotel's stored rows in one table with its record's.
// It copies nothing until a row differs, which on most nights none does.
type match struct {
	stored  int        // rows read
	matched int        // bytes of the record's rows that equal the first stored ones
	was     model.Rows // all rows read, once one has differed
}

// add takes the next stored row. It returns buffer for use in the next call.
func (m *match) add(stored [][]byte, supplied model.Rows, buffer [][]byte) [][]byte {
	m.stored++
	if m.was == nil {
		if rest := supplied[m.matched:]; len(rest) > 0 {
			if buffer, rest = rest.Next(buffer); slices.EqualFunc(buffer, stored, model.SameField) {
				m.matched = len(supplied) - len(rest)
				return buffer
			}
		}
		m.was = append(make(model.Rows, 0, len(supplied)), supplied[:m.matched]...)
	}
	m.was = m.was.Append(stored...)
	return buffer
}

// result returns the stored rows, and whether they are the supplied ones in the same order.
func (m *match) result(supplied model.Rows) (was model.Rows, equal bool) {
	if m.was != nil {
		return m.was, false
	}
	return supplied[:m.matched:m.matched], m.matched == len(supplied)
}

// readRows streams the hotels' rows in binary form. The fields are valid only during the call.
func (s *Store) readRows(ctx context.Context, r *relation, ids []string, use func([][]byte)) error {
	conn, err := s.db.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()

	// The two statements share an implicit transaction, so the settings last for the query and no longer.
	inBinary := []int16{pgtype.BinaryFormatCode}
	var request pgconn.Batch
	request.ExecParams(forceIndexScans, nil, nil, nil, nil)
	request.ExecParams(s.db.SQL(r.selectSQL()), [][]byte{r.idArray(ids)}, nil, inBinary, inBinary)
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

// idArray is a text[] in binary form, which pgx would make with an allocation for each id.
// It leaves out the ids that a column of integers cannot hold: they have no rows there.
func (r *relation) idArray(ids []string) (array []byte) {
	if r.idType != "text" {
		ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !r.Holds(id) })
	}
	const dimensions, hasNull, lowerBound = 1, 0, 1
	for _, word := range []uint32{dimensions, hasNull, pgtype.TextOID, uint32(len(ids)), lowerBound} {
		array = binary.BigEndian.AppendUint32(array, word)
	}
	for _, id := range ids {
		array = append(binary.BigEndian.AppendUint32(array, uint32(len(id))), id...)
	}
	return array
}

// Read returns a hotel's stored rows, in key order and by the tables' Index.
func (s *Store) Read(ctx context.Context, id string) ([]model.Rows, error) {
	stored := make([]model.Rows, len(s.live))
	for i, r := range s.live {
		if err := s.readRows(ctx, r, []string{id}, func(fields [][]byte) { stored[i] = stored[i].Append(fields...) }); err != nil {
			return nil, err
		}
		stored[i] = r.Sorted(stored[i])
	}
	return stored, nil
}
