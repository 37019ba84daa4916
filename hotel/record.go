// Package hotel builds the record that holds one hotel's rows for all of a model's tables.
package hotel

import (
	"encoding/json"

	"hotelsync/internal/model"
)

// Record is one hotel's rows for all of a model's tables.
type Record struct {
	ID string
	// Rows has an entry for each table, by its Index.
	Rows []model.Rows
	// Unknown holds the tables that a failed optional call would have fed. Rows has
	// what the other calls gave for them, which is stored only where nothing is yet.
	Unknown model.Set
	// Omitted holds the tables that the record says nothing of. If it speaks for the translations
	// of one, Rows has that table's rows in their language, by whose identity they find the stored ones.
	Omitted model.Set
	// Languages are all the further languages in use.
	Languages []Language
	// FurtherLanguage is set in a record from that language's own pass, which has only translations.
	FurtherLanguage string
	// Dropped lists the values and rows that could not be used.
	Dropped []Drop
	// Source, unless it is 0, is a digest of all that the record was made from.
	Source uint64 `json:"-"`
}

// Drop is a value that became NULL or had characters replaced, or a row that was skipped.
type Drop struct {
	Table  string `json:"table"`
	Column string `json:"column"`
	Value  string `json:"value"`
	Reason string `json:"reason"`
}

// Some reasons of a Drop. Others are the problems of coltype.
const (
	MissingValue    = "row skipped: required value missing"
	RepeatedKey     = "row skipped: repeated key"
	NoScale         = "no scale"
	Unpaired        = "translation skipped: the first language has no row of the same key or identity"
	NotInDictionary = "not in the dictionary " // its name follows
	NotInTimeFormat = "not in its time_format"
)

// Size returns the bytes that the record's rows take.
func (r *Record) Size() int {
	size := 0
	for _, rows := range r.Rows {
		size += len(rows)
	}
	return size
}

// Encode gives the record's rows in the tables that it is to keep, for DecodeRecord under the same model.
func (r *Record) Encode(keep model.Set) []byte {
	header := *r
	header.Rows, header.Dropped = nil, nil
	encoded, _ := json.Marshal(header) // it holds only text and numbers
	parts := make([][]byte, len(r.Rows))
	for i, rows := range r.Rows {
		if keep&(1<<i) != 0 {
			parts[i] = rows
		}
	}
	return model.Rows(nil).Append(append(parts, encoded)...)
}

// DecodeRecord returns a record that shares memory with encoded.
func DecodeRecord(encoded []byte) (*Record, error) {
	parts, _ := model.Rows(encoded).Next(nil)
	var r Record
	if err := json.Unmarshal(parts[len(parts)-1], &r); err != nil {
		return nil, err
	}
	for _, rows := range parts[:len(parts)-1] {
		r.Rows = append(r.Rows, rows)
	}
	return &r, nil
}
