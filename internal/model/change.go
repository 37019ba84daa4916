package model

import (
	"bytes"
	"iter"
	"slices"
)

// Change is the rows that a hotel has in a table, and those that it is to have, both in
// key order. They may share memory with each other and a record, so none may be modified.
type Change struct {
	Old, New Rows
	// Origins has, for each new row, the index of the old row that it continues, or NoOrigin.
	// It is nil where the rows' keys say the same.
	Origins []int
	// Restored has the user's values of the rows that an undo brings back, by their index among the new.
	Restored map[int]UserValues
}

// NoOrigin marks a row that is added.
const NoOrigin = -1

// UserValues are a row's values in the columns that the model does not name, as text. Nil is NULL.
type UserValues map[string]*string

// NewChange pairs the rows as origins says.
func (t *Table) NewChange(old, fresh Rows, origins []int) Change {
	if slices.Equal(origins, pairOff(old, fresh, t.KeyOf)) {
		origins = nil
	}
	return Change{Old: old, New: fresh, Origins: origins}
}

// ChangeTo pairs the rows by their identity. With OnDrop, the old rows that are left over stay.
func (t *Table) ChangeTo(old, fresh Rows) Change {
	change := Change{Old: old, New: fresh}
	if t.Positioned && len(old) > 0 && len(fresh) > 0 {
		change = t.NewChange(old, fresh, pairOff(old, fresh, valuesOf(t.Identity)))
	}
	if t.OnDrop != nil && len(old) > 0 {
		return t.retiring(change)
	}
	return change
}

// PairAcrossLanguages gives each row of a further language the index of the same row in the first, or NoOrigin.
func (t *Table) PairAcrossLanguages(first, further Rows) []int {
	return pairOff(first, further, valuesOf(t.SharedIdentity))
}

// IsEmpty reports whether every row stays as it is.
func (c Change) IsEmpty() bool { return c.Origins == nil && bytes.Equal(c.Old, c.New) }

// Pairs yields each old row with the new row that continues it. A row that is deleted or added
// comes with the zero Row. The deleted ones come last.
func (t *Table) Pairs(c Change) iter.Seq2[Row, Row] {
	return func(yield func(old, fresh Row) bool) {
		origins := c.Origins
		if origins == nil {
			origins = pairOff(c.Old, c.New, t.KeyOf)
		}
		old := t.Split(c.Old)
		for i, fresh := range t.Split(c.New) {
			var origin Row
			if at := origins[i]; at != NoOrigin {
				origin, old[at] = old[at], Row{}
			}
			if !yield(origin, fresh) {
				return
			}
		}
		for _, deleted := range old {
			if deleted.Rows != nil && !yield(deleted, Row{}) {
				return
			}
		}
	}
}

// KeyOf returns what tells a row from the hotel's others, fit for a map.
func (t *Table) KeyOf(fields [][]byte) string {
	key := Rows(nil).StartRow(t.KeyColumns)
	for i, field := range fields[1 : 1+t.KeyColumns] {
		if field != nil && t.Columns[i].Type.IsCitext() {
			field = bytes.ToLower(field)
		}
		key = key.AppendField(field)
	}
	return string(key)
}

func valuesOf(columns []int) func(fields [][]byte) string {
	return func(fields [][]byte) string {
		var values Rows
		for _, column := range columns {
			values = values.AppendField(fields[column+1])
		}
		return string(values)
	}
}

// pairOff gives each fresh row the index of an old one that is known by the same. Equal rows pair off in order.
func pairOff(old, fresh Rows, knownBy func(fields [][]byte) string) (origins []int) {
	unpaired, index := map[string][]int{}, 0
	for fields := range old.Each() {
		name := knownBy(fields)
		unpaired[name] = append(unpaired[name], index)
		index++
	}
	for fields := range fresh.Each() {
		origin := NoOrigin
		if name := knownBy(fields); len(unpaired[name]) > 0 {
			origin, unpaired[name] = unpaired[name][0], unpaired[name][1:]
		}
		origins = append(origins, origin)
	}
	return origins
}

// Draft is a row that a change is to give a hotel.
type Draft struct {
	Fields   [][]byte
	Origin   int
	Restored UserValues
}

// ChangeOf puts the drafts in key order, and makes them the new rows.
func (t *Table) ChangeOf(old Rows, drafts []Draft) Change {
	slices.SortStableFunc(drafts, func(a, b Draft) int {
		return slices.CompareFunc(a.Fields[1:1+t.KeyColumns], b.Fields[1:1+t.KeyColumns], bytes.Compare)
	})
	var fresh Rows
	var origins []int
	restored := map[int]UserValues{}
	for i, draft := range drafts {
		fresh, origins = fresh.Append(draft.Fields...), append(origins, draft.Origin)
		if draft.Restored != nil {
			restored[i] = draft.Restored
		}
	}
	change := t.NewChange(old, fresh, origins)
	change.Restored = restored
	return change
}
