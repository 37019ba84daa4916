package worker

import (
	"context"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/ledger"
)

// watchdog is the safeguard against hangs that nothing else foresees: a run either
// makes progress, or says what it waits for and pauses at the patience. A worker with
// a task answers for itself. One without answers for the run while nobody else has one.
type watchdog struct {
	db      *database
	run     ledger.Run
	log     logrus.FieldLogger
	stopper *stopper
	meter   *meter
	jobs    *jobs
	timing  Timing
}

var waitsFor = map[ledger.Bottleneck]string{
	ledger.Quota: "the quota", ledger.Supplier: "the supplier", ledger.Database: "the database", "": "a worker to take its next task",
}

func (w *watchdog) loop(ctx context.Context) {
	// Wait one more lease, so that a more specific timeout is reported first.
	grace := w.timing.Lease
	var steps int64
	var warnedAt time.Time
	for movedAt, never := time.Now(), newSignal(); never.wait(ctx, w.timing.Lease/5); {
		usage := w.meter.sample()
		if now := usage.Requests + w.meter.transactions.Load(); now != steps || (w.jobs.idle() && w.othersAreAtWork(ctx)) {
			steps, movedAt = now, time.Now()
		}
		still := time.Since(movedAt) - w.meter.timeBetweenCalls()
		if still > w.db.retry.Patience+grace {
			w.stopper.pause(pauseFor(cause.NoProgress, "it made no progress for more than %s (HOTELSYNC_PATIENCE), waiting for %s",
				w.db.retry.Patience, waitsFor[usage.Bottleneck]))
			w.stopper.abort(errRunStopped)
		} else if still > grace && time.Since(warnedAt) > time.Minute {
			warnedAt = time.Now()
			w.log.Warnf("no progress for %s: waiting for %s", time.Since(movedAt).Round(time.Second), waitsFor[usage.Bottleneck])
		}
	}
}

func (w *watchdog) othersAreAtWork(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, w.timing.beatTimeout())
	defer cancel()
	atWork, err := ledger.OthersHoldTasks(ctx, w.db.Conn, w.run.ID, w.db.leaseID, w.timing.Lease)
	return atWork && err == nil
}
