package run

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
)

// GoAhead is Resume, and also takes a run that the removal guard has failed, if the permits lift that guard.
// Such a run has ended, so a targeted run asks again for just the hotels that it found gone, and removes
// those that still are. It returns the run that is now running.
func (e *Engine) GoAhead(ctx context.Context, id int64, permits ledger.Permits) (running int64, err error) {
	r, err := ledger.RunByID(ctx, e.DB.Conn, id)
	if err != nil {
		return 0, err
	}
	if r.Status != ledger.Failed || r.StoppedBy != ledger.RemovalGuard || !permits.AllowRemovals {
		return id, e.Resume(ctx, id, permits)
	}
	if r.File != "" {
		return 0, conflict(r, "run %d read the file %s; only the command that started it can go ahead", id, r.File)
	}
	gone, err := ledger.GoneHotels(ctx, e.DB.Conn, id)
	if err != nil {
		return 0, err
	}
	request := Request{Kind: policy.Targeted, IDs: gone, AllowRemovals: true, AllowChanges: permits.AllowChanges, Exclusive: true}
	started, err := e.start(ctx, request, func(s *steering) error {
		switch newest, err := ledger.NewestRun(ctx, s.tx.Conn); {
		case err != nil:
			return err
		case newest.ID != id:
			return conflict(r, "run %d has begun since run %d failed; start a new run that allows removals", newest.ID, id)
		case len(gone) == 0:
			return conflict(r, "run %d found no hotel gone, so there is nothing to remove", id)
		}
		return nil
	})
	return started.RunID, err
}
