package hotel

import (
	"errors"
	"fmt"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
)

// ErrNoName is returned for a hotel without a name, which cannot be stored.
var ErrNoName = errors.New("the hotel has no name")

const maxDroppedLength = 80

// Builder makes records by the rules for data. It keeps its buffers from one
// hotel to the next, and is not safe for concurrent use.
type Builder struct {
	model     *model.Model
	id        []byte
	drafts    []draft
	reviews   reviews
	languages []Language
	dropped   []Drop
	lacks     *model.Column // what cost the hotel its row in the main table
	advice    string        // on lacks
	fields    [][]byte
	scratch   []byte
	sorter    model.Sorter
}

// draft is a table's rows in the order in which they were added.
type draft struct {
	rows  model.Rows
	count int
}

func (d *draft) add(fields [][]byte) {
	d.rows = d.rows.Append(fields...)
	d.count++
}

// Reset starts the record of another hotel.
func (b *Builder) Reset(m *model.Model, id string) {
	b.model, b.id = m, append(b.id[:0], id...)
	b.drafts = slices.Grow(b.drafts[:0], len(m.Tables))[:len(m.Tables)]
	for i := range b.drafts {
		b.drafts[i] = draft{rows: b.drafts[i].rows[:0]}
	}
	b.reviews, b.languages, b.dropped, b.lacks, b.advice = reviews{}, nil, nil, nil, ""
}

// Add adds a row from the supplier's values, one for each of t.Inputs, as text: a JSON
// string's content, or a number or boolean as it was written, or JSON for a type that
// takes that. Empty means absent, except for EmptyText. The values are copied. Where a hotel has one row in the
// table, the first one added wins, and so does the first of a repeated key.
func (b *Builder) Add(t *model.Table, values [][]byte) { b.add(t, b.Count(t)+1, values, false) }

// AddTranslated is Add for a builder that Translate will read. The row needs
// no value but its key, and in a numbered table it gets the given number.
func (b *Builder) AddTranslated(t *model.Table, number int, values [][]byte) {
	b.add(t, number, values, true)
}

// SharedKey returns a text that is equal for values, as Add takes them, of the same row in any
// language. It is made from the SharedIdentity of a numbered table, and from the key of any other.
func (b *Builder) SharedKey(t *model.Table, values [][]byte) string {
	key := make(model.Rows, 0, 256)
	b.scratch = b.scratch[:0]
	for i := range t.Inputs {
		if t.Positioned && slices.Contains(t.SharedIdentity, i+1) || !t.Positioned && i < t.KeyColumns {
			field, _ := t.Inputs[i].Encode(values[i], &b.scratch)
			if len(field) == 0 {
				field = nil
			}
			key = key.AppendField(field)
		}
	}
	return string(key)
}

// Count returns how many rows the table has taken so far.
func (b *Builder) Count(t *model.Table) int { return b.drafts[t.Index].count }

// LastRepeatsKey reports whether the row added last has the key of an earlier one, and so will not be kept.
func (b *Builder) LastRepeatsKey(t *model.Table) bool {
	if t.Positioned || b.Count(t) < 2 {
		return false
	}
	return t.LastRepeatsKey(b.drafts[t.Index].rows)
}

func (b *Builder) add(t *model.Table, number int, values [][]byte, needsOnlyKey bool) {
	d := &b.drafts[t.Index]
	if !t.Many() && d.count > 0 {
		return
	}
	// The row is written after the draft's rows, and becomes one of them once it is whole.
	fields := 1 + len(t.Inputs)
	if t.Positioned {
		fields++
	}
	rows := d.rows.StartRow(fields).AppendField(b.id)
	b.scratch = b.scratch[:0]
	keyInputs := t.KeyColumns
	if t.Positioned {
		position, ok := t.Columns[0].Type.EncodeCount(number, &b.scratch)
		if !ok {
			b.drop(t, t.Columns[0].Name, nil, "row skipped: too many rows")
			return
		}
		rows, keyInputs = rows.AppendField(position), keyInputs-1
	}
	for i := range t.Inputs {
		column := &t.Inputs[i]
		isTranslation := needsOnlyKey && i >= keyInputs
		value := values[i]
		if isTranslation && len(value) == 0 {
			value = nil // an empty text that stands in for a value is no translation
		}
		field, problem := column.Encode(value, &b.scratch)
		if field == nil && column.Required && !isTranslation {
			advice := b.model.AdviceOnMissing(t, column, values[i])
			b.drop(t, column.Name, values[i], MissingValue+advice)
			if t == b.model.Main {
				b.lacks, b.advice = column, advice
			}
			return
		}
		if problem != "" {
			b.drop(t, column.Name, values[i], string(problem))
		}
		rows = rows.AppendField(field)
	}
	if t.Derived {
		b.fields, _ = rows[len(d.rows):].Next(b.fields)
		b.addReviews(b.fields[1], b.fields[2], b.fields[3], values[1])
		rows = rows[:len(d.rows)]
	} else {
		d.count++
	}
	d.rows = rows
}

// Unreadable notes a value that is no text, number or boolean, such as an object.
func (b *Builder) Unreadable(t *model.Table, column string, value []byte) {
	b.drop(t, column, value, string(coltype.Unreadable))
}

// Drop notes a value that the mapping left out.
func (b *Builder) Drop(t *model.Table, column string, value []byte, reason string) {
	b.drop(t, column, value, reason)
}

func (b *Builder) drop(t *model.Table, column string, value []byte, reason string) {
	shown := coltype.CleanText(value[:min(len(value), maxDroppedLength)])
	b.dropped = append(b.dropped, Drop{Table: t.Name, Column: column, Value: string(shown), Reason: reason})
}

// Record finishes the hotel. Unknown names the tables that a failed optional call would have fed.
func (b *Builder) Record(unknown model.Set) (*Record, error) {
	m := b.model
	for _, t := range m.Tables {
		d := &b.drafts[t.Index]
		switch {
		case t.Parent != nil && b.drafts[t.Parent.Index].count == 0 && unknown.Has(t.Parent):
			d.rows, d.count, unknown = d.rows[:0], 0, unknown|t.Set()
		case t.Parent != nil && b.drafts[t.Parent.Index].count == 0:
			d.rows, d.count = d.rows[:0], 0
		case t.Many() || t.Derived || d.count > 0 || (unknown.Has(t) && t != m.Main):
		case !t.RequiresValues():
			b.Add(t, make([][]byte, len(t.Inputs))) // a hotel has its one row, even with no value
		}
	}
	if err := b.checkStorable(); err != nil {
		return nil, err
	}
	record := b.collect(unknown)
	if m.HasStandard() {
		b.addAggregates(record)
	}
	return record, nil
}

func (b *Builder) checkStorable() error {
	main := b.model.Main
	for _, t := range b.model.Tables {
		if t.Parent == nil && t.HotelID.Type.SQL != "text" && !t.Holds(string(b.id)) {
			return fmt.Errorf("the id does not fit %s.%s, of type %s", t, t.HotelID.Name, t.HotelID.Type.SQL)
		}
	}
	switch {
	case b.drafts[main.Index].count > 0:
		return nil
	case b.lacks == nil && b.model.HasStandard(), b.lacks != nil && b.lacks.Name == "name":
		if b.advice != "" {
			return fmt.Errorf("%w%s", ErrNoName, b.advice)
		}
		return ErrNoName
	case b.lacks == nil:
		return fmt.Errorf("the hotel has no row for %s", main)
	}
	return fmt.Errorf("the hotel has no usable %s for %s%s", b.lacks.Name, main, b.advice)
}

// aggregateBytes is room for a summary and a rating, beside the name and the cover's URL.
const aggregateBytes = 400

// collect copies the drafts into one block of memory, in key order and without repeated keys.
func (b *Builder) collect(unknown model.Set) *Record {
	size := aggregateBytes
	for _, d := range b.drafts {
		size += len(d.rows)
	}
	record := &Record{ID: string(b.id), Rows: make([]model.Rows, len(b.drafts)), Unknown: unknown, Languages: b.languages}
	all := make(model.Rows, 0, size)
	for _, t := range b.model.Tables {
		d, start := &b.drafts[t.Index], len(all)
		if t.Positioned || d.count < 2 {
			all = append(all, d.rows...)
		} else {
			all, d.count = b.sorter.AppendDistinct(all, d.rows, t.KeyColumns)
			b.dropRepeats(t, d.rows)
		}
		record.Rows[t.Index] = all[start:len(all):len(all)]
	}
	if record.Dropped = b.dropped; b.model.HasStandard() {
		record.Rows[model.Summaries] = all[len(all):] // the spare room
	}
	return record
}

// dropRepeats notes the rows that the sorter has just left out. Translations only mirror the repeats of their table.
func (b *Builder) dropRepeats(t *model.Table, rows model.Rows) {
	if t.Translates != nil {
		return
	}
	for row := range b.sorter.Repeats(rows) {
		b.fields, _ = row.Next(b.fields)
		b.drop(t, t.Columns[t.KeyColumns-1].Name, []byte(t.KeyText(b.fields)), RepeatedKey)
	}
}
