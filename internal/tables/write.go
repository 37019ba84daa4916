package tables

import (
	"context"
	"slices"

	"hotelsync/internal/model"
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
		whole := filter(batch.Items, func(item *Item) bool { return item.Differs != 0 && len(item.Failures) == 0 && s.IsWhole(item) })
		if err := s.writeIsolatingFailures(ctx, batch, s.model.Families, whole); err != nil {
			return err
		}
		return batch.Locked()
	}
	described := s.model.Where(func(t *model.Table) bool { return !t.Derived && t.Translates == nil })
	for i, family := range s.model.Families {
		tables := setOf(family)
		// A family is written whole, and a summary never describes rows that are not stored.
		needed := tables
		if slices.ContainsFunc(family, func(t *model.Table) bool { return t.Derived }) {
			needed |= described
		}
		items := filter(batch.Items, func(item *Item) bool {
			return item.Differs&tables != 0 && (item.failedTables()|batch.locked)&needed == 0
		})
		if err := s.writeIsolatingFailures(ctx, batch, s.model.Families[i:i+1], items); err != nil {
			return err
		}
	}
	return batch.Locked()
}

// IsWhole reports whether the modes that write a hotel whole or not at all would write
// the item. After a failed optional call they write only a hotel that is not stored yet.
func (s *Store) IsWhole(item *Item) bool {
	record := item.Record
	return record.Unknown == 0 || record.Exact || record.OnlyTranslations || (!item.WasStored && len(record.Rows[s.model.Main.Index]) > 0)
}

func setOf(families ...[]*model.Table) (tables model.Set) {
	for _, t := range slices.Concat(families...) {
		tables |= t.Set()
	}
	return tables
}

// commit writes the items' rows in the families' tables in one transaction.
func (s *Store) commit(ctx context.Context, batch *Batch, families [][]*model.Table, items []*Item) error {
	// Rows inserted in key order fill the index pages. In the order of the replies they leave them half empty.
	items = inKeyOrder(items)
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		if err := tx.Exec(ctx, forceIndexScans); err != nil {
			return err
		}
		for _, family := range families {
			if err := s.writeFamily(ctx, tx, batch, family, items); err != nil {
				return err
			}
		}
		switch {
		case s.options.Mode == Swap:
			return stage(ctx, tx, items, batch.removal)
		case batch.hasStaged:
			tables := setOf(families...)
			return unstage(ctx, tx.Conn, items, func(item *Item) model.Set { return item.Differs & tables })
		}
		return nil
	})
}

// writeFamily deletes children before their parents, and writes parents before their children.
func (s *Store) writeFamily(ctx context.Context, tx pg.Tx, batch *Batch, family []*model.Table, items []*Item) error {
	var writes []*tableWrite
	for _, t := range family {
		w := &tableWrite{relation: s.live[t.Index], merge: t.Merge, unsure: batch.compares > 1}
		if s.options.Mode == Swap {
			w = &tableWrite{relation: s.shadowOf(t), unsure: true}
		}
		if w.items = filter(items, func(item *Item) bool { return item.Differs.Has(t) }); len(w.items) > 0 {
			writes = append(writes, w)
		}
	}
	for _, w := range slices.Backward(writes) {
		if err := w.deleteOld(ctx, tx); err != nil {
			return &tableError{w.Table, err}
		}
	}
	for _, w := range writes {
		err := w.writeNew(ctx, tx)
		if err == nil && s.options.Mode == Swap {
			err = s.stageHistory(ctx, tx, w)
		} else if err == nil {
			err = s.logChange(ctx, tx, w, batch.removal)
		}
		if err != nil {
			return &tableError{w.Table, err}
		}
	}
	return nil
}
