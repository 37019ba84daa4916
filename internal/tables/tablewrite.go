package tables

import (
	"context"
	"net"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/fit"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// tableWrite is one transaction's write to one table, in bulk.
type tableWrite struct {
	*relation
	items []*Item
	merge bool
	// unsure says that there may be rows which Compare did not see: those of a shadow,
	// or of an earlier try that lost its connection and has committed since.
	unsure           bool
	deleted, written int
}

// deleteOld deletes the hotels' rows, or in a merge only those whose keys have vanished.
func (w *tableWrite) deleteOld(ctx context.Context, tx pg.Tx) error {
	sql, doomed := w.deleteAllSQL(), newTextRows(nil)
	if w.merge {
		sql, doomed = w.deleteSQL(w.Columns[:w.KeyColumns]), newTextRows(w.Columns[:w.KeyColumns])
	}
	for _, item := range w.items {
		change := item.Changes[w.Index]
		if !w.merge && (w.unsure || len(change.Was) > 0) {
			doomed.add([][]byte{[]byte(item.Record.ID)})
		} else if w.merge && len(change.Was) > 0 {
			for was, will := range w.Changes(change.Was, change.Will) {
				if will.Rows == nil {
					doomed.add(was.Fields())
				}
			}
		}
	}
	if doomed.count() == 0 {
		return nil
	}
	return fit.DeleteSparingOthers(ctx, tx, tx.SQL(w.name), func() (err error) {
		w.deleted, err = tx.Count(ctx, sql, doomed.arguments()...)
		return err
	})
}

func (w *tableWrite) writeNew(ctx context.Context, tx pg.Tx) error {
	switch {
	case w.plain && !w.merge:
		return w.copyNew(ctx, tx)
	case w.plain && !w.unsure && !slices.ContainsFunc(w.items, func(item *Item) bool { return item.Stored[w.Index] > 0 }):
		// Rows that are all new cost the database less by COPY.
		err := pgx.BeginFunc(ctx, tx.Raw, func(pgx.Tx) error { return w.copyNew(ctx, tx) }) // a savepoint
		// Another program may have added a row since Compare, and row-level security forbids COPY.
		const uniqueViolation, notSupported = "23505", "0A000"
		if code := pg.Code(err); code != uniqueViolation && code != notSupported {
			return err
		}
	}
	sql, fresh := w.insertSQL(), newTextRows(w.Columns)
	if w.merge {
		sql = w.mergeSQL()
	}
	for _, item := range w.items {
		change := item.Changes[w.Index]
		if !w.merge {
			change.Was = nil
		}
		for _, will := range w.Changes(change.Was, change.Will) {
			if will.Rows != nil {
				fresh.add(will.Fields())
			}
		}
	}
	if w.written = fresh.count(); w.written == 0 {
		return nil
	}
	return tx.Exec(ctx, sql, fresh.arguments()...)
}

var (
	copyHeader  = []byte("PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00")
	copyTrailer = []byte{0xff, 0xff}
)

func (w *tableWrite) copyNew(ctx context.Context, tx pg.Tx) error {
	stream := append(make(net.Buffers, 0, len(w.items)+2), copyHeader)
	for _, item := range w.items {
		stream = append(stream, item.Changes[w.Index].Will)
	}
	stream = append(stream, copyTrailer)
	tag, err := tx.Raw.Conn().PgConn().CopyFrom(ctx, &stream, tx.SQL(w.copySQL()))
	w.written = int(tag.RowsAffected())
	return err
}

// textRows gathers rows as an array of text for the hotel's id and for each column.
// Text can be cast to any type, arrays and enums included, which unnest cannot take as they are.
type textRows struct {
	columns []model.Column
	arrays  [][]*string
}

func newTextRows(columns []model.Column) *textRows {
	return &textRows{columns, make([][]*string, len(columns)+1)}
}

func (r *textRows) add(fields [][]byte) {
	r.arrays[0] = append(r.arrays[0], new(string(fields[0])))
	for i := range r.columns {
		r.arrays[i+1] = append(r.arrays[i+1], r.columns[i].Format(fields[i+1]))
	}
}

func (r *textRows) count() int { return len(r.arrays[0]) }

func (r *textRows) arguments() []any {
	arguments := make([]any, len(r.arrays))
	for i, array := range r.arrays {
		arguments[i] = array
	}
	return arguments
}
