package store

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/hotel"
	"hotelsync/internal/fit"
	"hotelsync/internal/pg"
)

// Batch is a set of hotels on their way through Compare and Write. After an
// error from either, the same batch can go through both again.
type Batch struct {
	Items []*Item

	removal   bool
	compares  int          // calls of Compare so far
	locked    hotel.Tables // tables that a lock kept from being read or written
	lockErr   error
	hasStaged bool // an unfinished swap run has rows in the shadow tables
}

// Item is one hotel of a batch.
type Item struct {
	Record *hotel.Record
	// Differs holds the tables whose stored rows were not the record's.
	Differs hotel.Tables
	// Was holds the rows that Compare found in each table of Differs, and is
	// empty for the others. Record.Rows holds the rows that replace them. The
	// two may share memory, so neither may be modified.
	Was [hotel.TableCount]hotel.Rows
	// Changed stays true once any Compare has found the hotel to differ. A write
	// may commit and still return an error, and the next Compare finds equal rows.
	Changed bool
	// Stored counts the rows that Compare found in each table.
	Stored [hotel.TableCount]int
	// Failures are the tables that could not be read or written.
	Failures []Failure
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
	items := make([]Item, len(records))
	batch := &Batch{Items: make([]*Item, len(records))}
	for i, record := range records {
		items[i].Record = record
		batch.Items[i] = &items[i]
	}
	return batch
}

// NewRemoval makes the batch that removes hotels: they lose their rows in the
// first seven tables, and their summaries become inactive.
func NewRemoval(ids []string) *Batch {
	records := make([]*hotel.Record, len(ids))
	for i, id := range ids {
		records[i] = &hotel.Record{ID: id, Unknown: hotel.Ratings.Set()}
	}
	batch := NewBatch(records)
	batch.removal = true
	return batch
}

// Locked returns the lock timeout or deadlock that left part of the batch
// undone, or nil. The other tables were not held up by it.
func (b *Batch) Locked() error { return b.lockErr }

func (b *Batch) markLocked(tables hotel.Tables, err error) {
	b.locked |= tables
	b.lockErr = err
}

func (item *Item) failedTables() (tables hotel.Tables) {
	for _, failure := range item.Failures {
		tables |= failure.Table.Set()
	}
	return tables
}

// tableError says which table a statement failed on.
type tableError struct {
	table hotel.Table
	err   error
}

func (e *tableError) Error() string { return e.table.String() + ": " + e.err.Error() }
func (e *tableError) Unwrap() error { return e.err }

// addFailures gives each item a Failure for err. An error from the commit, such as
// a deferred constraint's, names no table and is recorded under the first of tables.
func addFailures(items []*Item, tables hotel.Tables, err error, attempts int) {
	failure := Failure{Detail: err.Error(), Attempts: attempts}
	for failure.Table = range tables.Each() {
		break
	}
	if at, ok := errors.AsType[*tableError](err); ok {
		failure.Table = at.table
	}
	failure.Cause = fmt.Sprintf("%s: %s", failure.Table, causeOf(err))
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Detail != "" {
		failure.Detail += ". " + refusal.Detail
	}
	for _, item := range items {
		item.Failures = append(item.Failures, failure)
	}
}

// causeOf describes err without the row's values, so that failures can be grouped by cause.
func causeOf(err error) string {
	if harm, ok := errors.AsType[*fit.HarmError](err); ok {
		return harm.Error()
	}
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok:
		return err.Error()
	case refusal.Code == "54000":
		return "a value is too large for an index"
	case refusal.ConstraintName != "":
		return "constraint " + refusal.ConstraintName + " refuses the row"
	case pg.Rejected(err):
		return "the row is refused with SQLSTATE " + refusal.Code
	default:
		return refusal.Message
	}
}
