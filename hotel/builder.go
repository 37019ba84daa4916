package hotel

import "hotelsync/internal/model"

// ErrNoName is returned for a hotel without a name, which cannot be stored.
var ErrNoName = model.ErrNoName

// Builder makes records by the rules for data. It keeps its buffers from one
// hotel to the next, and is not safe for concurrent use.
type Builder struct {
	builder model.Builder
	started bool
}

// Reset starts the record of another hotel.
func (b *Builder) Reset(id string) {
	b.builder.Reset(model.Standard(), id)
	b.started = true
}

// inner makes the zero Builder that of a hotel with an empty id.
func (b *Builder) inner() *model.Builder {
	if !b.started {
		b.Reset("")
	}
	return &b.builder
}

// Add adds a row from the supplier's values, one for each of t.Inputs(), as
// text: a JSON string's content, or a number or boolean as it was written.
// Empty means absent. The values are copied. Where a hotel has one row in the
// table, the first one added wins.
func (b *Builder) Add(t Table, values [][]byte) {
	if t != Summaries {
		b.inner().Add(t.inModel(), values)
	}
}

// Unreadable notes a value that is no text, number or boolean, such as an object.
func (b *Builder) Unreadable(t Table, column string, value []byte) {
	b.inner().Unreadable(t.inModel(), column, value)
}

// Record finishes the hotel and works out its aggregates. Unknown names the
// tables that a failed optional call would have fed.
func (b *Builder) Record(unknown Tables) (*Record, error) {
	built, err := b.inner().Record(model.Set(unknown))
	if err != nil {
		return nil, err
	}
	record := &Record{ID: built.ID, Unknown: Tables(built.Unknown), Dropped: built.Dropped}
	built.CopyKnown(record.Rows[:])
	return record, nil
}
