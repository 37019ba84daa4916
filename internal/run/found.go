package run

import (
	"context"

	"hotelsync/internal/ledger"
)

// FoundBy returns all the hotels that a verify run found out of step. It never returns none, which a Request would take for all.
func (e *Engine) FoundBy(ctx context.Context, runID int64) ([]string, error) {
	r, err := ledger.RunByID(ctx, e.DB.Conn, runID)
	if err != nil {
		return nil, err
	}
	if !r.Reports {
		return nil, conflict(r, "run %d (%s) is no verification, so it found nothing", r.ID, r.Kind)
	}
	ids, err := ledger.OutOfStep(ctx, e.DB.Conn, r.ID)
	if err == nil && len(ids) == 0 {
		err = conflict(r, "run %d has no hotels on record as missing, different or extra; verify again", r.ID)
	}
	return ids, err
}
