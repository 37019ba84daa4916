package store

import "hotelsync/internal/model"

// Difference is one value on which the database and the supplier disagree.
type Difference struct {
	Table string `json:"table"`
	// Key is the row's position, room id or code, where a hotel has many rows.
	Key string `json:"key,omitempty"`
	// Column is empty when the whole row is on one side only. That side's value
	// is then "row".
	Column   string  `json:"column"`
	Stored   *string `json:"stored"`
	Supplied *string `json:"supplied"`
}

// Differences explains the change to a table, with at most limit values.
func Differences(t *model.Table, c model.Change, limit int) (found []Difference) {
	var vanished []Difference
	for was, will := range t.Changes(c.Old, c.New) {
		switch {
		case len(found) >= limit:
			return found[:limit]
		case was.Rows == nil:
			found = append(found, Difference{Table: t.Name, Key: t.KeyText(will.Fields()), Supplied: new("row")})
		case will.Rows == nil:
			vanished = append(vanished, Difference{Table: t.Name, Key: t.KeyText(was.Fields()), Stored: new("row")})
		default:
			old, fresh := was.Fields(), will.Fields()
			for i := range t.Columns {
				if column := &t.Columns[i]; !model.SameField(old[i+1], fresh[i+1]) {
					found = append(found, Difference{t.Name, t.KeyText(old), column.Name, column.Format(old[i+1]), column.Format(fresh[i+1])})
				}
			}
		}
	}
	found = append(found, vanished...)
	return found[:min(len(found), limit)]
}
