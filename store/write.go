package store

import (
	"cmp"
	"context"
	"math/rand/v2"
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
	if err := s.writeDiffering(ctx, batch); err != nil || s.audit == nil {
		return err
	}
	return s.saveSeals(ctx, batch)
}

func (s *Store) writeDiffering(ctx context.Context, batch *Batch) error {
	// A removal or an undo is one transaction in every mode. A replay could not finish
	// a partial one: it would fetch the hotel and bring it back.
	if s.options.Mode != PerTable || batch.whole {
		if batch.locked != 0 {
			return batch.Locked()
		}
		whole := filter(batch.Items, func(item *Item) bool {
			// Translations that equal the live ones may still differ from what the switch would leave.
			mayDiffer := item.Differs != 0 || item.OwesCall || s.options.Mode == Swap && item.Record.FurtherLanguage != ""
			return mayDiffer && len(item.Failures) == 0 && (s.options.TakesPartial || s.IsWhole(item))
		})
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
	return record.Unknown == 0 || (!item.WasStored && len(record.Rows[s.model.Main.Index]) > 0)
}

// Takes reports whether Write would store any of the item.
func (s *Store) Takes(item *Item) bool { return s.options.Mode == PerTable || s.IsWhole(item) }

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
	batch.writeLock = cmp.Or(batch.writeLock, rand.Int64()|1)
	var writes []*tableWrite
	err := s.fencedTx(ctx, func(tx pg.Tx) (err error) {
		if err := tx.Exec(ctx, forceIndexScans+`, pg_advisory_xact_lock($1)`, batch.writeLock); err != nil {
			return err
		}
		if s.options.Mode == Swap {
			return s.stage(ctx, tx, items)
		}
		if err := dropSeals(ctx, tx, items); err != nil {
			return err
		}
		writes = nil
		for _, family := range families {
			done, err := s.writeFamily(ctx, tx, family, items)
			if err != nil {
				return err
			}
			writes = append(writes, done...)
		}
		if batch.hasStaged {
			err = unstage(ctx, tx.Conn, items, func(item *Item) model.Set { return item.Differs & setOf(families...) })
		}
		if err == nil && batch.Committing != nil {
			err = batch.Committing(ctx, tx, items)
		}
		if err != nil {
			return err
		}
		return s.callAfterWrite(ctx, tx, items)
	})
	if err == nil {
		s.noteCommitted(writes)
	}
	return err
}

func (s *Store) noteCommitted(writes []*tableWrite) {
	// The user's code runs under the same transaction id, so its changes would break no seal.
	ranUsersCode := s.model.AfterWrite != nil || slices.ContainsFunc(writes, func(w *tableWrite) bool { return w.hasTriggers })
	for _, w := range writes {
		for _, item := range w.items {
			item.Overruled = append(item.Overruled, w.overruled[item]...)
			item.storedSeals = nil
			switch {
			case s.audit == nil:
			case ranUsersCode:
				item.seals[w.Index] = seal{}
			default:
				item.seals[w.Index] = w.seals[item]
			}
		}
	}
}

// writeFamily deletes children before their parents, and writes parents before their children.
func (s *Store) writeFamily(ctx context.Context, tx pg.Tx, family []*model.Table, items []*Item) (writes []*tableWrite, _ error) {
	for _, t := range family {
		if differing := filter(items, func(item *Item) bool { return item.Differs.Has(t) }); len(differing) > 0 {
			writes = append(writes, &tableWrite{relation: s.live[t.Index], merge: t.Merge, items: differing})
		}
	}
	for _, w := range slices.Backward(writes) {
		if w.orphansRows() {
			return nil, &tableError{w.Table, errOrphans}
		}
		var err error
		if w.additions, err = w.readAdditions(ctx, tx.Conn); err == nil {
			err = w.deleteOld(ctx, tx)
		}
		if err != nil {
			return nil, &tableError{w.Table, err}
		}
	}
	for _, w := range writes {
		err := w.writeNew(ctx, tx)
		if err == nil && w.hasTriggers {
			err = w.readBack(ctx, tx)
		}
		if err == nil && w.readsVersions() {
			w.seals, err = s.sealsOfWrite(ctx, tx, w)
		}
		if err == nil {
			err = s.log.Record(ctx, tx, w.Table, w.writes(), w.counts)
		}
		if err != nil {
			return nil, &tableError{w.Table, err}
		}
	}
	return writes, nil
}
