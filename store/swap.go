package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/tables"
)

// ShadowState says how far a swap run has come.
type ShadowState = tables.ShadowState

// The states, in order.
const (
	NoShadow = tables.NoShadow
	Loading  = tables.Loading  // the live tables are untouched
	Switched = tables.Switched // the shadows are live; the aggregates are still to be written
)

var (
	// ErrAltered means that the shadows no longer fit the live tables.
	ErrAltered = tables.ErrAltered
	// ErrReaders means that the switch found no gap between readers' transactions.
	ErrReaders = tables.ErrReaders
)

// Shadow returns the state of the schema's shadow tables.
func Shadow(ctx context.Context, tx pgx.Tx, schema string) (ShadowState, error) {
	return tables.Shadow(ctx, pg.Conn{Querier: tx, Schema: schema})
}

// DropShadow removes the shadow tables and whatever was staged in them.
func DropShadow(ctx context.Context, tx pgx.Tx, schema string) error {
	return tables.DropShadow(ctx, pg.Conn{Querier: tx, Schema: schema})
}

// RelaxShadow drops the shadow's constraints and indexes that the live tables have since lost.
func RelaxShadow(ctx context.Context, tx pgx.Tx, schema string) error {
	return tables.RelaxShadow(ctx, pg.Tx{Conn: pg.Conn{Querier: tx, Schema: schema}, Raw: tx}, model.Standard())
}

// Withdraw keeps hotels that have failed out of the switch, so that they keep their live rows.
func Withdraw(ctx context.Context, tx pgx.Tx, schema string, ids []string) error {
	return tables.Withdraw(ctx, pg.Conn{Querier: tx, Schema: schema}, ids)
}

// CreateShadow makes empty shadow tables. It refuses, naming the objects, if
// anything depends on the live tables that would not survive the switch.
func (s *Store) CreateShadow(ctx context.Context) error { return s.tables.CreateShadow(ctx) }

// Switch completes the shadows of the first seven tables from the live ones and
// makes them live, all in one transaction. It waits for readers for at most
// patience. Hotels whose rows clash with others' go to refused, which must
// Withdraw them. After an error Switch can be called again.
func (s *Store) Switch(ctx context.Context, patience time.Duration, refused func(*Batch) error) error {
	return s.tables.Switch(ctx, patience, func(batch *tables.Batch) error { return refused(faceOf(batch)) })
}

// WriteAggregates writes the staged summaries and ratings in place, after the
// switch. It hands each batch to done, with its failures, and at the end drops
// the remaining shadow tables.
func (s *Store) WriteAggregates(ctx context.Context, done func(*Batch) error) error {
	return s.tables.WriteLate(ctx, func(batch *tables.Batch) error { return done(faceOf(batch)) })
}
