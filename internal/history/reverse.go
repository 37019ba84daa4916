package history

import "hotelsync/internal/model"

// Reverse takes the step's facts back from the rows that are stored now, and leaves all else about those as it is.
func (s *Step) Reverse(t *model.Table, stored model.Rows) model.Change {
	var rows []model.Draft
	for _, row := range t.Split(stored) {
		rows = append(rows, model.Draft{Fields: row.Fields(), Origin: row.Index})
	}
	for _, f := range s.facts {
		switch {
		case f.table != t:
		case len(f.Old) > 0:
			rows = f.reverse(rows)
		case t.KeepsRemoved && t.Translates == nil && (s.Removes || s.addedHotel): // others may refer to these rows, so they stay as after a removal
			added, _ := f.keys.divide(t, rows)
			for _, row := range added {
				t.MarkRemoved(row.Fields)
			}
		case !t.Derived: // an aggregate is never deleted from
			_, rows = f.keys.divide(t, rows)
		}
	}
	return t.ChangeOf(stored, rows)
}

func (f fact) reverse(rows []model.Draft) (before []model.Draft) {
	t := f.table
	unclaimed := map[string][]model.Draft{}
	for _, row := range rows {
		unclaimed[t.KeyOf(row.Fields)] = append(unclaimed[t.KeyOf(row.Fields)], row)
	}
	for old, written := range t.Pairs(f.Change) {
		if written.Rows == nil {
			before = append(before, model.Draft{Fields: old.Fields(), Origin: model.NoOrigin, Restored: f.deleted[old.Index]})
			continue
		}
		writtenFields := written.Fields()
		key := t.KeyOf(writtenFields)
		if len(unclaimed[key]) == 0 {
			continue // deleted by hand since
		}
		row := unclaimed[key][0]
		unclaimed[key] = unclaimed[key][1:]
		if old.Rows == nil {
			continue // the write added it
		}
		for i, field := range old.Fields() {
			if !model.SameField(field, writtenFields[i]) {
				row.Fields[i] = field
			}
		}
		before = append(before, row)
	}
	// Rows that were added by hand stay, unless one that comes back needs their key.
	for _, row := range before {
		delete(unclaimed, t.KeyOf(row.Fields))
	}
	for _, others := range unclaimed {
		before = append(before, others...)
	}
	return before
}
