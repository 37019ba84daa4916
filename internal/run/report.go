package run

import (
	"context"

	"hotelsync/internal/ledger"
)

// Report returns one run, or ErrNoRun.
func (e *Engine) Report(ctx context.Context, id int64) (Report, error) {
	report, err := e.Reader.Report(ctx, id)
	if err == nil {
		err = e.noteRefusal(ctx, &report)
	}
	return report, err
}

// Recent returns the latest runs, and any older ones that are unfinished, the newest first.
func (e *Engine) Recent(ctx context.Context, limit int) ([]Report, error) {
	return e.withRefusals(ctx, e.Reader.Recent, limit)
}

// RecentSyncs returns the latest full syncs, the newest first.
func (e *Engine) RecentSyncs(ctx context.Context, limit int) ([]Report, error) {
	return e.withRefusals(ctx, e.Reader.RecentSyncs, limit)
}

func (e *Engine) withRefusals(ctx context.Context, list func(context.Context, int) ([]Report, error), limit int) ([]Report, error) {
	reports, err := list(ctx, limit)
	for i := 0; i < len(reports) && err == nil; i++ {
		err = e.noteRefusal(ctx, &reports[i])
	}
	return reports, err
}

// noteRefusal is the engine's part of a report, as it depends on this process's settings.
func (e *Engine) noteRefusal(ctx context.Context, report *Report) error {
	if report.Status != Paused {
		return nil
	}
	r, err := ledger.RunByID(ctx, e.db.Conn, report.RunID)
	if err != nil || r.Status != Paused {
		return err
	}
	if e.config.Profile == nil { // a process that only reads need not have the run's settings
		r.Profile, r.WriteMode = "", e.config.Mode
	}
	if refusal := whyNotResume(e.config, r); refusal != nil {
		report.ResumeRefusal = refusal.Error()
	}
	return nil
}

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

// ChangedExamples returns a few of the hotels that a run changed or removed.
func (e *Engine) ChangedExamples(ctx context.Context, runID int64) ([]string, error) {
	return ledger.ChangedExamples(ctx, e.db.Conn, runID)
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
