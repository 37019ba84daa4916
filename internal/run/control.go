package run

import (
	"context"
	"errors"
	"fmt"

	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
)

// Cancel ends an unfinished run, and returns its id. With id 0 that is the
// running one, or else the latest that is paused. What was written stays.
func (e *Engine) Cancel(ctx context.Context, id int64) (cancelled int64, err error) {
	err = e.steer(ctx, func(s *steering) error {
		cancelled = id
		if id == 0 {
			unfinished, err := ledger.UnfinishedRuns(ctx, s.tx.Conn)
			if err != nil {
				return err
			}
			if len(unfinished) == 0 {
				return ledger.ErrNoRun
			}
			cancelled = unfinished[0].ID
		}
		// Its workers are stopped first, so that the run cannot switch or end behind our back.
		if err := ledger.EvictRun(ctx, s.tx, cancelled); err != nil {
			return err
		}
		r, err := ledger.RunByID(ctx, s.tx.Conn, cancelled)
		if err != nil {
			return err
		}
		if r.Status != ledger.Running && r.Status != ledger.Paused {
			return conflict(r, "run %d has already ended (%s)", r.ID, r.Status)
		}
		switched, err := ledger.HasSwitched(ctx, s.tx, r)
		if err != nil {
			return err
		}
		if switched {
			return &ConflictError{r.ID, fmt.Sprintf("run %d has already switched its tables in; let it end", r.ID), ", or finish it with hotelsync sync"}
		}
		return s.cancel(ctx, r, "cancelled by hand")
	})
	return cancelled, err
}

// Resume sets a paused run going again, with fresh budgets.
func (e *Engine) Resume(ctx context.Context, id int64, permits guard.Permits) error {
	return e.steer(ctx, func(s *steering) error {
		r, err := ledger.RunByID(ctx, s.tx.Conn, id)
		if err != nil {
			return err
		}
		switch active, err := ledger.RunningRun(ctx, s.tx.Conn); {
		case err == nil && r.Status == ledger.Paused:
			return inTheWay(active)
		case err != nil && !errors.Is(err, ledger.ErrNoRun):
			return err
		}
		if err := whyNotResume(e.config, r); err != nil {
			return err
		}
		return s.resume(ctx, r, permits)
	})
}
