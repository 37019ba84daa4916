package upstream

import (
	"hotelsync/hotel"
	"hotelsync/internal/model"
)

// Result is what became of one hotel.
type Result struct {
	ID string
	// Rows has the hotel for all the tables of the profile's model. It is nil if the hotel is gone or a required call failed.
	Rows *model.Record
	// Record is the part of Rows that the nine tables have by default. It is nil also if the model lacks them.
	Record *hotel.Record
	Gone   bool
	// Failure comes with rows when an optional call failed, and their Unknown then
	// names what that call feeds. So it does when a further language failed, which they then lack.
	Failure *Failure
}

// Failure says why a hotel, or a part of it, could not be fetched.
type Failure struct {
	// Cause is short and holds nothing of one hotel, so that failures group by it.
	// Detail is one redacted line of printable text, at most 500 bytes long.
	Cause, Detail string
	Attempts      int
}

// standardRecord returns what a record has for the nine tables and their own columns.
func standardRecord(m *model.Model, r *model.Record) *hotel.Record {
	if !m.HasStandard() {
		return nil
	}
	record := &hotel.Record{ID: r.ID, Unknown: hotel.Tables(r.Unknown) & hotel.All, Dropped: r.Dropped}
	r.CopyKnown(record.Rows[:])
	for i, t := range model.Standard().Tables {
		if len(m.Tables[i].Columns) == len(t.Columns) {
			continue
		}
		var narrow model.Rows
		for fields := range record.Rows[i].Each() {
			narrow = narrow.Append(fields[:1+len(t.Columns)]...)
		}
		record.Rows[i] = narrow
	}
	return record
}
