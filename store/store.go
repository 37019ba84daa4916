// Package store keeps the nine tables equal to the records that it is given.
// It compares first, and writes only the (hotel, table) pairs that differ.
// But for the migrations, it is a face over the code that does so for any model.
package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/tables"
)

// Mode says how a batch reaches the tables.
type Mode = tables.Mode

// The write modes.
const (
	PerTable = tables.PerTable // a transaction for each table
	Atomic   = tables.Atomic   // one transaction for all nine
	Swap     = tables.Swap     // one transaction, into the shadow tables that Switch makes live
)

// Options configure a Store.
type Options struct {
	Mode Mode
	// RunID is what changes are recorded under.
	RunID int64
	// Fence, if set, runs first in every transaction that writes. Its error
	// ends the write, and no hotel gets a Failure for it.
	Fence func(context.Context, pgx.Tx) error
	// Retries and RetryWait apply to errors other than a bad value, a lock or an outage.
	Retries   int
	RetryWait time.Duration
	// AllSuspect says that most hotels may be bad, as in a replay. Every hotel
	// is then tried, even if a sample suggests that a table refuses them all.
	AllSuspect bool
}

// Store writes for one run. It is safe for concurrent use on batches that
// share no hotel.
type Store struct{ tables *tables.Store }

// New returns a store for a schema that has been migrated.
func New(pool *pgxpool.Pool, schema string, o Options) *Store {
	return &Store{tables.New(pg.NewDB(pool, schema), model.Standard(), tables.Options{
		Mode: o.Mode, RunID: o.RunID, Fence: o.Fence, Retries: o.Retries, RetryWait: o.RetryWait, AllSuspect: o.AllSuspect,
	})}
}

// Compare reads the batch's stored rows and notes in each item the tables that
// differ from its record. It writes nothing. A table that cannot be read becomes a
// Failure of every item; an error means that the database is unavailable.
func (s *Store) Compare(ctx context.Context, batch *Batch) error {
	return batch.through(func(inner *tables.Batch) error { return s.tables.Compare(ctx, inner) })
}

// Write stores what Compare found to differ. A hotel that the database refuses
// gets a Failure and keeps its old rows. An error is no hotel's fault: the
// database is unavailable, a table is locked, or the fence has refused.
func (s *Store) Write(ctx context.Context, batch *Batch) error {
	return batch.through(func(inner *tables.Batch) error { return s.tables.Write(ctx, inner) })
}

// Difference is one value on which the database and the supplier disagree. It has the
// fields Table, Key, Column, Stored and Supplied. Column is empty when the whole row is on one side only.
type Difference = tables.Difference

// Differences explains what Compare found for an item, with at most limit
// values for each table. It reads only the item, and its error is always nil.
func (s *Store) Differences(_ context.Context, item *Item, limit int) (all []Difference, _ error) {
	for t := range model.Standard().Each(item.inner.Differs & model.Set(item.Differs)) {
		all = append(all, item.inner.Changes[t.Index].Differences(t, limit)...)
	}
	return all, nil
}
