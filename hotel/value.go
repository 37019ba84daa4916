package hotel

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
	"unicode/utf8"
)

const (
	unreadable = "unreadable"
	outOfRange = "out of range"
	missing    = "row skipped: required value missing"
)

var binaryTrue, binaryFalse = []byte{1}, []byte{0}

// encode turns a supplier's text into the column's binary form, using scratch
// for numbers. It gives nil for NULL, and a problem if a value was lost.
func (c *Column) encode(value []byte, scratch *[8]byte) (field []byte, problem string) {
	if c.Type == Text && !c.country {
		return cleanText(value), ""
	}
	value = bytes.TrimSpace(value)
	switch {
	case c.Type == Boolean:
		return encodeBoolean(value)
	case len(value) == 0:
		return nil, ""
	case c.country:
		return encodeCountry(value, scratch)
	default:
		return c.encodeNumber(value, scratch)
	}
}

// cleanText removes what PostgreSQL's text cannot hold.
func cleanText(value []byte) []byte {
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

// encodeBoolean gives false for an absent value, since no boolean column takes NULL.
func encodeBoolean(value []byte) ([]byte, string) {
	if len(value) == 0 {
		return binaryFalse, ""
	}
	truth, err := strconv.ParseBool(string(value))
	switch {
	case err != nil:
		return binaryFalse, unreadable
	case truth:
		return binaryTrue, ""
	default:
		return binaryFalse, ""
	}
}

func encodeCountry(value []byte, scratch *[8]byte) ([]byte, string) {
	if len(value) != 2 {
		return nil, unreadable
	}
	for i, letter := range value {
		scratch[i] = letter &^ ('a' - 'A')
		if scratch[i] < 'A' || scratch[i] > 'Z' {
			return nil, unreadable
		}
	}
	return scratch[:2], ""
}

func (c *Column) encodeNumber(value []byte, scratch *[8]byte) ([]byte, string) {
	n, err := strconv.ParseFloat(string(value), 64)
	// ParseFloat also takes Go's own spellings, which no supplier means.
	if err != nil || math.IsNaN(n) || bytes.ContainsAny(value, "xX_") {
		return nil, unreadable
	}
	if n < c.min || n > c.max {
		return nil, outOfRange
	}
	switch c.Type {
	case Integer:
		if n != math.Trunc(n) {
			return nil, unreadable
		}
		return binary.BigEndian.AppendUint32(scratch[:0], uint32(n)), ""
	case Real:
		return binary.BigEndian.AppendUint32(scratch[:0], math.Float32bits(float32(n))), ""
	default:
		return binary.BigEndian.AppendUint64(scratch[:0], math.Float64bits(n)), ""
	}
}
