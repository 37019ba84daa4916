package store

import (
	"encoding/binary"
	"math"

	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/hotel"
)

var typeOIDs = map[hotel.Type]uint32{
	hotel.Text: pgtype.TextOID, hotel.Integer: pgtype.Int4OID, hotel.Real: pgtype.Float4OID,
	hotel.Double: pgtype.Float8OID, hotel.Boolean: pgtype.BoolOID,
}

// newArray starts a one-dimensional array in PostgreSQL's binary form. A record's
// fields are already in that form, so they are appended as they are.
func newArray(of hotel.Type, length int) (array []byte) {
	const dimensions, mayHoldNull, lowerBound = 1, 1, 1
	for _, word := range []uint32{dimensions, mayHoldNull, typeOIDs[of], uint32(length), lowerBound} {
		array = binary.BigEndian.AppendUint32(array, word)
	}
	return array
}

func appendElement(array, field []byte) []byte {
	if field == nil {
		return binary.BigEndian.AppendUint32(array, math.MaxUint32)
	}
	return append(binary.BigEndian.AppendUint32(array, uint32(len(field))), field...)
}

func textArray(texts []string) []byte {
	array := newArray(hotel.Text, len(texts))
	for _, text := range texts {
		array = appendElement(array, []byte(text))
	}
	return array
}

// columnArrays gives an array for each column of t, a table in which every item has one row.
func columnArrays(t hotel.Table, items []*Item) (arrays [][]byte) {
	for _, column := range t.Columns() {
		arrays = append(arrays, newArray(column.Type, len(items)))
	}
	var fields [][]byte
	for _, item := range items {
		fields, _ = item.Record.Rows[t].Next(fields)
		for i, field := range fields {
			arrays[i] = appendElement(arrays[i], field)
		}
	}
	return arrays
}
