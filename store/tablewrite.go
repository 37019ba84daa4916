package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/history"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

const uniqueViolation, notSupported = "23505", "0A000"

// tableWrite is one transaction's write to one table, in bulk.
type tableWrite struct {
	*relation
	additions
	items []*Item
	merge bool
	// isShadow says that the table may hold rows which Compare did not see.
	isShadow bool

	counts history.RowCounts
	// taken has the user's values of the rows that were deleted, by the hotel and the row's index among the old.
	taken map[string]map[int]model.UserValues
	// overruled names the columns that a trigger left otherwise than they were written.
	overruled map[*Item][]string
	seals     map[*Item]seal
}

// deletedKeys returns the keys under which a merge deletes a hotel's rows. A row there that is to stay is inserted again.
func (w *tableWrite) deletedKeys(change model.Change) map[string][][]byte {
	keys := map[string][][]byte{}
	for old, fresh := range w.Pairs(change) {
		if old.Rows == nil {
			continue
		}
		// A translation makes way while its row gets another number, in case a foreign key joins the two.
		fields := old.Fields()
		if fresh.Rows == nil || w.Translates != nil && w.KeyOf(fields) != w.KeyOf(fresh.Fields()) {
			keys[w.KeyOf(fields)] = fields
		}
	}
	return keys
}

func (w *tableWrite) deleteOld(ctx context.Context, tx pg.Tx) error {
	var keys []model.Column
	if w.merge {
		keys = w.keys()
	}
	doomed := textRows{}
	for _, item := range w.items {
		switch change := item.Changes[w.Index]; {
		case len(change.Old) == 0 && !w.isShadow:
		case w.merge:
			for _, fields := range w.deletedKeys(change) {
				doomed.add(item.Record.ID, formatted(keys, fields))
			}
		default:
			doomed.add(item.Record.ID)
		}
	}
	if doomed.count() == 0 {
		return nil
	}
	err := dbschema.DeleteSparingOthers(ctx, tx, tx.SQL(w.name), func() (err error) {
		if len(w.columns) > 0 {
			return w.deleteTaking(ctx, tx, w.deleteSQL(keys, w.columns), doomed)
		}
		w.counts.Deleted, err = tx.Count(ctx, w.deleteSQL(keys, nil), doomed.arguments()...)
		return err
	})
	return adviseOnDelete(w.Table, err)
}

// deleteTaking reads the user's values in the statement that deletes them, so that no edit slips in between.
func (w *tableWrite) deleteTaking(ctx context.Context, tx pg.Tx, sql string, doomed textRows) error {
	type rowName struct{ hotelID, key string }
	untaken := map[rowName][]int{}
	w.taken = map[string]map[int]model.UserValues{}
	for _, item := range w.items {
		w.taken[item.Record.ID] = map[int]model.UserValues{}
		for _, row := range w.Split(item.Changes[w.Index].Old) {
			name := rowName{item.Record.ID, w.KeyOf(row.Fields())}
			untaken[name] = append(untaken[name], row.Index)
		}
	}
	rows, err := tx.Raw.Query(ctx, tx.SQL(sql), append([]any{pgx.QueryResultFormats{pgx.BinaryFormatCode}}, doomed.arguments()...)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		fields := rows.RawValues()
		w.counts.Deleted++
		name := rowName{string(fields[0]), w.KeyOf(fields)}
		if len(untaken[name]) == 0 {
			continue // added by hand since the comparison
		}
		values := model.UserValues{}
		for i, field := range fields[1+w.KeyColumns:] {
			values[w.columns[i].Name] = nil
			if field != nil {
				values[w.columns[i].Name] = new(string(field))
			}
		}
		w.taken[name.hotelID][untaken[name][0]] = values
		untaken[name] = untaken[name][1:]
	}
	return rows.Err()
}

func (w *tableWrite) writeNew(ctx context.Context, tx pg.Tx) error {
	hadRows := slices.ContainsFunc(w.items, func(item *Item) bool { return len(item.Changes[w.Index].Old) > 0 })
	restores := slices.ContainsFunc(w.items, func(item *Item) bool { return len(item.Changes[w.Index].Restored) > 0 })
	switch {
	case restores || w.taken != nil:
	case !w.merge || w.hasNewParents():
		return w.copyNew(ctx, tx)
	case !hadRows:
		// Rows that are all new cost the database less by COPY.
		err := pgx.BeginFunc(ctx, tx.Raw, func(pgx.Tx) error { return w.copyNew(ctx, tx) }) // a savepoint
		// Another program may have added a row since Compare, and row-level security forbids COPY.
		if code := pg.Code(err); code != uniqueViolation && code != notSupported {
			return err
		}
	}
	statements := rowStatements{tableWrite: w}
	for _, item := range w.items {
		statements.addHotel(item.Record.ID, item.Changes[w.Index])
	}
	return statements.run(ctx, tx)
}

// hasNewParents reports whether the transaction has added every row's parent, so that no other program can have added a row.
func (w *tableWrite) hasNewParents() bool {
	return w.Parent != nil && !slices.ContainsFunc(w.items, func(item *Item) bool { return len(item.Stored[w.Parent.Index]) > 0 })
}

// writes returns what history records.
func (w *tableWrite) writes() []history.Write {
	writes := make([]history.Write, len(w.items))
	for i, item := range w.items {
		writes[i] = history.Write{HotelID: item.Record.ID, Added: item.Added, Removed: item.Removes, Change: item.Changes[w.Index]}
		taken := w.taken[item.Record.ID]
		if len(taken) == 0 {
			continue
		}
		writes[i].Deleted = map[int]model.UserValues{}
		for old, fresh := range w.Pairs(item.Changes[w.Index]) {
			if fresh.Rows == nil && taken[old.Index] != nil {
				writes[i].Deleted[old.Index] = taken[old.Index]
			}
		}
	}
	return writes
}
