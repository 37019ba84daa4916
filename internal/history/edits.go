package history

import (
	"context"
	"slices"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Edit is one value that a run changed. Its JSON is public.
type Edit struct {
	RunID     int64     `json:"run_id"`
	ChangedAt time.Time `json:"changed_at"`
	// Undo says that the run was an undo, so the supplier did not make this change.
	Undo  bool   `json:"undo,omitempty"`
	Table string `json:"table"`
	// Key is the row's position, room id or code, where a hotel has many rows.
	Key string `json:"key,omitempty"`
	// Row says what became of the value's row: "added", "changed" or "removed".
	Row    string  `json:"row"`
	Column string  `json:"column"`
	Old    *string `json:"old"`
	New    *string `json:"new"`
}

// Edits explains what history has of one hotel, the newest first. It leaves out tables that the model no longer has.
// Where a change found a table empty, history has no rows for it: they are those that the next found, or that are stored,
// less any that were added by hand.
func Edits(ctx context.Context, conn pg.Conn, m *model.Model, hotelID string, stored []model.Rows) ([]Edit, error) {
	type entry struct {
		RunID     int64
		ChangedAt time.Time
		TableName string
		Columns   []string
		Rows      []byte
		Keys      []byte
		Undo      bool
	}
	edits, after := []Edit{}, slices.Clone(stored)
	err := pg.Each(conn.Query(ctx, `
		SELECT run_id, changed_at, table_name, columns, rows, first_keys[array_position(hotel_ids, hotel_id)] AS keys, `+isByUndo+` AS undo
		FROM {sync}.history JOIN {sync}.change_log ON id = change_id WHERE hotel_id = $1 ORDER BY change_id DESC`, hotelID), func(e entry) error {
		t := m.Table(e.TableName)
		if t == nil {
			return nil
		}
		change, err := unpack(e.Rows, e.Columns, t)
		if len(change.Old) == 0 {
			change.New = firstKeys(e.Keys).among(t, after[t.Index])
		}
		after[t.Index] = change.Old
		for old, fresh := range t.Changes(t.Sorted(change.Old), t.Sorted(change.New)) {
			edits = append(edits, rowEdits(Edit{RunID: e.RunID, ChangedAt: e.ChangedAt, Undo: e.Undo, Table: t.Name}, t, old, fresh)...)
		}
		return err
	})
	return edits, err
}

func rowEdits(edit Edit, t *model.Table, was, will model.Row) (edits []Edit) {
	none := make([][]byte, len(t.Columns)+1)
	old, fresh := none, none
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
