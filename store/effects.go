package store

import (
	"hotelsync/internal/model"
)

// Effect is what a change does to one hotel's values in one column.
type Effect struct {
	Table  *model.Table
	Column *model.Column
	// Emptied says that it had a value, and is left with none.
	Emptied bool
}

// Name is the column's, with its table's.
func (e Effect) Name() string { return e.Table.Name + "." + e.Column.Name }

// Effects returns what the change does to each column that it touches. A row's position is no value.
func Effects(t *model.Table, c model.Change) (effects []Effect) {
	touched := make([]bool, len(t.Columns))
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
			touched[i] = touched[i] || !model.SameField(before[i+1], after[i+1])
		}
	}
	for i := range t.Columns {
		if touched[i] && (i > 0 || !t.Positioned) {
			effects = append(effects, Effect{t, &t.Columns[i], !c.New.HasValue(i + 1)})
		}
	}
	return effects
}
