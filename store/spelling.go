package store

import "hotelsync/internal/model"

// A column that ignores case does not say how the supplier spells an id, and under another
// spelling the supplier may not know the hotel. So the bookkeeping keeps the supplier's.

// LowerID is the SQL for the key of an id's spelling. It folds case as citext does.
func LowerID(id string) string { return `(lower(` + id + ` COLLATE "default") COLLATE "C")` }

func spelling(id string) string {
	return `coalesce((SELECT s.hotel_id FROM {sync}.spellings s WHERE s.lower_id = ` + LowerID(id) + `), ` + id + ` COLLATE "C")`
}

// Respelt gives a query's one column of ids as the supplier spells them.
func Respelt(m *model.Model, ids string) string {
	if !m.IgnoresIDCase() {
		return ids
	}
	return `SELECT ` + spelling("given.id") + ` FROM (` + ids + `) AS given (id)`
}
