// Package fit tells whether tables, as their users have left them, can be synced
// without failing every hotel and without harm to rows that are not hotelsync's.
package fit

import (
	"github.com/jackc/pgx/v5"

	"hotelsync/hotel"
)

// Table describes a table that runs read and write.
type Table struct {
	Schema, Name string
	Columns      []Column
	// DeletedBySync says that a changed hotel's rows are deleted and loaded again.
	// Otherwise they are updated in place.
	DeletedBySync bool
	// DeletedByRemoval says that a hotel that is removed loses its rows.
	DeletedByRemoval bool
}

// Column is a column that runs read and write. Type is its type's name in SQL.
type Column struct{ Name, Type string }

func (t Table) String() string { return pgx.Identifier{t.Schema, t.Name}.Sanitize() }

// Nine describes the nine tables, in the order in which they are written.
func Nine(schema string) (tables []Table) {
	for t := range hotel.All.Each() {
		table := Table{Schema: schema, Name: t.String(), DeletedBySync: hotel.Details.Has(t), DeletedByRemoval: hotel.Details.Has(t)}
		for _, column := range t.Columns() {
			table.Columns = append(table.Columns, Column{column.Name, string(column.Type)})
		}
		tables = append(tables, table)
	}
	return tables
}

// Use is what a run does to the tables.
type Use int

// Each use needs all that those before it need.
const (
	Read           Use = iota
	Remove             // removes hotels, and writes no others
	SyncAtomically     // writes all of a hotel's tables in one transaction
	SyncByTable        // writes each table in a transaction of its own
)

func (u Use) syncs() bool { return u >= SyncAtomically }

// privileges lists those that the use needs on the table.
func (u Use) privileges(t Table) []string {
	if u == Read {
		return []string{"SELECT"}
	}
	needed := []string{"SELECT", "INSERT"}
	if !t.DeletedBySync {
		needed = append(needed, "UPDATE")
	}
	if t.DeletedBySync || t.DeletedByRemoval {
		needed = append(needed, "DELETE")
	}
	return needed
}
