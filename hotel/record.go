package hotel

import "hotelsync/internal/model"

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

// Drop is a value that became NULL, or a row that was skipped. It has the fields Table, Column, Value and Reason.
type Drop = model.Drop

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
// without being decoded or encoded again. Next splits off the first row, Each yields
// every row's fields, and Append adds a row.
type Rows = model.Rows

// CheckID says why an id cannot be stored exactly, or returns nil.
func CheckID(id string) error { return model.CheckID(id) }
