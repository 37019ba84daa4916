package hotel

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Record is one hotel's rows for all nine tables.
type Record struct {
	ID   string
	Rows [TableCount]Rows
	// Unknown holds the tables that a failed optional call would have fed.
	// Their stored rows must stay as they are.
	Unknown Tables
	// Dropped lists the values and rows that could not be used.
	Dropped []Drop
}

// Drop is a value that became NULL, or a row that was skipped.
type Drop struct {
	Table  string `json:"table"`
	Column string `json:"column"`
	Value  string `json:"value"`
	Reason string `json:"reason"`
}

// Size returns the bytes that the record's rows take.
func (r *Record) Size() int {
	size := 0
	for _, rows := range r.Rows {
		size += len(rows)
	}
	return size
}

// Rows is a hotel's rows of one table, in key order, as the tuples of
// PostgreSQL's binary COPY format. In this form they are compared and loaded
// without being decoded or encoded again.
type Rows []byte

// Next splits off the first row and appends its fields to buffer[:0]. NULL is nil.
func (r Rows) Next(buffer [][]byte) (fields [][]byte, rest Rows) {
	fields, rest = buffer[:0], r[2:]
	for range binary.BigEndian.Uint16(r) {
		size := binary.BigEndian.Uint32(rest)
		rest = rest[4:]
		if size == nullSize {
			fields = append(fields, nil)
			continue
		}
		fields, rest = append(fields, rest[:size:size]), rest[size:]
	}
	return fields, rest
}

// Each yields every row's fields. The slice is reused between rows.
func (r Rows) Each() iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		var fields [][]byte
		for len(r) > 0 {
			if fields, r = r.Next(fields); !yield(fields) {
				return
			}
		}
	}
}

// Append adds a row whose fields are in binary form.
func (r Rows) Append(fields ...[]byte) Rows {
	r = binary.BigEndian.AppendUint16(r, uint16(len(fields)))
	for _, field := range fields {
		if field == nil {
			r = binary.BigEndian.AppendUint32(r, nullSize)
			continue
		}
		r = append(binary.BigEndian.AppendUint32(r, uint32(len(field))), field...)
	}
	return r
}

const nullSize = math.MaxUint32

// Format turns a field in binary form into text. NULL gives nil.
func (c Column) Format(field []byte) *string {
	if field == nil {
		return nil
	}
	switch c.Type {
	case Integer:
		return new(strconv.Itoa(int(int32(binary.BigEndian.Uint32(field)))))
	case Real:
		return new(strconv.FormatFloat(float64(math.Float32frombits(binary.BigEndian.Uint32(field))), 'f', -1, 32))
	case Double:
		return new(strconv.FormatFloat(math.Float64frombits(binary.BigEndian.Uint64(field)), 'f', -1, 64))
	case Boolean:
		return new(strconv.FormatBool(field[0] != 0))
	default:
		return new(string(field))
	}
}

// maxIDBytes leaves room for a second key column in an index entry.
const maxIDBytes = 512

// CheckID says why an id cannot be stored exactly, or returns nil.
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
