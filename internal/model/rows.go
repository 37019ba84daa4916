package model

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"
	"slices"
)

// Rows is a hotel's rows of one table, in key order, as the tuples of
// PostgreSQL's binary COPY format. In this form they are compared and loaded
// without being decoded or encoded again. A row's first field is the hotel's id, as
// text, and the table's Columns follow.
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
			fields, r = r.Next(fields)
			if !yield(fields) {
				return
			}
		}
	}
}

// Append adds a row whose fields are in binary form.
func (r Rows) Append(fields ...[]byte) Rows {
	r = r.StartRow(len(fields))
	for _, field := range fields {
		r = r.AppendField(field)
	}
	return r
}

// StartRow begins a row, whose fields AppendField then adds.
func (r Rows) StartRow(fields int) Rows { return binary.BigEndian.AppendUint16(r, uint16(fields)) }

// AppendField adds a field to the last row.
func (r Rows) AppendField(field []byte) Rows {
	if field == nil {
		return binary.BigEndian.AppendUint32(r, nullSize)
	}
	return append(binary.BigEndian.AppendUint32(r, uint32(len(field))), field...)
}

const nullSize = math.MaxUint32

// WithFirst puts the fields of one row in the place of each row's first. Without such a row it returns none.
func (r Rows) WithFirst(first Rows) Rows {
	if len(first) == 0 || len(r) == 0 {
		return nil
	}
	out := make(Rows, 0, len(r)+len(first))
	kept, given := int(binary.BigEndian.Uint16(r))-1, int(binary.BigEndian.Uint16(first))
	for len(r) > 0 {
		others, rest := r.Cut(kept)
		out, r = append(append(out.StartRow(given+kept), first[2:]...), others...), rest
	}
	return out
}

// Count returns the number of rows.
func (r Rows) Count() (n int) {
	for ; len(r) > 0; n++ {
		_, r = r.Cut(0)
	}
	return n
}

// HasValue reports whether any row has a value in a field.
func (r Rows) HasValue(field int) bool {
	for fields := range r.Each() {
		if fields[field] != nil {
			return true
		}
	}
	return false
}

// Cut splits off the first row, and returns the part of it that holds so many fields after the hotel's id.
func (r Rows) Cut(keyColumns int) (key []byte, rest Rows) {
	at, keyStart := 2, 0
	for field := range int(binary.BigEndian.Uint16(r)) {
		if size := binary.BigEndian.Uint32(r[at:]); size != nullSize {
			at += int(size)
		}
		at += 4
		if field == 0 {
			keyStart = at
		}
		if field == keyColumns {
			key = r[keyStart:at]
		}
	}
	return key, r[at:]
}

// SameField reports whether two fields hold the same value. NULL is not empty text.
func SameField(a, b []byte) bool { return bytes.Equal(a, b) && (a == nil) == (b == nil) }

// Row is one of a hotel's rows, and its key within it.
type Row struct {
	Rows
	// Index is its place among the hotel's rows, from 0.
	Index int
	key   []byte
}

// Fields returns the row's fields.
func (r Row) Fields() [][]byte {
	fields, _ := r.Next(nil)
	return fields
}

// Split returns each of the rows.
func (t *Table) Split(rows Rows) []Row { return t.split(rows, nil) }

// split appends each of the rows to buffer.
func (t *Table) split(rows Rows, buffer []Row) []Row {
	for len(rows) > 0 {
		key, rest := rows.Cut(t.KeyColumns)
		buffer, rows = append(buffer, Row{rows[: len(rows)-len(rest) : len(rows)-len(rest)], len(buffer), key}), rest
	}
	return buffer
}

// compareKeys orders rows by their keys' bytes, a column at a time. For the nine tables
// that is the order of their indexes, in which the database sends them.
func compareKeys(a, b Row) int {
	for x, y := a.key, b.key; len(x) > 0; {
		var fieldX, fieldY []byte
		fieldX, x = cutField(x)
		fieldY, y = cutField(y)
		if order := bytes.Compare(fieldX, fieldY); order != 0 {
			return order
		}
	}
	return bytes.Compare(a.key, b.key) // NULL and empty text
}

func cutField(fields []byte) (field, rest []byte) {
	if size := binary.BigEndian.Uint32(fields); size != nullSize {
		return fields[4 : 4+size], fields[4+size:]
	}
	return nil, fields[4:]
}

// Sorted returns the rows in key order. The database's order need not be that.
func (t *Table) Sorted(rows Rows) Rows {
	split := t.split(rows, nil)
	if slices.IsSortedFunc(split, compareKeys) {
		return rows
	}
	slices.SortStableFunc(split, compareKeys)
	sorted := make(Rows, 0, len(rows))
	for _, row := range split {
		sorted = append(sorted, row.Rows...)
	}
	return sorted
}

// Changes pairs up, by key, the old rows and the new ones, both in key order, and
// yields the pairs that differ. A row that is on one side only is paired with the zero Row. So are
// stored rows that share a key, as a table without a unique index may have them.
func (t *Table) Changes(oldRows, newRows Rows) iter.Seq2[Row, Row] {
	return func(yield func(old, fresh Row) bool) {
		old, fresh := t.split(oldRows, nil), t.split(newRows, nil)
		for i, k := 0, 0; i < len(old) || k < len(fresh); {
			var before, after Row
			order := -1 // the old row comes first
			if i == len(old) {
				order = 1
			} else if k < len(fresh) {
				order = compareKeys(old[i], fresh[k])
			}
			if order == 0 && (i+1 < len(old) && compareKeys(old[i], old[i+1]) == 0 || i > 0 && compareKeys(old[i], old[i-1]) == 0) {
				order = -1
			}
			if order <= 0 {
				before, i = old[i], i+1
			}
			if order >= 0 {
				after, k = fresh[k], k+1
			}
			if !bytes.Equal(before.Rows, after.Rows) && !yield(before, after) {
				return
			}
		}
	}
}

// LastRepeatsKey reports whether the last row has the key of an earlier one.
func (t *Table) LastRepeatsKey(rows Rows) bool {
	split := t.Split(rows)
	last := len(split) - 1
	return slices.ContainsFunc(split[:last], func(r Row) bool { return compareKeys(r, split[last]) == 0 })
}
