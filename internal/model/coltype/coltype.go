// Package coltype turns a supplier's text into PostgreSQL's binary form of a column's
// type, byte for byte as the server would send it back. So equal values compare equal.
package coltype

import "fmt"

// Kind is a family of types that share a binary form.
type Kind uint8

// The kinds.
const (
	Text Kind = iota // also varchar and citext
	Smallint
	Integer
	Bigint
	Real
	Double
	Boolean
	Char
	Numeric
	Date
	Time
	Timestamp
	Timestamptz
	UUID
	JSON
	JSONB
	Enum
	Array
)

// Type is a column's type.
type Type struct {
	// SQL names the type, safely quoted, for a cast or a column's definition.
	SQL  string
	Kind Kind
	// Unresolved says that only the database knows the name, as an enum's or a domain's. Until then it is read as text.
	Unresolved bool

	oid          uint32   // what an array's header calls the type
	typmod       int32    // length, precision and scale, as the catalog packs them
	labels       []string // of an enum
	element      *Type    // of an array
	citextSchema string   // quoted; empty for any other type
}

// Problem says why a value was lost, or is empty.
type Problem string

// The problems.
const (
	Unreadable Problem = "unreadable"
	OutOfRange Problem = "out of range"
	TooLong    Problem = "too long"
	Ambiguous  Problem = "ambiguous date"
)

// Definition differs between any two types that take a value differently.
func (t *Type) Definition() string {
	if t.element != nil {
		return t.element.Definition() + "[]"
	}
	return fmt.Sprintf("%s %d %d %q", t.SQL, t.Kind, t.typmod, t.labels)
}

// TakesJSON reports whether Encode wants a JSON text, as for json, jsonb and arrays, and not a scalar's content.
func (t *Type) TakesJSON() bool { return t.Kind == JSON || t.Kind == JSONB || t.Kind == Array }

// IsText reports whether the type is text, varchar or citext, or a domain over one.
func (t *Type) IsText() bool { return t.Kind == Text }

// IsInteger reports whether the type is one of the integers, or a domain over one.
func (t *Type) IsInteger() bool { return t.Kind == Smallint || t.Kind == Integer || t.Kind == Bigint }

// CanBeKey reports whether PostgreSQL can test the type's values for equality.
func (t *Type) CanBeKey() bool {
	return t.Kind != JSON && (t.Kind != Array || t.element.CanBeKey())
}
