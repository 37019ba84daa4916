package hotel

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// ErrNoName is returned for a hotel without a name, which cannot be stored.
var ErrNoName = errors.New("the hotel has no name")

const (
	maxColumns       = 9
	maxDroppedLength = 80
)

// Builder makes records by the rules for data. It keeps its buffers from one
// hotel to the next, and is not safe for concurrent use.
type Builder struct {
	id      []byte
	tables  [TableCount]tableDraft
	reviews reviews
	dropped []Drop
	fields  [maxColumns][]byte
	scratch [maxColumns][8]byte
}

// tableDraft holds the rows that have been added to one table so far.
type tableDraft struct {
	rows  Rows
	count int
	spans []span // keyed tables only
}

// span locates a row and its key in a tableDraft.
type span struct{ start, keyStart, keyEnd, end int }

// Reset starts the record of another hotel.
func (b *Builder) Reset(id string) {
	b.id = append(b.id[:0], id...)
	for t := range b.tables {
		d := &b.tables[t]
		*d = tableDraft{rows: d.rows[:0], spans: d.spans[:0]}
	}
	b.reviews, b.dropped = reviews{}, nil
}

// Add adds a row from the supplier's values, one for each of t.Inputs(), as
// text: a JSON string's content, or a number or boolean as it was written.
// Empty means absent. The values are copied. Where a hotel has one row in the
// table, the first one added wins.
func (b *Builder) Add(t Table, values [][]byte) {
	d, shape := &b.tables[t], layouts[t].shape
	if shape == oneRow && d.count > 0 {
		return
	}
	fields := append(b.fields[:0], b.id)
	if shape == positioned {
		fields = append(fields, binary.BigEndian.AppendUint32(b.scratch[1][:0], uint32(d.count+1)))
	}
	inputs := t.inputs()
	for i := range inputs {
		column := &inputs[i]
		field, problem := column.encode(values[i], &b.scratch[len(fields)])
		if field == nil && column.Required {
			b.drop(t, column.Name, values[i], missing)
			return
		}
		if problem != "" {
			b.drop(t, column.Name, values[i], problem)
		}
		fields = append(fields, field)
	}
	if t == Ratings {
		b.addReviews(fields[1], fields[2], fields[3], values[1])
		return
	}
	start := len(d.rows)
	d.rows = d.rows.Append(fields...)
	d.count++
	if shape == keyed {
		keyStart := start + 2 + 4 + len(b.id) + 4
		d.spans = append(d.spans, span{start, keyStart, keyStart + len(fields[1]), len(d.rows)})
	}
}

// Unreadable notes a value that is no text, number or boolean, such as an object.
func (b *Builder) Unreadable(t Table, column string, value []byte) {
	b.drop(t, column, value, unreadable)
}

func (b *Builder) drop(t Table, column string, value []byte, reason string) {
	shown := cleanText(value[:min(len(value), maxDroppedLength)])
	b.dropped = append(b.dropped, Drop{Table: t.String(), Column: column, Value: string(shown), Reason: reason})
}

// Record finishes the hotel and works out its aggregates. Unknown names the
// tables that a failed optional call would have fed.
func (b *Builder) Record(unknown Tables) (*Record, error) {
	if b.tables[Hotels].count == 0 {
		return nil, ErrNoName
	}
	if b.tables[Locations].count == 0 {
		b.Add(Locations, make([][]byte, len(Locations.inputs())))
	}
	for t := range b.tables {
		b.tables[t].sortByKey()
	}
	b.tables[Summaries].rows = b.summary()
	b.tables[Ratings].rows = b.rating()
	if unknown&summarised != 0 {
		unknown |= Summaries.Set()
	}

	size := 0
	for t := range b.tables {
		size += len(b.tables[t].rows)
	}
	record := &Record{ID: string(b.id), Unknown: unknown, Dropped: b.dropped}
	all := make(Rows, 0, size)
	for t := range (All &^ unknown).Each() {
		start := len(all)
		all = b.tables[t].appendTo(all)
		record.Rows[t] = all[start:len(all):len(all)]
	}
	return record, nil
}

// sortByKey orders a keyed table as its index does, and drops repeated keys.
func (d *tableDraft) sortByKey() {
	if len(d.spans) == 0 {
		return
	}
	compare := func(x, y span) int {
		return bytes.Compare(d.rows[x.keyStart:x.keyEnd], d.rows[y.keyStart:y.keyEnd])
	}
	slices.SortFunc(d.spans, func(x, y span) int {
		if order := compare(x, y); order != 0 {
			return order
		}
		return x.start - y.start
	})
	d.spans = slices.CompactFunc(d.spans, func(x, y span) bool { return compare(x, y) == 0 })
	d.count = len(d.spans)
}

func (d *tableDraft) appendTo(all Rows) Rows {
	if len(d.spans) == 0 {
		return append(all, d.rows...)
	}
	for _, s := range d.spans {
		all = append(all, d.rows[s.start:s.end]...)
	}
	return all
}
