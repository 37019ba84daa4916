package tables

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/fit"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Batch is a set of hotels on their way through Compare and Write. After an
// error from either, the same batch can go through both again.
type Batch struct {
	Items []*Item

	removal   bool
	compares  int       // calls of Compare so far
	locked    model.Set // tables that a lock kept from being read or written
	lockErr   error
	hasStaged bool // an unfinished swap run has rows in the shadow tables
}

// Item is one hotel of a batch, and after Compare its part of the diff.
type Item struct {
	Record *model.Record
	// Differs holds the tables whose rows are to change, and Changes says how, by the tables' Index.
	Differs model.Set
	Changes []Change
	// Changed stays true once any Compare has found the hotel to differ. A write
	// may commit and still return an error, and the next Compare finds equal rows.
	Changed bool
	// WasStored says that the main table had the hotel, and not as a removed one.
	WasStored bool
	// Added says that it was not, and is to be.
	Added bool
	// Written holds the tables that Write has committed.
	Written model.Set
	// Stored counts the rows that Compare found in each table.
	Stored []int
	// Failures are the tables that could not be read or written.
	Failures []Failure

	addedBySwitch bool
}

// Change is the rows that a hotel had in a table, and those that it is to have, both in
// key order. They may share memory with each other and the record, so none may be modified.
type Change struct{ Was, Will model.Rows }

// Failure is one table's refusal of one hotel.
type Failure struct {
	Table    *model.Table
	Cause    string // the same for every hotel that fails in this way
	Detail   string
	Attempts int
}

// NewBatch makes a batch of records with distinct ids.
func NewBatch(records []*model.Record) *Batch {
	items := make([]Item, len(records))
	batch := &Batch{Items: make([]*Item, len(records))}
	for i, record := range records {
		items[i].Record = record
		batch.Items[i] = &items[i]
	}
	return batch
}

// NewRemoval makes the batch that removes hotels: their rows are deleted, or get their tables' on_remove values.
func NewRemoval(m *model.Model, ids []string) *Batch {
	records, none := make([]*model.Record, len(ids)), make([]model.Rows, len(m.Tables))
	for i, id := range ids {
		records[i] = &model.Record{ID: id, Rows: none}
	}
	batch := NewBatch(records)
	batch.removal = true
	return batch
}

// IsRemoval reports whether the batch removes its hotels.
func (b *Batch) IsRemoval() bool { return b.removal }

// Locked returns the lock timeout or deadlock that left part of the batch
// undone, or nil. The other tables were not held up by it.
func (b *Batch) Locked() error { return b.lockErr }

// Compared returns the tables that no lock kept Compare from reading.
func (b *Batch) Compared() model.Set { return ^b.locked }

func (b *Batch) markLocked(tables model.Set, err error) {
	b.locked |= tables
	b.lockErr = err
}

func (item *Item) failedTables() (tables model.Set) {
	for _, failure := range item.Failures {
		tables |= failure.Table.Set()
	}
	return tables
}

// tableError says which table a statement failed on.
type tableError struct {
	table *model.Table
	err   error
}

func (e *tableError) Error() string { return e.table.String() + ": " + e.err.Error() }
func (e *tableError) Unwrap() error { return e.err }

// addFailures gives each item a Failure for err. An error from the commit, such as
// a deferred constraint's, names no table and is recorded under the given one.
func addFailures(items []*Item, table *model.Table, err error, attempts int) {
	failure := Failure{Table: table, Detail: err.Error(), Attempts: attempts}
	if at, ok := errors.AsType[*tableError](err); ok {
		failure.Table, failure.Detail = at.table, at.err.Error()
		err = at.err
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

func ids(items []*Item) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = item.Record.ID
	}
	return all
}

func compareID(item *Item, id string) int { return strings.Compare(item.Record.ID, id) }

func inKeyOrder(items []*Item) []*Item {
	return slices.SortedFunc(slices.Values(items), func(a, b *Item) int { return compareID(a, b.Record.ID) })
}

func filter(items []*Item, keep func(*Item) bool) (kept []*Item) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
