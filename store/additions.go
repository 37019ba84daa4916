package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
	"hotelsync/internal/pg"
)

// additions are what the user has added to a table, as far as a write must heed them.
type additions struct {
	// columns are those outside the model that can be read and given a value again.
	columns     []model.Column
	hasTriggers bool
}

// readAdditions asks the catalog in each transaction, as a column may be added in the middle of a run.
func (r *relation) readAdditions(ctx context.Context, conn pg.Conn) (a additions, err error) {
	owned := []string{r.HotelID.Name}
	for _, c := range r.Columns {
		owned = append(owned, c.Name)
	}
	for _, constant := range r.Scope {
		owned = append(owned, constant.Column)
	}
	var names, types []string
	err = conn.QueryRow(ctx, `
		SELECT array_agg(attname::text ORDER BY attnum), array_agg(format_type(atttypid, -1) ORDER BY attnum),
			EXISTS (SELECT FROM pg_rewrite WHERE ev_class = $1::text::regclass) OR EXISTS (SELECT FROM pg_trigger WHERE NOT tgisinternal AND tgenabled <> 'D'
				AND tgrelid = ANY($1::text::regclass::oid || array(SELECT relid::oid FROM pg_partition_tree($1::text::regclass))))
		FROM pg_attribute WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND attname <> ALL($2::text[])
			AND has_column_privilege(attrelid, attnum, 'SELECT') AND has_column_privilege(attrelid, attnum, 'INSERT')`,
		conn.SQL(r.name), owned).Scan(&names, &types, &a.hasTriggers)
	for i, name := range names {
		a.columns = append(a.columns, model.Column{Name: name, Type: coltype.Type{SQL: types[i]}})
	}
	return a, err
}

// errRowsKept is a unique violation, as it would be in a table with a primary key.
var errRowsKept = &pgconn.PgError{Code: uniqueViolation, Message: "a trigger kept rows that were to be replaced, so they would be there twice; give the table write: merge"}

// errOrphans is what a foreign key would say, if the rows were not deleted first to be written again.
var errOrphans = &pgconn.PgError{Code: foreignKeyViolation, Message: "rows that the undone runs did not write refer to a row that the undo would delete; delete or move them, and undo again"}

// orphansRows reports whether an undo keeps rows of a hotel, such as those added by hand, and deletes their parent.
func (w *tableWrite) orphansRows() bool {
	return w.Parent != nil && slices.ContainsFunc(w.items, func(item *Item) bool {
		losesParent := item.Differs.Has(w.Parent) && len(item.Changes[w.Parent.Index].New) == 0
		return item.Revise != nil && losesParent && len(item.Changes[w.Index].New) > 0
	})
}

// readBack notes where a trigger has left the rows otherwise than they were written.
func (w *tableWrite) readBack(ctx context.Context, tx pg.Tx) error {
	w.overruled = map[*Item][]string{}
	stored := map[string]model.Rows{}
	err := w.read(ctx, tx.Raw.Conn(), tx.Conn, ids(w.items), func(fields [][]byte, _ uint32) {
		stored[string(fields[0])] = stored[string(fields[0])].Append(fields...)
	})
	if err != nil {
		return err
	}
	for _, item := range w.items {
		left := model.Change{Old: w.Sorted(stored[item.Record.ID]), New: item.Changes[w.Index].New}
		if !w.merge && left.Old.Count() > left.New.Count() && len(left.New) > 0 {
			return errRowsKept
		}
		for _, effect := range Effects(w.Table, left) {
			w.overruled[item] = append(w.overruled[item], effect.Name())
		}
	}
	return nil
}
