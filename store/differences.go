package store

import (
	"context"
	"slices"

	"hotelsync/hotel"
)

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

// Differences explains what Compare found for an item, with at most limit
// values for each table. It reads only the item, and its error is always nil.
func (s *Store) Differences(_ context.Context, item *Item, limit int) ([]Difference, error) {
	var all []Difference
	for t := range item.Differs.Each() {
		found := differences(t, item.Was[t], item.Record.Rows[t])
		all = append(all, found[:min(len(found), limit)]...)
	}
	return all, nil
}

func differences(t hotel.Table, stored, supplied hotel.Rows) (found []Difference) {
	columns := t.Columns()
	keyOf := func(fields [][]byte) string {
		if !t.Many() {
			return ""
		}
		return *columns[1].Format(fields[1])
	}
	unmatched := map[string][][]byte{}
	for fields := range stored.Each() {
		unmatched[keyOf(fields)] = slices.Clone(fields)
	}
	for fields := range supplied.Each() {
		key := keyOf(fields)
		old, exists := unmatched[key]
		if !exists {
			found = append(found, Difference{Table: t.String(), Key: key, Supplied: new("row")})
			continue
		}
		delete(unmatched, key)
		for i, column := range columns {
			if !sameField(old[i], fields[i]) {
				found = append(found, Difference{t.String(), key, column.Name, column.Format(old[i]), column.Format(fields[i])})
			}
		}
	}
	for fields := range stored.Each() {
		if key := keyOf(fields); unmatched[key] != nil {
			found = append(found, Difference{Table: t.String(), Key: key, Stored: new("row")})
		}
	}
	return found
}
