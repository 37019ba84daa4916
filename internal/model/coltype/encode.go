package coltype

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strconv"
)

// Encode returns the value's binary form, or nil for NULL. An empty value is NULL, and so is
// one with a problem. The result is part of value, or is appended to scratch, which may be grown.
func (t *Type) Encode(value []byte, scratch *[]byte) (field []byte, problem Problem) {
	if t.Kind == Text || t.Kind == Char {
		return t.encodeText(value, scratch)
	}
	trimmed := bytes.TrimSpace(value)
	switch {
	case len(trimmed) == 0:
		return nil, ""
	case t.Kind == Enum && slices.Contains(t.labels, string(value)):
		return value, "" // a label may itself have spaces around it
	}
	start := len(*scratch)
	grown, problem := t.appendValue(*scratch, trimmed)
	if problem != "" || len(grown) == start {
		return nil, problem
	}
	*scratch = grown
	return grown[start:], ""
}

// EncodeCount is Encode for a row's number. It reports whether the type holds it.
func (t *Type) EncodeCount(n int, scratch *[]byte) (field []byte, ok bool) {
	if t.Kind == Integer && n <= math.MaxInt32 {
		start := len(*scratch)
		*scratch = binary.BigEndian.AppendUint32(*scratch, uint32(n))
		return (*scratch)[start:], true
	}
	field, problem := t.Encode(strconv.AppendInt(nil, int64(n), 10), scratch)
	return field, problem == ""
}

// appendValue appends nothing for NULL. With a problem, the bytes that it returns mean nothing.
func (t *Type) appendValue(out, value []byte) ([]byte, Problem) {
	switch t.Kind {
	case Smallint:
		return appendInteger(out, value, 2)
	case Integer:
		return appendInteger(out, value, 4)
	case Bigint:
		return appendInteger(out, value, 8)
	case Real:
		return appendFloat(out, value, 32)
	case Double:
		return appendFloat(out, value, 64)
	case Numeric:
		return t.appendNumeric(out, value)
	case Boolean:
		return appendBoolean(out, value)
	case Time:
		return t.appendTime(out, value)
	case Date, Timestamp, Timestamptz:
		return t.appendDated(out, value)
	case UUID:
		return appendUUID(out, value)
	case JSON, JSONB, Array:
		return t.appendFromJSON(out, value)
	}
	if !slices.Contains(t.labels, string(value)) {
		return nil, Unreadable
	}
	return append(out, value...), ""
}

// ReadBoolean reads a boolean as suppliers spell it, in any case.
func ReadBoolean(value []byte) (truth, ok bool) {
	value = bytes.TrimSpace(value)
	isValue := func(word string) bool { return len(word) == len(value) && bytes.EqualFold(value, []byte(word)) }
	if slices.ContainsFunc(trueWords, isValue) {
		return true, true
	}
	return false, slices.ContainsFunc(falseWords, isValue)
}

var (
	trueWords  = []string{"true", "t", "1", "yes", "y", "on"}
	falseWords = []string{"false", "f", "0", "no", "n", "off"}
)

func appendBoolean(out, value []byte) ([]byte, Problem) {
	switch truth, ok := ReadBoolean(value); {
	case !ok:
		return nil, Unreadable
	case truth:
		return append(out, 1), ""
	}
	return append(out, 0), ""
}

func appendUUID(out, value []byte) ([]byte, Problem) {
	const size = 16
	digits := bytes.ReplaceAll(bytes.Trim(value, "{}"), []byte("-"), nil)
	out, err := hex.AppendDecode(out, digits)
	if err != nil || len(digits) != hex.EncodedLen(size) {
		return nil, Unreadable
	}
	return out, ""
}
