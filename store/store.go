// Package store keeps a model's tables equal to the records that it is given.
// It compares first, and writes only the (hotel, table) pairs that differ.
package store

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hotelsync/internal/history"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store/migrations"
)

// Mode says how a batch reaches the tables.
type Mode string

// The write modes.
const (
	PerTable Mode = "table"  // a transaction for each table, or family of tables
	Atomic   Mode = "atomic" // one transaction for all tables
	Swap     Mode = "swap"   // one transaction, into the shadow tables that Switch makes live
)

// Options configure a Store.
type Options struct {
	// Model is bound to the database. Without one, the tables are the nine.
	Model *model.Model
	Mode  Mode
	// RunID is what changes are recorded under.
	RunID int64
	// Fence, if set, runs first in every transaction that writes. Its error
	// ends the write, and no hotel gets a Failure for it.
	Fence func(context.Context, pgx.Tx) error
	// Retries and RetryWait apply to errors other than a bad value, a lock or an outage.
	Retries   int
	RetryWait time.Duration
	// KeepsHistory has the rows that a write replaces kept, for an undo.
	KeepsHistory bool
	// MaxStoredBytes, unless it is 0, bounds the stored rows that Compare holds. Its caller must then be InParts.
	MaxStoredBytes int
	// Audit, if set, lets Compare skip the rows that nobody has touched since it last saw them.
	Audit *Audit
	// TakesPartial has every mode write what is known of a hotel for which an optional call failed.
	TakesPartial bool
	// AllSuspect says that most hotels may be bad, as in a replay. Every hotel
	// is then tried, even if a sample suggests that a table refuses them all.
	AllSuspect bool
}

// Store writes for one run. It is safe for concurrent use on batches that
// share no hotel.
type Store struct {
	db      pg.DB
	model   *model.Model
	live    []*relation // by the tables' Index
	log     history.Log
	options Options
	audit   *Audit
	// outer, if set, is a transaction that holds all of the store's work.
	outer *pg.Tx
}

// New returns a store for a schema that has been migrated.
func New(pool *pgxpool.Pool, schema string, options Options) *Store {
	m := cmp.Or(options.Model, model.Standard())
	if m.AfterWrite != nil {
		options.Mode = Atomic // the function must see each hotel whole
	}
	// An audit finds a hotel's rows by the exact spelling of its id.
	if m.Where(func(t *model.Table) bool { return t.Root().HotelID.Type.IgnoresCase() }) != 0 {
		options.Audit = nil
	}
	s := &Store{db: pg.NewDB(pool, schema), model: m, log: history.NewLog(options.RunID, m, options.KeepsHistory), options: options, audit: options.Audit}
	for _, t := range m.Tables {
		r := liveRelation(t)
		r.auditor = s.audit
		s.live = append(s.live, r)
	}
	return s
}

// fenceError marks an error from Options.Fence, so that it is not recorded as a hotel's Failure.
type fenceError struct{ error }

func (e fenceError) Unwrap() error { return e.error }

func (s *Store) fencedTx(ctx context.Context, step func(pg.Tx) error) error {
	return s.transact(ctx, func(tx pg.Tx) error {
		if s.options.Fence != nil {
			if err := s.options.Fence(ctx, tx.Raw); err != nil {
				return fenceError{err}
			}
		}
		return step(tx)
	})
}

func (s *Store) transact(ctx context.Context, step func(pg.Tx) error) error {
	if s.outer == nil {
		return s.db.Tx(ctx, step)
	}
	return pgx.BeginFunc(ctx, s.outer.Raw, func(pgx.Tx) error { return step(*s.outer) }) // a savepoint
}

// Migrate brings a schema's nine tables and its bookkeeping up to date.
func Migrate(ctx context.Context, pool *pgxpool.Pool, schema string) error {
	return migrations.Apply(ctx, pg.NewDB(pool, schema), true)
}
