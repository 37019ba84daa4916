package dbschema

import "hotelsync/internal/model"

// Use is what a run does to the tables.
type Use int

// Each use needs all that those before it need.
const (
	Read   Use = iota
	Remove     // removes hotels, and writes no others
	Sync       // writes the tables in place
	Swap       // replaces the tables with shadows
)

// privileges lists those that the use needs on a table of the model.
func (u Use) privileges(m *model.Model, t *model.Table) []string {
	if u == Read {
		return []string{"SELECT"}
	}
	needed := []string{"SELECT", "INSERT"}
	if t.Merge || len(t.OnRemove) > 0 {
		needed = append(needed, "UPDATE")
	}
	if rowStays := t.Merge && t.KeepsRemoved && (t.Derived || t == m.Main); !rowStays {
		needed = append(needed, "DELETE")
	}
	return needed
}

// needsCopy reports whether COPY is the only way in which the table is loaded.
func needsCopy(t *model.Table) bool {
	return !t.Merge && t.Parent == nil && len(t.Scope) == 0 && t.HotelID.Type.IDCast() == "text"
}
