package run

import (
	"context"
	"errors"

	"hotelsync/internal/fit"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// CheckTables says what in the database would have a full sync refused.
func (e *Engine) CheckTables(ctx context.Context) error {
	return e.retry.Do(ctx, func() error {
		c, err := e.config.forSchema(ctx, e.db.Conn)
		if err != nil {
			return err
		}
		_, err = c.checkTables(ctx, e.db.Conn, ledger.Run{Kind: Full})
		return err
	})
}

// checkTables refuses a run for what in the database affects a run of its kind, or returns its model.
func (c Config) checkTables(ctx context.Context, conn pg.Conn, r ledger.Run) (*model.Model, error) {
	use := fit.Sync
	switch {
	case !r.Writes():
		use = fit.Read
	case r.Kind == Remove:
		use = fit.Remove
	case c.Mode == store.Swap && r.Kind != Undo:
		use = fit.Swap
	}
	spec, err := c.spec(ctx, conn, r.Kind)
	if err != nil {
		return nil, err
	}
	m, err := fit.BindFor(ctx, conn, spec, use)
	if err == nil && r.Writes() {
		err = fit.CheckOwner(ctx, conn, m)
	}
	if err == nil && c.Profile != nil && r.Kind.CallsSupplier() {
		_, err = c.Profile.BoundTo(m)
	}
	if unfit, ok := errors.AsType[*fit.Error](err); ok {
		return nil, &ConflictError{r.ID, unfit.Error()}
	}
	return m, err
}

// claimTables is checkTables for a run that is about to work. One that writes makes the schema its tables' owner.
func (s *steering) claimTables(ctx context.Context, r ledger.Run) (*model.Model, error) {
	m, err := s.config.checkTables(ctx, s.tx.Conn, r)
	if err != nil || !r.Writes() {
		return m, err
	}
	err = fit.Claim(ctx, s.tx, m.Spec, false)
	if unfit, ok := errors.AsType[*fit.Error](err); ok {
		return nil, &ConflictError{r.ID, unfit.Error()}
	}
	return m, err
}
