package worker

import (
	"context"
	"errors"
	"fmt"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// finisher ends a run.
type finisher struct {
	lease   *lease
	stopper *stopper
	meter   *meter
	budget  *budget
	remover *remover
	shadow  *shadow
}

// finish only pauses the run on an error that the operator can mend: the night's
// calls have been spent, and in swap mode nothing is live yet.
func (f *finisher) finish(ctx context.Context) error {
	err := f.takeLastSteps(ctx)
	_, refused := errors.AsType[*refusedError](err)
	if err == nil || refused || errors.Is(err, store.ErrAltered) || f.stopper.stopIfFatal(err) || ctx.Err() != nil {
		return err
	}
	return &pauseError{fmt.Sprintf("it could not finish: %v. Once that is mended, the same command finishes it", err)}
}

// takeLastSteps can be repeated after a crash. Closing is guarded by the run's status, so it happens once.
func (f *finisher) takeLastSteps(ctx context.Context) (err error) {
	run, unwritten := f.lease.run, true
	if run.Swaps() {
		if unwritten, err = f.shadow.isLoading(ctx); err != nil {
			return err
		}
	}
	if run.Writes() && run.Kind != ledger.Undo && unwritten {
		if done, err := f.remover.removeGone(ctx); !done {
			return err
		}
	}
	if run.Swaps() {
		if err := f.shadow.switchIn(ctx); err != nil {
			return err
		}
	}
	return f.closeRun(ctx, ledger.Succeeded, "")
}

// closeRun turns Succeeded into Partial if the run leaves hotels out of step.
func (f *finisher) closeRun(ctx context.Context, status ledger.Status, message string) error {
	l := f.lease
	if err := l.fenced(ctx, func(tx pg.Tx) error { return ledger.Prune(ctx, tx, l.run) }); err != nil && ctx.Err() == nil {
		l.log.WithError(err).Warn("could not prune old runs")
	}
	f.budget.report(ctx, true)
	l.saveUsage(ctx, f.meter.sample())
	var closed bool
	err := l.transact(ctx, func(tx pg.Tx) error {
		if running, err := ledger.HoldRunning(ctx, tx, l.run.ID); err != nil || !running {
			return err
		}
		// A listing can fail while its head start is being written.
		if status == ledger.Failed {
			if err := ledger.EvictRun(ctx, tx, l.run.ID); err != nil {
				return err
			}
		}
		outOfStep, err := ledger.CorrectCounts(ctx, tx, l.run)
		if err != nil {
			return err
		}
		final := status
		if status == ledger.Succeeded && outOfStep > 0 {
			final = ledger.Partial
		}
		if closed, err = ledger.CloseRun(ctx, tx, l.run, final, message); err != nil {
			return err
		}
		return CancelJobs(ctx, tx, l.run.ID)
	})
	if err != nil {
		return err
	}
	defer f.stopper.abort(errRunStopped)
	if closed {
		f.stopper.stopped(ctx)
	}
	return nil
}
