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
	return e.retry.Do(ctx, func() error { return e.config.checkTables(ctx, e.db.Conn, ledger.Run{Kind: Full}) })
}

// checkTables refuses a run for what in the database affects a run of its kind.
func (c Config) checkTables(ctx context.Context, conn pg.Conn, r ledger.Run) error {
	use := fit.Sync
	switch {
	case !r.Writes():
		use = fit.Read
	case r.Kind == Remove:
		use = fit.Remove
	case c.Mode == store.Swap:
		use = fit.Swap
	}
	err := fit.Check(ctx, conn, model.Standard(), use)
	if unfit, ok := errors.AsType[*fit.Error](err); ok {
		return &ConflictError{r.ID, unfit.Error()}
	}
	return err
}
