package store

import (
	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/tables"
)

// Batch is a set of hotels on their way through Compare and Write. After an
// error from either, the same batch can go through both again.
type Batch struct {
	Items []*Item

	inner tables.Batch
}

// Item is one hotel of a batch.
type Item struct {
	Record *hotel.Record
	// Differs holds the tables whose stored rows were not the record's.
	Differs hotel.Tables
	// Changed stays true once any Compare has found the hotel to differ. A write
	// may commit and still return an error, and the next Compare finds equal rows.
	Changed bool
	// Stored counts the rows that Compare found in each table.
	Stored [hotel.TableCount]int
	// Failures are the tables that could not be read or written.
	Failures []Failure

	inner tables.Item
}

// Failure is one table's refusal of one hotel.
type Failure struct {
	Table    hotel.Table
	Cause    string // the same for every hotel that fails in this way
	Detail   string
	Attempts int
}

// NewBatch makes a batch of records with distinct ids.
func NewBatch(records []*hotel.Record) *Batch {
	batch := &Batch{Items: make([]*Item, len(records))}
	for i, record := range records {
		batch.Items[i] = &Item{Record: record}
	}
	return batch
}

// NewRemoval makes the batch that removes hotels: they lose their rows in the
// first seven tables, and their summaries become inactive.
func NewRemoval(ids []string) *Batch { return faceOf(tables.NewRemoval(model.Standard(), ids)) }

// Locked returns the lock timeout or deadlock that left part of the batch
// undone, or nil. The other tables were not held up by it.
func (b *Batch) Locked() error { return b.inner.Locked() }

func faceOf(inner *tables.Batch) *Batch {
	batch := &Batch{inner: *inner}
	for _, hidden := range inner.Items {
		item := &Item{Record: &hotel.Record{ID: hidden.Record.ID, Unknown: hotel.Tables(hidden.Record.Unknown)}, inner: *hidden}
		if hidden.Record.CopyKnown(item.Record.Rows[:]); inner.IsRemoval() {
			item.Record.Unknown |= hotel.Ratings.Set()
		}
		item.showResult()
		batch.Items = append(batch.Items, item)
	}
	return batch
}

// through hands the items, as the caller has left them, to step, and shows them its result.
func (b *Batch) through(step func(*tables.Batch) error) error {
	b.inner.Items = make([]*tables.Item, len(b.Items))
	records, rows := make([]model.Record, len(b.Items)), make([][hotel.TableCount]model.Rows, len(b.Items))
	for i, item := range b.Items {
		record := &records[i]
		record.ID, record.Rows = item.Record.ID, rows[i][:]
		if !b.inner.IsRemoval() {
			record.Unknown = model.Set(item.Record.Unknown)
			for t := range (hotel.All &^ item.Record.Unknown).Each() {
				record.Rows[t] = item.Record.Rows[t]
			}
		}
		item.inner.Record = record
		item.inner.Differs &= model.Set(item.Differs)
		b.inner.Items[i] = &item.inner
	}
	err := step(&b.inner)
	for _, item := range b.Items {
		item.showResult()
	}
	return err
}

func (item *Item) showResult() {
	item.Differs, item.Changed, item.Failures = hotel.Tables(item.inner.Differs), item.inner.Changed, nil
	copy(item.Stored[:], item.inner.Stored)
	for _, f := range item.inner.Failures {
		item.Failures = append(item.Failures, Failure{hotel.Table(f.Table.Index), f.Cause, f.Detail, f.Attempts})
	}
}
