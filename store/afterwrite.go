package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// awaitTurn lets one call of the function run at a time, until its transaction ends. Batches share rows
// such as cities, so calls side by side would deadlock or add a row twice. The wait is for hotelsync's
// own work, and has no timeout.
const awaitTurn = `SELECT set_config('lock_timeout', '0', true), pg_advisory_xact_lock(hashtext('hotelsync after_write'), hashtext($1))`

// restoreJoins takes back most of forceIndexScans, as the user's queries may join tables that have no index for it.
const restoreJoins = `SET LOCAL lock_timeout = '5s';
	SET LOCAL enable_hashjoin TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT; SET LOCAL enable_bitmapscan TO DEFAULT`

// NewAfterWrite makes a batch that only gives the hotels to the model's function. It needs no Compare.
func NewAfterWrite(m *model.Model, ids []string) *Batch {
	return NewRevision(m, ids, func(item *Item) model.Set {
		item.OwesCall = true
		return 0
	})
}

// afterWriteError is an error from the model's after_write function.
type afterWriteError struct {
	function string
	err      error
}

func (e *afterWriteError) Error() string { return "after_write " + e.function + ": " + e.err.Error() }
func (e *afterWriteError) Unwrap() error { return e.err }

// cause leaves out a message that may hold a hotel's values, so that failures can be grouped.
func (e *afterWriteError) cause() string {
	cause := causeOf(e.err)
	if refusal, ok := errors.AsType[*pgconn.PgError](e.err); ok && refusal.Code == notNullViolation {
		cause = refusal.Message // a mapping cannot mend it, as causeOf would advise
	}
	return "after_write " + e.function + ": " + cause
}

// callAfterWrite gives the items' ids to the model's function, if it has one.
func (s *Store) callAfterWrite(ctx context.Context, tx pg.Tx, items []*Item) error {
	function := s.model.AfterWrite
	if function == nil {
		return nil
	}
	name := pg.Ident(cmp.Or(function.Schema, tx.Schema)) + "." + pg.Ident(function.Name)
	if err := tx.Exec(ctx, awaitTurn, name); err != nil {
		return err
	}
	if err := tx.Exec(ctx, restoreJoins); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `SELECT `+name+`($1::text[])`, ids(items)); err != nil {
		return &afterWriteError{s.model.Spec.AfterWrite, err}
	}
	return nil
}
