package model

import (
	"cmp"
	"slices"
)

// setOnDrop checks a table's on_drop.
func (c *compiler) setOnDrop(t *Table, spec TableSpec) {
	switch {
	case spec.OnDrop == nil:
		return
	case !t.Many():
		c.fail(t.Name, "on_drop", "goes only with key or position; a hotel's one row stays through on_remove")
	case !t.Merge:
		c.fail(t.Name, "on_drop", "needs write: merge, so that a row stays the same row")
	}
	for _, constant := range spec.OnDrop {
		if slices.Contains(spec.Identity, constant.Column) {
			c.fail(t.Name, "on_drop", "%s cannot be in its identity, or a row that comes back would not be known again", constant.Column)
		}
	}
	t.OnDrop = c.assignments(t, "on_drop", spec.OnDrop)
}

// retireOnRemoval lets on_drop stand in for a missing on_remove, unless the rows point at others that a removal deletes.
func (c *compiler) retireOnRemoval() {
	isDeleted := func(name string) bool {
		t := c.model.Table(name)
		return t != nil && !t.KeepsRemoved
	}
	for again := true; again; {
		again = false
		for _, t := range c.model.Tables {
			if t.OnDrop == nil || t.KeepsRemoved || t.Parent != nil && !t.Parent.KeepsRemoved {
				continue
			}
			if !slices.ContainsFunc(c.binding.Refers[t.Name], func(name string) bool { return name != t.Name && isDeleted(name) }) {
				t.KeepsRemoved, t.OnRemove, again = true, t.OnDrop, true
			}
		}
	}
}

// IsRetired reports whether a row has the values of OnDrop.
func (t *Table) IsRetired(fields [][]byte) bool {
	return t.OnDrop != nil && hasValues(fields, t.OnDrop)
}

// retiring keeps the rows that a change would delete, with the values of OnDrop. Numbered ones follow the others, in their order.
func (t *Table) retiring(c Change) Change {
	var drafts []Draft
	var scratch []byte
	taken := map[string]bool{}
	for old, fresh := range t.Pairs(c) {
		draft := Draft{Origin: NoOrigin}
		if old.Rows != nil {
			draft.Origin = old.Index
		}
		if fresh.Rows != nil {
			draft.Fields = fresh.Fields()
		} else {
			draft.Fields = old.Fields()
			assign(draft.Fields, t.OnDrop)
			if t.Positioned {
				draft.Fields[1], _ = t.Columns[0].Type.EncodeCount(len(drafts)+1, &scratch)
			}
		}
		// A stored row whose key is repeated or NULL was never the supplier's, and no update could find it.
		key := t.KeyOf(draft.Fields)
		if taken[key] || slices.ContainsFunc(draft.Fields[1:1+t.KeyColumns], func(field []byte) bool { return field == nil }) {
			continue
		}
		taken[key] = true
		drafts = append(drafts, draft)
	}
	return t.ChangeOf(c.Old, drafts)
}

// WithoutRetired leaves out the retired rows, or their translations. Sources are the rows that t translates, or else the same rows.
func (t *Table) WithoutRetired(rows, sources Rows) (left Rows) {
	source := cmp.Or(t.Translates, t)
	if source.OnDrop == nil {
		return rows
	}
	retired := map[string]bool{}
	for fields := range sources.Each() {
		retired[source.KeyOf(fields)] = source.IsRetired(fields)
	}
	for fields := range rows.Each() {
		if !retired[source.KeyOf(fields)] {
			left = left.Append(fields...)
		}
	}
	return left
}
