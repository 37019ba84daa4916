package store

import (
	"hotelsync/internal/model"
)

// Effect is what a change does to one hotel's values in one column.
type Effect struct {
	Table  *model.Table
	Column *model.Column
	// Old is a value that the hotel had and loses, and nil if it only gains some.
	Old []byte
	// Emptied says that it had a value, and is left with none.
	Emptied bool
	// Only is the value that all its rows are left with, if they have one and the same.
	Only []byte
}

// Name is the column's, with its table's.
func (e Effect) Name() string { return e.Table.Name + "." + e.Column.Name }

// Effects returns what the change does to each column that it touches. A row's position is no value.
func Effects(t *model.Table, c model.Change) (effects []Effect) {
	touched, old := make([]bool, len(t.Columns)), make([][]byte, len(t.Columns))
	none := make([][]byte, len(t.Columns)+1)
	for was, will := range t.Changes(c.Old, c.New) {
		before, after := none, none
		if was.Rows != nil {
			before = was.Fields()
		}
		if will.Rows != nil {
			after = will.Fields()
		}
		for i := range t.Columns {
			if !model.SameField(before[i+1], after[i+1]) {
				if touched[i] = true; old[i] == nil {
					old[i] = before[i+1]
				}
			}
		}
	}
	for i := range t.Columns {
		if touched[i] && (i > 0 || !t.Positioned) {
			some, only := c.New.Values(i + 1)
			effects = append(effects, Effect{t, &t.Columns[i], old[i], !some, only})
		}
	}
	return effects
}
