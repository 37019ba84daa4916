package model

import (
	"slices"
	"strconv"
	"strings"

	"hotelsync/internal/model/coltype"
)

// Table is one of a model's tables. It never changes once the model is made.
type Table struct {
	Index int
	// Name is as the profile has it. Schema is empty for a table that hotelsync makes in its own schema.
	Name, Schema, Relation string
	// HotelID is the column that says whose a row is. With a Parent, it holds that table's References and not the hotel's id.
	HotelID    Column
	Parent     *Table
	References string
	Scope      []Constant
	// Columns are the fields of a row that follow the hotel's id. The first KeyColumns of
	// them tell the hotel's rows apart; with none, it has one row.
	Columns    []Column
	KeyColumns int
	// Positioned says that the first column numbers the rows from 1.
	Positioned bool
	// Identity are the indexes of the Columns by which a numbered row is known again when its number changes.
	// SharedIdentity are those of them whose values are the same in every language.
	Identity, SharedIdentity []int
	// Inputs are the values that Builder.Add takes. A table without any cannot be mapped.
	Inputs []Column
	Merge  bool
	// KeepsRemoved says that a removed hotel's rows stay, and get the values of OnRemove.
	KeepsRemoved bool
	OnRemove     []Assignment
	// OnDrop, if set, says that a row which the supplier no longer sends is retired: it stays, and gets these values.
	OnDrop []Assignment
	// Derived says that its rows are worked out from others, and are written after them.
	Derived bool
	// Refers holds the other tables that its rows point at, through Parent or a foreign key.
	Refers Set

	// Translatable are the indexes of the Columns that depend on the language, also where only one is in use.
	Translatable []int
	// Translations is the table of its translations, if there is one. That one's Translates points back.
	Translations, Translates *Table
	// SourceFields says where each column of a table of translations stands in a row of Translates. The language is 0.
	SourceFields []int
}

// Column is a column that hotelsync owns, or a value that feeds one.
type Column struct {
	Name     string
	Type     coltype.Type
	Required bool // a row without it is skipped

	rule rule
}

// Assignment is a value for the Column at an index of a table's Columns.
type Assignment struct {
	Column int
	Field  []byte
}

func (t *Table) String() string { return t.Name }

// Set returns the set that holds only t.
func (t *Table) Set() Set { return 1 << t.Index }

// Many reports whether a hotel can have several rows in the table.
func (t *Table) Many() bool { return t.KeyColumns > 0 }

// Root returns the table that holds the hotel's id: t, or the last of its parents.
func (t *Table) Root() *Table {
	for t.Parent != nil {
		t = t.Parent
	}
	return t
}

// ColumnIndex returns where a column stands in Columns, or -1. Its field in a row is the next higher.
func (t *Table) ColumnIndex(name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name })
}

// Holds reports whether the table's column for hotels' ids can take the id.
func (t *Table) Holds(id string) bool {
	column := &t.Root().HotelID
	return column.Type.SQL == "text" || column.Type.HoldsID(id)
}

// IsActive reports whether there is a row without the values that a removal gives it.
func (t *Table) IsActive(rows Rows) bool {
	if len(rows) == 0 || len(t.OnRemove) == 0 {
		return len(rows) > 0
	}
	for fields := range rows.Each() {
		if !hasValues(fields, t.OnRemove) {
			return true
		}
	}
	return false
}

func hasValues(fields [][]byte, values []Assignment) bool {
	return !slices.ContainsFunc(values, func(a Assignment) bool { return !SameField(fields[a.Column+1], a.Field) })
}

// AfterRemoval returns what a removal leaves of a hotel's rows.
func (t *Table) AfterRemoval(stored Rows) (left Rows) {
	if !t.KeepsRemoved {
		return nil
	}
	for fields := range stored.Each() {
		t.MarkRemoved(fields)
		left = left.Append(fields...)
	}
	return left
}

// MarkRemoved gives a row the values of OnRemove.
func (t *Table) MarkRemoved(fields [][]byte) { assign(fields, t.OnRemove) }

func assign(fields [][]byte, values []Assignment) {
	for _, a := range values {
		fields[a.Column+1] = a.Field
	}
}

// KeyText shows what tells a row from the hotel's others.
func (t *Table) KeyText(fields [][]byte) string {
	parts := make([]string, t.KeyColumns)
	for i := range parts {
		if text := t.Columns[i].Format(fields[i+1]); text != nil {
			parts[i] = *text
		}
		if t.KeyColumns > 1 && strings.Contains(parts[i], ", ") {
			parts[i] = strconv.Quote(parts[i])
		}
	}
	return strings.Join(parts, ", ")
}

// Format turns a field in binary form into text. NULL gives nil.
func (c *Column) Format(field []byte) *string {
	if field == nil {
		return nil
	}
	return new(c.Type.Format(field))
}

// RequiresValues reports whether a row without any value would be skipped.
func (t *Table) RequiresValues() bool {
	return slices.ContainsFunc(t.Inputs, func(c Column) bool { return c.Required })
}
