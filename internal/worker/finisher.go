package worker

import (
	"context"
	"errors"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// finisher ends a run.
type finisher struct {
	db      *database
	run     ledger.Run
	log     logrus.FieldLogger
	stopper *stopper
	meter   *meter
	budget  *budget
	remover *remover
	judge   *judge
	shadow  *shadow
}

// finish only pauses the run on an error that the operator can mend: the night's
// calls have been spent, and in swap mode nothing is live yet.
func (f *finisher) finish(ctx context.Context) error {
	err := f.takeLastSteps(ctx)
	if errors.Is(err, errAskingAgain) {
		return nil
	}
	_, disbelieved := errors.AsType[*disbelievedError](err)
	if err == nil || disbelieved || errors.Is(err, store.ErrAltered) || f.stopper.stopIfFatal(err) || ctx.Err() != nil {
		return err
	}
	return pauseFor(cause.Mendable, "it could not finish: %v", err)
}

// takeLastSteps can be repeated after a crash. Closing is guarded by the run's status, so it happens once.
func (f *finisher) takeLastSteps(ctx context.Context) (err error) {
	run, unwritten := f.run, true
	if run.Swaps() {
		if unwritten, err = f.shadow.isLoading(ctx); err != nil {
			return err
		}
	}
	if !run.UsesKeptRows() && unwritten {
		if err := f.carryOutVerdict(ctx); err != nil {
			return err
		}
	}
	if run.Swaps() {
		if err := f.shadow.switchIn(ctx); err != nil {
			return err
		}
	}
	return f.closeRun(ctx, ledger.Succeeded, cause.Notice{})
}

func (f *finisher) carryOutVerdict(ctx context.Context) (err error) {
	var departures *guard.Departures
	if f.run.Writes {
		if departures, err = f.remover.makeSure(ctx); err != nil {
			return err
		}
	}
	holdsGone, err := f.judge.giveVerdict(ctx, departures)
	if err == nil {
		err = f.judge.writeFree(ctx, f.run.ID)
	}
	switch {
	case err != nil || departures == nil:
		return err
	case departures.Suspicion() == "":
		return f.remover.removeAll(ctx)
	case holdsGone:
		return nil
	}
	return &disbelievedError{departures.Suspicion()}
}

// closeRun turns Succeeded into Partial if the run leaves hotels out of step.
func (f *finisher) closeRun(ctx context.Context, status ledger.Status, why cause.Notice) error {
	if err := f.db.fenced(ctx, func(tx pg.Tx) error { return ledger.Prune(ctx, tx, f.run) }); err != nil && ctx.Err() == nil {
		f.log.WithError(err).Warn("could not prune old runs")
	}
	f.budget.report(ctx, true)
	f.db.saveUsage(ctx, f.meter.sample())
	var closed bool
	err := f.db.transact(ctx, func(tx pg.Tx) error {
		if running, err := ledger.HoldRunning(ctx, tx, f.run.ID); err != nil || !running {
			return err
		}
		// A listing can fail while its head start is being written.
		if status == ledger.Failed {
			if err := ledger.EvictRun(ctx, tx, f.run.ID); err != nil {
				return err
			}
		}
		if err := ledger.SettleWaiting(ctx, tx, f.run, status == ledger.Succeeded); err != nil {
			return err
		}
		outOfStep, err := ledger.CorrectCounts(ctx, tx, f.run)
		if err != nil {
			return err
		}
		final := status
		if status == ledger.Succeeded && outOfStep > 0 {
			final = ledger.Partial
		}
		if closed, err = ledger.CloseRun(ctx, tx, f.run, final, why); err != nil {
			return err
		}
		return CancelJobs(ctx, tx, f.run.ID)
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
