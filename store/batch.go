package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/hotel"
	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Batch is a set of hotels on their way through Compare and Write. After an
// error from either, the same batch can go through both again.
type Batch struct {
	Items []*Item
	// Committing, if set, runs in each transaction that writes some of the items, once their rows are written.
	Committing func(context.Context, pg.Tx, []*Item) error

	whole     bool      // each hotel is written in one transaction, whatever the mode
	writeLock int64     // held by each of its transactions, once there has been one
	locked    model.Set // tables that a lock kept from being read or written
	lockErr   error
	hasStaged bool // an unfinished swap run has staged some hotels
}

// Item is one hotel of a batch, and after Compare its part of the diff.
type Item struct {
	Record *hotel.Record
	// Revise, if set, says in the record's place what becomes of the stored rows.
	Revise func(t *model.Table, stored model.Rows) model.Change
	// Removes says that the change is the hotel's removal.
	Removes bool
	// OwesCall has Write give the hotel to after_write even if none of its rows differ.
	OwesCall bool
	// Memo, if set, is kept with the record's Source for Recall.
	Memo []byte
	// Changed stays true once any Compare has found the hotel to differ. A write
	// may commit and still return an error, and the next Compare finds equal rows.
	Changed bool
	// Written holds the tables that Write has committed.
	Written model.Set
	// Overruled names the columns that a trigger left otherwise than Write gave them.
	Overruled []string
	Diff

	addedBySwitch bool
	sealing
}

// Diff is what the latest Compare found of a hotel. Its slices go by the tables' Index.
type Diff struct {
	Stored []model.Rows
	// Differs holds the tables whose rows are to change, and Changes says how.
	Differs model.Set
	Changes []model.Change
	// WasStored says that the main table had the hotel, and not as a removed one.
	WasStored bool
	// Added says that it was not, and is to be.
	Added bool
	// Failures are the tables that could not be read or written.
	Failures []Failure
}

// Failure is one table's refusal of one hotel.
type Failure struct {
	Table    *model.Table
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

// NewRevision makes a batch whose items have a Revise for the tables given with their ids.
func NewRevision(m *model.Model, ids []string, describe func(*Item) (tables model.Set)) *Batch {
	batch, none := &Batch{whole: true}, make([]model.Rows, len(m.Tables))
	for _, id := range ids {
		item := &Item{Record: &hotel.Record{ID: id, Rows: none}}
		item.Record.Omitted = m.All() &^ describe(item)
		batch.Items = append(batch.Items, item)
	}
	return batch
}

// NewRemoval makes the batch that removes hotels: their rows are deleted, or get their tables' on_remove values.
func NewRemoval(m *model.Model, ids []string) *Batch {
	return NewRevision(m, ids, func(item *Item) model.Set {
		item.Removes = true
		item.Revise = func(t *model.Table, stored model.Rows) model.Change {
			return model.Change{Old: stored, New: t.AfterRemoval(stored)}
		}
		return m.All()
	})
}

// Locked returns the lock timeout or deadlock that left part of the batch
// undone, or nil. The other tables were not held up by it.
func (b *Batch) Locked() error { return b.lockErr }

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
	call, byFunction := errors.AsType[*afterWriteError](err)
	if byFunction {
		failure.Cause = call.cause()
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Detail != "" {
		failure.Detail += ". " + refusal.Detail
	}
	if drop, ok := errors.AsType[*referredError](err); ok {
		failure.Cause += drop.advice
		failure.Detail += drop.advice
	}
	if pg.Code(err) == notNullViolation && !byFunction {
		failure.Detail = causeOf(err) + ": " + failure.Detail
	}
	for _, item := range items {
		item.Failures = append(item.Failures, failure)
	}
}

const notNullViolation, foreignKeyViolation, restrictViolation = "23502", "23503", "23001"

// referredError is a delete that a foreign key stood against, with the way out.
type referredError struct {
	error
	advice string
}

func (e *referredError) Unwrap() error { return e.error }

// adviseOnDelete names the key of the model that would have kept t's rows, if that is what err calls for.
func adviseOnDelete(t *model.Table, err error) error {
	isReferred := pg.Code(err) == foreignKeyViolation || pg.Code(err) == restrictViolation
	if isReferred && t.Many() && t.OnDrop == nil && t.Translates == nil {
		return &referredError{err, "; to keep a row that the supplier drops, give the table on_drop"}
	}
	return err
}

// causeOf describes err without the row's values, so that failures can be grouped by cause.
func causeOf(err error) string {
	if harm, ok := errors.AsType[*dbschema.HarmError](err); ok {
		return harm.Error()
	}
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok:
		return err.Error()
	case refusal.Code == "54000":
		return "a value is too large for an index"
	case refusal.Code == notNullViolation && refusal.ColumnName != "":
		return "column " + refusal.ColumnName + ` is NOT NULL and the hotel has no value for it; for an empty text in its place, map it as [PATH, {value: ""}]`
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

// LeaveOut takes items out of the batch for good.
func (b *Batch) LeaveOut(leaves func(*Item) bool) { b.Items = slices.DeleteFunc(b.Items, leaves) }
