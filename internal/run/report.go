package run

import (
	"context"

	"hotelsync/internal/ledger"
)

// Outcome returns a run's report, and its findings if it is a verify run. It waits out an outage.
func (e *Engine) Outcome(ctx context.Context, id int64) (report Report, findings []Finding, err error) {
	err = e.retry.Do(ctx, func() (err error) {
		if report, err = e.Report(ctx, id); err == nil && report.Kind == Verify {
			findings, err = e.Findings(ctx, id)
		}
		return err
	})
	return report, findings, err
}

// Findings returns a verify run's examples, at most 20 of each kind.
func (e *Engine) Findings(ctx context.Context, runID int64) ([]Finding, error) {
	return ledger.Findings(ctx, e.db.Conn, runID)
}

// ChangesOf streams the changes of a run. With id 0 that is the last one to write.
func (e *Engine) ChangesOf(ctx context.Context, id int64, use func(Change) error) error {
	return ledger.ChangesOf(ctx, e.db.Conn, id, use)
}

// ChangesAfter streams the changes of all runs after the given one, the oldest first.
func (e *Engine) ChangesAfter(ctx context.Context, id int64, use func(Change) error) error {
	latest, err := ledger.ChangesAfter(ctx, e.db.Conn, id, use)
	if err == nil && id > latest {
		e.config.Log.Warnf("there is no run %d yet: the latest is %d", id, latest)
	}
	return err
}
