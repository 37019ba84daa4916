// Package store keeps the nine tables equal to the records that it is given.
// It compares first, and writes only the (hotel, table) pairs that differ.
package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hotelsync/internal/pg"
)

// Mode says how a batch reaches the tables.
type Mode string

// The write modes.
const (
	PerTable Mode = "table"  // a transaction for each table
	Atomic   Mode = "atomic" // one transaction for all nine
	Swap     Mode = "swap"   // one transaction, into the shadow tables that Switch makes live
)

// Options configure a Store.
type Options struct {
	Mode Mode
	// RunID is what changes are recorded under.
	RunID int64
	// Fence, if set, runs first in every transaction that writes. Its error
	// ends the write and is blamed on no hotel.
	Fence func(context.Context, pgx.Tx) error
	// Retries and RetryWait apply to failures that no row explains.
	Retries   int
	RetryWait time.Duration
	// AllSuspect says that most hotels may be bad, as in a replay. A table that
	// seems to refuse everything is then still tried with each of them.
	AllSuspect bool
}

// Store writes for one run. It is safe for concurrent use on batches that
// share no hotel.
type Store struct {
	db      pg.DB
	options Options
}

// New returns a store for a schema that has been migrated.
func New(pool *pgxpool.Pool, schema string, options Options) *Store {
	return &Store{pg.NewDB(pool, schema), options}
}

// fenceError keeps a fence's refusal from being taken for a table's.
type fenceError struct{ error }

func (e fenceError) Unwrap() error { return e.error }

func (s *Store) fenced(ctx context.Context, step func(pg.Tx) error) error {
	return s.db.Tx(ctx, func(tx pg.Tx) error {
		if s.options.Fence != nil {
			if err := s.options.Fence(ctx, tx.Raw); err != nil {
				return fenceError{err}
			}
		}
		return step(tx)
	})
}
