// Package model describes the tables that a sync fills, and their rows. The nine tables are the default model.
package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"hotelsync/internal/model/coltype"
)

// Model is a Spec that has been checked and worked out. It never changes, and is safe for concurrent use.
type Model struct {
	Spec Spec
	// Tables has the nine, if the model has them, then the others, then the tables of translations.
	Tables []*Table
	// Main is the first table with one row for a hotel. It says which hotels are stored.
	Main *Table
	// Families are the tables that point at each other, and so share a transaction. They
	// are in the order of writing, and within one a table follows those that it points at.
	Families [][]*Table
	// Roles has the columns whose meaning is known.
	Roles map[Role]Place
	// AfterWrite is nil if the spec names no function.
	AfterWrite *Function
}

// Binding is what the database knows of a model's tables. Without it, a model is fit for a preview.
type Binding struct {
	// Types has the columns' types, also those of the columns that hold a hotel's id or position.
	Types map[ColumnName]coltype.Type
	// Refers has, by a table's name, the names of the model's other tables that it has a foreign key to.
	Refers map[string][]string
}

// ColumnName is a column of a table, both named as in a profile.
type ColumnName struct{ Table, Column string }

// New checks a spec. Its error joins a *SpecError for each fault.
func New(spec Spec, binding Binding) (*Model, error) {
	c := compiler{model: &Model{Spec: spec}, binding: binding}
	c.compile()
	if len(c.faults) > 0 {
		return nil, errors.Join(c.faults...)
	}
	return c.model, nil
}

// HasStandard reports whether the model begins with the nine tables.
func (m *Model) HasStandard() bool { return !m.Spec.WithoutStandard }

// IsStandard reports whether t is one of the nine.
func (m *Model) IsStandard(t *Table) bool { return m.HasStandard() && t.Index <= Ratings }

// IgnoresIDCase reports whether a table takes hotels' ids that differ only in case for the same.
func (m *Model) IgnoresIDCase() bool {
	return slices.ContainsFunc(m.Tables, func(t *Table) bool { return t.Root().HotelID.Type.IgnoresCase() })
}

// Table returns the table of a name, or nil.
func (m *Model) Table(name string) *Table {
	if i := slices.IndexFunc(m.Tables, func(t *Table) bool { return t.Name == name }); i >= 0 {
		return m.Tables[i]
	}
	return nil
}

// maxIDBytes leaves room for a second key column in an index entry.
const maxIDBytes = 512

// CheckID says why an id cannot be stored exactly in any model, or returns nil.
func CheckID(id string) error {
	switch {
	case id == "":
		return errors.New("the id is empty")
	case len(id) > maxIDBytes:
		return fmt.Errorf("the id is longer than %d bytes", maxIDBytes)
	case !utf8.ValidString(id) || strings.ContainsRune(id, 0):
		return errors.New("the id holds a NUL or is not UTF-8")
	}
	return nil
}
