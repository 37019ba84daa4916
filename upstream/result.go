package upstream

import (
	"hotelsync/hotel"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/mapping"
)

// Result is what became of one hotel.
type Result struct {
	ID string
	// Record is nil if the hotel is gone or a required call failed.
	Record *hotel.Record
	Gone   bool
	// Failure comes with a Record when an optional call failed. Record.Unknown
	// then names what that call feeds.
	Failure *Failure
}

// Failure says why a hotel, or a part of it, could not be fetched.
type Failure struct {
	// Cause is short and holds nothing of one hotel, so that failures group by it.
	// Detail is one redacted line of printable text, at most 500 bytes long.
	Cause, Detail string
	Attempts      int
}

// draft gathers one hotel's replies until its record can be built.
type draft struct {
	*Result
	parts    []mapping.Part
	unknown  hotel.Tables
	finished bool // no further call is needed
}

func newDrafts(ids []string) ([]Result, []*draft) {
	results, drafts := make([]Result, len(ids)), make([]*draft, len(ids))
	for i, id := range ids {
		results[i].ID = id
		drafts[i] = &draft{Result: &results[i], parts: make([]mapping.Part, 0, 2)}
	}
	return results, drafts
}

// take adds the result of a call in which the hotel was the index-th id.
func (d *draft) take(c *call, r *reply, index int) {
	switch r.Outcome {
	case attempt.Succeeded:
		d.parts = append(d.parts, mapping.Part{Tables: c.tables, Document: r.document, Hotel: r.hotels[index]})
	case attempt.Gone:
		d.Gone, d.finished = !c.optional, !c.optional
	default:
		d.Failure = &Failure{Cause: c.Label + ": " + r.Cause, Detail: c.Label + ": " + r.Describe(), Attempts: r.attempts}
		d.unknown |= c.tables.Feeds
		d.finished = !c.optional
	}
}

func (d *draft) buildRecord() {
	if d.finished {
		return
	}
	var err error
	if d.Record, err = mapping.Record(d.ID, d.parts, d.unknown); err != nil {
		d.Failure = &Failure{Cause: err.Error(), Detail: err.Error(), Attempts: 1}
	}
}
