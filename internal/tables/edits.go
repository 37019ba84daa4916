package tables

import (
	"slices"
	"time"

	"hotelsync/internal/model"
)

// Edit is one value that a run changed. Its JSON is public.
type Edit struct {
	RunID     int64     `json:"run_id"`
	ChangedAt time.Time `json:"changed_at"`
	Table     string    `json:"table"`
	// Key is the row's position, room id or code, where a hotel has many rows.
	Key string `json:"key,omitempty"`
	// Row says what became of the value's row: "added", "changed" or "removed".
	Row    string  `json:"row"`
	Column string  `json:"column"`
	Old    *string `json:"old"`
	New    *string `json:"new"`
}

// Edits explains one hotel's entries, the newest first. Where an entry found a table
// empty, history has no rows for it: they are those that the next found, or that are stored.
func Edits(entries []Entry, stored []model.Rows) []Edit {
	edits, after := []Edit{}, slices.Clone(stored)
	for _, e := range slices.Backward(entries) {
		t := e.Table
		if len(e.Was) == 0 {
			e.Will = after[t.Index]
		}
		after[t.Index] = e.Was
		for was, will := range t.Changes(e.Was, e.Will) {
			edits = append(edits, e.edits(was, will)...)
		}
	}
	return edits
}

func (e Entry) edits(was, will model.Row) (edits []Edit) {
	t, none := e.Table, make([][]byte, len(e.Table.Columns)+1)
	edit, old, fresh := Edit{RunID: e.RunID, ChangedAt: e.ChangedAt, Table: t.Name}, none, none
	switch {
	case was.Rows == nil:
		edit.Row, fresh = "added", will.Fields()
		edit.Key = t.KeyText(fresh)
	case will.Rows == nil:
		edit.Row, old = "removed", was.Fields()
		edit.Key = t.KeyText(old)
	default:
		edit.Row, old, fresh = "changed", was.Fields(), will.Fields()
		edit.Key = t.KeyText(old)
	}
	for i := range t.Columns {
		if column := &t.Columns[i]; !model.SameField(old[i+1], fresh[i+1]) && (i > 0 || !t.Positioned) {
			edit.Column, edit.Old, edit.New = column.Name, column.Format(old[i+1]), column.Format(fresh[i+1])
			edits = append(edits, edit)
		}
	}
	return edits
}
