// Package coltype turns a supplier's text into PostgreSQL's binary form of a column's
// type, byte for byte as the server would send it back. So equal values compare equal.
package coltype

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
	"unicode/utf8"
)

// Kind is a family of types that share a binary form.
type Kind uint8

// The kinds.
const (
	Text Kind = iota // also varchar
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

	oid     uint32   // what an array's header calls the type
	typmod  int32    // length, precision and scale, as the catalog packs them
	labels  []string // of an enum
	element *Type    // of an array
}

// Problem says why a value was lost, or is empty.
type Problem string

// The problems.
const (
	Unreadable Problem = "unreadable"
	OutOfRange Problem = "out of range"
)

// TakesJSON reports whether Encode wants a JSON text, as for json, jsonb and arrays, and not a scalar's content.
func (t *Type) TakesJSON() bool { return t.Kind == JSON || t.Kind == JSONB || t.Kind == Array }

// IsText reports whether the type is text or varchar, or a domain over one.
func (t *Type) IsText() bool { return t.Kind == Text }

// IsInteger reports whether the type is one of the integers, or a domain over one.
func (t *Type) IsInteger() bool { return t.Kind == Smallint || t.Kind == Integer || t.Kind == Bigint }

// CanBeKey reports whether PostgreSQL can test the type's values for equality.
func (t *Type) CanBeKey() bool {
	return t.Kind != JSON && (t.Kind != Array || t.element.CanBeKey())
}

// Encode returns the value's binary form, or nil for NULL. An empty value is NULL. The
// result is part of value, or is appended to scratch, which may be grown.
func (t *Type) Encode(value []byte, scratch *[]byte) (field []byte, problem Problem) {
	if t.Kind == Text {
		return CleanText(value), ""
	}
	if value = bytes.TrimSpace(value); len(value) == 0 {
		return nil, ""
	}
	start := len(*scratch)
	if t.Kind == Boolean {
		truth, err := strconv.ParseBool(string(value))
		if err != nil {
			return nil, Unreadable
		}
		*scratch = append(*scratch, map[bool]byte{true: 1}[truth])
		return (*scratch)[start:], ""
	}
	n, err := strconv.ParseFloat(string(value), 64)
	// ParseFloat also takes Go's own spellings, which no supplier means.
	if err != nil || math.IsNaN(n) || bytes.ContainsAny(value, "xX_") {
		return nil, Unreadable
	}
	switch {
	case t.Kind == Integer && (n > math.MaxInt32 || n < math.MinInt32), t.Kind == Real && math.Abs(n) > math.MaxFloat32, math.IsInf(n, 0):
		return nil, OutOfRange
	case t.Kind == Integer && n != math.Trunc(n):
		return nil, Unreadable
	case t.Kind == Integer:
		*scratch = binary.BigEndian.AppendUint32(*scratch, uint32(int32(n)))
	case t.Kind == Real:
		*scratch = binary.BigEndian.AppendUint32(*scratch, math.Float32bits(float32(n)))
	default:
		*scratch = binary.BigEndian.AppendUint64(*scratch, math.Float64bits(n))
	}
	return (*scratch)[start:], ""
}

// Format turns a field that is not NULL into text that PostgreSQL casts back to the same value.
// It takes any value that the server sends, also one that Encode never gives.
func (t *Type) Format(field []byte) string {
	switch t.Kind {
	case Integer:
		return strconv.Itoa(int(int32(binary.BigEndian.Uint32(field))))
	case Real:
		return strconv.FormatFloat(float64(math.Float32frombits(binary.BigEndian.Uint32(field))), 'f', -1, 32)
	case Double:
		return strconv.FormatFloat(math.Float64frombits(binary.BigEndian.Uint64(field)), 'f', -1, 64)
	case Boolean:
		return strconv.FormatBool(field[0] != 0)
	}
	return string(field)
}

// CleanText removes what PostgreSQL's text cannot hold. Empty text gives nil.
func CleanText(value []byte) []byte {
	if !utf8.Valid(value) {
		value = bytes.ToValidUTF8(value, []byte("\uFFFD"))
	}
	if bytes.IndexByte(value, 0) >= 0 {
		value = bytes.ReplaceAll(value, []byte{0}, nil)
	}
	if len(value) == 0 {
		return nil
	}
	return value
}
