package model

import (
	"maps"
	"slices"
	"strings"
)

// Role says what a column means, to code that works on any model.
type Role string

// The roles.
const (
	Name       Role = "name"
	Address    Role = "address"
	City       Role = "city"
	PostalCode Role = "postal_code"
	Country    Role = "country"
	Latitude   Role = "latitude"
	Longitude  Role = "longitude"
	Stars      Role = "stars"
	Phone      Role = "phone"
	GiataID    Role = "giata_id"
)

// Roles lists them all.
var Roles = []Role{Name, Address, City, PostalCode, Country, Latitude, Longitude, Stars, Phone, GiataID}

// usualNames are those by which a column is taken for a role, beside the role's own.
var usualNames = map[Role][]string{Name: {"hotel_name", "title"}, Latitude: {"lat"}, Longitude: {"lon", "lng"}}

// Place is one of a table's Columns, by its index.
type Place struct {
	Table *Table
	Index int
}

// Column returns the column that stands there.
func (p Place) Column() *Column { return &p.Table.Columns[p.Index] }

// Field returns the value in the first of the table's rows, or nil.
func (p Place) Field(rows Rows) []byte {
	if len(rows) == 0 {
		return nil
	}
	fields, _ := rows.Next(nil)
	return fields[p.Index+1]
}

// assignRoles takes the spec's word, and for the other roles the first column of a fitting name.
func (c *compiler) assignRoles() {
	m := c.model
	m.Roles = map[Role]Place{}
	for _, role := range Roles {
		for _, name := range append([]string{string(role)}, usualNames[role]...) {
			for _, t := range m.Tables {
				_, assigned := m.Roles[role]
				if i := t.ColumnIndex(name); i >= 0 && !assigned && !t.Many() && !t.Derived {
					m.Roles[role] = Place{t, i}
				}
			}
		}
	}
	for _, role := range slices.Sorted(maps.Keys(m.Spec.Roles)) {
		given := m.Spec.Roles[role]
		dot := strings.LastIndex(given, ".")
		t := m.Table(given[:max(dot, 0)])
		if t == nil || t.Many() || t.ColumnIndex(given[dot+1:]) < 0 {
			c.fail("", "", "gives the role %s to %q; write TABLE.COLUMN, for a column of the model in a table with one row for a hotel", role, given)
			continue
		}
		m.Roles[role] = Place{t, t.ColumnIndex(given[dot+1:])}
	}
}
