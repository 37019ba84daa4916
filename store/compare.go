package store

import (
	"context"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Compare reads the batch's stored rows and leaves the diff in each item. It writes nothing. A table that
// cannot be read becomes a Failure of every item. An error means that the database is unavailable, or is for InParts.
func (s *Store) Compare(ctx context.Context, batch *Batch) error {
	batch.locked, batch.lockErr = 0, nil
	if len(batch.Items) == 0 {
		return nil
	}
	if err := s.awaitEarlierWrites(ctx, batch); err != nil {
		return err
	}
	c := s.newComparison(batch)
	if s.audit != nil {
		if err := s.loadSeals(ctx, c); err != nil {
			return err
		}
	}
	var unread model.Set
	for _, r := range s.live {
		if !c.needs(r.Table) {
			continue
		}
		if r.Translates != nil && unread.Has(r.Translates) {
			if batch.locked.Has(r.Translates) {
				batch.locked |= r.Set()
			}
			continue
		}
		attempts, err := s.retry(ctx, s.options.Retries, func() error { return c.compareTable(ctx, s, r) })
		switch {
		case err == nil:
			continue
		case abortsBatch(ctx, err):
			return err
		case pg.Contended(err):
			batch.markLocked(r.Set(), err)
		default:
			addFailures(c.items, r.Table, err, attempts)
		}
		unread |= r.Set()
	}
	if c.isOverfull() {
		return &overfullError{c.sizes(), c.maxBytes}
	}
	return s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged)`).Scan(&batch.hasStaged)
}

// awaitEarlierWrites keeps a transaction that lost its connection from committing after the rows have been read again.
func (s *Store) awaitEarlierWrites(ctx context.Context, batch *Batch) error {
	if batch.writeLock == 0 {
		return nil
	}
	return s.transact(ctx, func(tx pg.Tx) error { return tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, batch.writeLock) })
}

// comparison is one Compare of a batch.
type comparison struct {
	model *model.Model
	items []*Item // in key order, as the database mostly sends their rows
	ids   []string

	// Stored rows that differ are copied. Past maxBytes they are only measured.
	bytes                []int
	totalBytes, maxBytes int
}

func (s *Store) newComparison(batch *Batch) *comparison {
	tables := len(s.model.Tables)
	stored := make([]model.Rows, len(batch.Items)*tables)
	for i, item := range batch.Items {
		item.Diff = Diff{Stored: stored[i*tables : (i+1)*tables]}
	}
	items := inKeyOrder(batch.Items)
	return &comparison{model: s.model, items: items, ids: ids(items), bytes: make([]int, len(items)), maxBytes: s.options.MaxStoredBytes}
}

func (c *comparison) needs(t *model.Table) bool {
	return slices.ContainsFunc(c.items, func(item *Item) bool { return item.dependsOn(c.model, t) })
}

// dependsOn reports whether the stored rows of a table bear on the item's diff.
func (item *Item) dependsOn(m *model.Model, t *model.Table) bool {
	omitted := item.Record.Omitted
	return t == m.Main || !omitted.Has(t) || t.Translations != nil && !omitted.Has(t.Translations)
}

func (c *comparison) isOverfull() bool {
	return c.maxBytes > 0 && c.totalBytes > c.maxBytes && len(c.items) > 1
}

func (c *comparison) sizes() map[string]int {
	sizes := map[string]int{}
	for i, id := range c.ids {
		sizes[id] = c.bytes[i]
	}
	return sizes
}

func (c *comparison) compareTable(ctx context.Context, s *Store, r *relation) error {
	matches := make([]match, len(c.items))
	var unsealed []string
	for i, item := range c.items {
		matches[i].isSealed = s.isSealed(item, r.Table)
		if !matches[i].isSealed {
			unsealed = append(unsealed, c.ids[i])
		}
	}
	at := 0
	var buffer [][]byte
	err := s.readRows(ctx, r, unsealed, func(stored [][]byte, version uint32) {
		if c.items[at].Record.ID != string(stored[0]) {
			var found bool
			at, found = c.find(at, stored[0])
			if !found {
				return // a collation that ignores case has matched another id
			}
		}
		matches[at].stamp = matches[at].stamp.plus(1, version)
		grown := 0
		if m := &matches[at]; c.isOverfull() {
			grown = len(model.Rows(nil).Append(stored...))
		} else {
			grown = -len(m.copied)
			buffer = m.add(stored, c.items[at].Record.Rows[r.Index], buffer)
			grown += len(m.copied)
		}
		c.bytes[at] += grown
		c.totalBytes += grown
	})
	if err != nil || c.isOverfull() {
		return err
	}
	for i, item := range c.items {
		stored, asSupplied := matches[i].result(item.Record.Rows[r.Index])
		if !asSupplied {
			stored = r.Sorted(stored)
		}
		item.Stored[r.Index] = stored
		if s.audit != nil && !matches[i].isSealed {
			item.seals[r.Index] = seal{matches[i].stamp, s.audit.digest(r.Table, stored)}
		}
		c.noteChange(item, r.Table, item.change(r.Table, asSupplied))
	}
	return nil
}

func (c *comparison) noteChange(item *Item, t *model.Table, change model.Change) {
	if t == c.model.Main {
		item.WasStored = t.IsActive(item.Stored[t.Index])
		item.Added = item.addedBySwitch || !item.WasStored && t.IsActive(change.New)
	}
	if change.IsEmpty() {
		return
	}
	if item.Changes == nil {
		item.Changes = make([]model.Change, len(c.model.Tables))
	}
	item.Changes[t.Index], item.Differs, item.Changed = change, item.Differs|t.Set(), true
}

// change works out what is to become of the stored rows. AsSupplied says that they are the record's, byte for byte.
func (item *Item) change(t *model.Table, asSupplied bool) model.Change {
	record, stored := item.Record, item.Stored[t.Index]
	switch source := t.Translates; {
	case record.Omitted.Has(t):
	case item.Revise != nil:
		return item.Revise(t, stored)
	case source != nil && item.Differs.Has(source):
		return record.TranslationChange(t, stored, item.Changes[source.Index])
	case source != nil && (!asSupplied || record.Omitted.Has(source)):
		return record.TranslationChange(t, stored, model.Change{Old: item.Stored[source.Index], New: item.Stored[source.Index]})
	case asSupplied:
	case record.Unknown.Has(t) && (len(record.Rows[t.Index]) == 0 || t.IsActive(stored)):
	default:
		return t.ChangeTo(stored, record.Rows[t.Index])
	}
	return model.Change{}
}

// find returns the index of an id's item, which is most often the next. If there is none, it returns last.
func (c *comparison) find(last int, id []byte) (at int, found bool) {
	if last+1 < len(c.items) && c.items[last+1].Record.ID == string(id) {
		return last + 1, true
	}
	at, found = slices.BinarySearchFunc(c.items, string(id), compareID)
	if !found {
		return last, false
	}
	return at, true
}

// match compares one hotel's stored rows in one table with its record's.
// It copies nothing until a row differs, which on most nights none does.
type match struct {
	matched  int        // bytes of the record's rows that equal the first stored ones
	copied   model.Rows // all rows read, once one has differed
	stamp    stamp
	isSealed bool // and so not read
}

// add takes the next stored row. It returns buffer for use in the next call.
func (m *match) add(stored [][]byte, supplied model.Rows, buffer [][]byte) [][]byte {
	if m.copied == nil {
		if rest := supplied[m.matched:]; len(rest) > 0 {
			buffer, rest = rest.Next(buffer)
			if slices.EqualFunc(buffer, stored, model.SameField) {
				m.matched = len(supplied) - len(rest)
				return buffer
			}
		}
		m.copied = append(make(model.Rows, 0, len(supplied)), supplied[:m.matched]...)
	}
	m.copied = m.copied.Append(stored...)
	return buffer
}

// result returns the stored rows, and whether they are the supplied ones in the same order.
func (m *match) result(supplied model.Rows) (stored model.Rows, equal bool) {
	if m.isSealed {
		return supplied, true
	}
	if m.copied != nil {
		return m.copied, false
	}
	return supplied[:m.matched:m.matched], m.matched == len(supplied)
}
