package dbschema

import (
	"slices"
	"strings"

	"hotelsync/internal/model"
)

// checkIndexes wants a way to one hotel's rows that does not read the whole table.
func (f *findings) checkIndexes(t *model.Table, r *relation) {
	scope := scopeColumns(t)
	if r.IsTable && !slices.ContainsFunc(r.indexes, func(ix index) bool {
		at := slices.Index(ix.Columns, t.HotelID.Name)
		return at >= 0 && within(ix.Columns[:at], scope)
	}) {
		f.add("table %s has no index by which to read a hotel's rows; run CREATE INDEX CONCURRENTLY ON %[1]s (%s)", r.SQL, r.column(t.HotelID.Name).SQL)
	}
}

// checkParentIsUnique refuses a parent's column that two hotels could share, as each would replace the other's rows.
func (f *findings) checkParentIsUnique(t *model.Table, parent *relation) {
	unique := []string{t.References}
	if len(t.Scope) > 0 {
		unique = append(unique, scopeColumns(t.Parent)...)
	}
	if !parent.IsTable || within(identifyingColumns(t.Parent), unique) ||
		slices.ContainsFunc(parent.indexes, func(ix index) bool { return ix.Unique && within(ix.Columns, unique) }) {
		return
	}
	f.add("the rows of %s find their hotel by column %s of %s, which is not unique; reference another column, or run CREATE UNIQUE INDEX CONCURRENTLY ON %[3]s (%[2]s)",
		t, parent.column(t.References).SQL, parent.SQL)
}

// checkPrimaryKey refuses a model whose key has outgrown the table's, as every hotel with several rows would fail.
func (f *findings) checkPrimaryKey(t *model.Table, r *relation) {
	identifying := identifyingColumns(t)
	for _, ix := range r.indexes {
		if ix.Primary && slices.Contains(ix.Columns, t.HotelID.Name) && within(ix.Columns, identifying) && !within(identifying[1+len(t.Scope):], ix.Columns) {
			f.add("the primary key of table %s is (%s), and the model's rows need (%s); change the one or the other",
				r.SQL, strings.Join(ix.Columns, ", "), strings.Join(identifying, ", "))
		}
	}
}

// within reports whether all the names are among the others.
func within(names, others []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(others, name) })
}
