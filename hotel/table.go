// Package hotel names the nine tables, which are the default model, and builds
// the record that holds one hotel's rows for all of them.
package hotel

import (
	"iter"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
)

// Table is one of the nine public tables.
type Table uint8

// The first seven tables are replaced hotel by hotel. The last two are
// aggregates, which are inserted or updated and never deleted from.
const (
	Hotels Table = iota
	Locations
	Descriptions
	Policies
	Rooms
	Images
	Amenities
	Summaries
	Ratings
)

// TableCount is the number of tables, for arrays indexed by Table.
const TableCount = 9

// Tables is a set of tables.
type Tables uint16

// The usual sets of tables.
const (
	Details    Tables = 1<<Summaries - 1
	Aggregates Tables = 1<<Summaries | 1<<Ratings
	All               = Details | Aggregates
)

// Set returns the set that holds only t.
func (t Table) Set() Tables { return 1 << t }

// Has reports whether t is in the set.
func (s Tables) Has(t Table) bool { return s&t.Set() != 0 }

// Each yields the set's tables in the order in which they are written.
func (s Tables) Each() iter.Seq[Table] {
	return func(yield func(Table) bool) {
		for t := range Table(TableCount) {
			if s.Has(t) && !yield(t) {
				return
			}
		}
	}
}

// Type is a column's PostgreSQL type.
type Type string

// The types that the tables use.
const (
	Text    Type = "text"
	Integer Type = "integer"
	Real    Type = "real"
	Double  Type = "double precision"
	Boolean Type = "boolean"
)

// Column is a column of a table, or a value that feeds one.
type Column struct {
	Name     string
	Type     Type
	Required bool // a row without it is skipped
}

// Format turns a field in binary form into text. NULL gives nil.
func (c Column) Format(field []byte) *string {
	parsed, _ := coltype.Parse(string(c.Type)) // any other type is shown as text
	return (&model.Column{Type: parsed}).Format(field)
}

func (t Table) inModel() *model.Table { return model.Standard().Tables[t] }

// String returns the table's SQL name.
func (t Table) String() string { return t.inModel().Name }

// Many reports whether a hotel can have several rows in the table.
func (t Table) Many() bool { return t.inModel().Many() }

// Columns returns the columns of a record's rows, in order. The first is
// hotel_id; where the table holds Many rows, the second completes the key.
func (t Table) Columns() []Column {
	columns := describe(append([]model.Column{t.inModel().HotelID}, t.inModel().Columns...))
	if t.inModel().Positioned {
		columns[1].Required = false // it is not the supplier's to give
	}
	return columns
}

// Inputs returns the values that Builder.Add takes for the table, in order.
// Ratings takes one source of reviews at a time, and Summaries takes nothing.
// The caller may change the slice.
func (t Table) Inputs() []Column { return describe(t.inModel().Inputs) }

func describe(columns []model.Column) (described []Column) {
	for _, c := range columns {
		described = append(described, Column{c.Name, Type(c.Type.SQL), c.Required})
	}
	return described
}
