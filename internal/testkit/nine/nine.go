// Package nine lets tests name the nine tables, and build a hotel for them.
package nine

import (
	"iter"

	"hotelsync/hotel"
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

// The usual sets of tables.
const (
	Details    model.Set = 1<<Summaries - 1
	Aggregates model.Set = 1<<Summaries | 1<<Ratings
	All                  = Details | Aggregates
)

// Set returns the set that holds only t.
func (t Table) Set() model.Set { return 1 << t }

// Each yields the set's tables in the order in which they are written.
func Each(s model.Set) iter.Seq[Table] {
	return func(yield func(Table) bool) {
		for t := range Table(TableCount) {
			if s.Has(t.InModel()) && !yield(t) {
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

// InModel returns the table as the default model has it.
func (t Table) InModel() *model.Table { return model.Standard().Tables[t] }

// String returns the table's SQL name.
func (t Table) String() string { return t.InModel().Name }

// Many reports whether a hotel can have several rows in the table.
func (t Table) Many() bool { return t.InModel().Many() }

// Columns returns the columns of a record's rows, in order. The first is
// hotel_id; where the table holds Many rows, the second completes the key.
func (t Table) Columns() []Column {
	columns := describe(append([]model.Column{t.InModel().HotelID}, t.InModel().Columns...))
	if t.InModel().Positioned {
		columns[1].Required = false // it is not the supplier's to give
	}
	return columns
}

// Inputs returns the values that Builder.Add takes for the table, in order.
// Ratings takes one source of reviews at a time, and Summaries takes nothing.
// The caller may change the slice.
func (t Table) Inputs() []Column { return describe(t.InModel().Inputs) }

func describe(columns []model.Column) (described []Column) {
	for _, c := range columns {
		described = append(described, Column{c.Name, Type(c.Type.SQL), c.Required})
	}
	return described
}

// Builder is a hotel.Builder for the nine tables.
type Builder struct{ hotel.Builder }

// Reset starts the record of another hotel.
func (b *Builder) Reset(id string) { b.Builder.Reset(model.Standard(), id) }

// Add adds a row from the supplier's values, one for each of t.Inputs().
func (b *Builder) Add(t Table, values [][]byte) { b.Builder.Add(t.InModel(), values) }
