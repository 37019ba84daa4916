// Package worker is one process's work on one run, under one lease.
//
// River hands it the run's tasks (jobs.go). The planner cuts the ids into partitions, the feeder puts
// a partition's hotels into the pipeline, and the fetcher gets them from the source. On the bulk route
// the bulk reader does those three. Then the writer has the syncer or the undoer apply each batch, and
// settles it, and the finisher ends the run. Beside these, the heartbeat keeps the lease, the dispatcher
// sees to it that every open task has a job, and the watchdog stops a run that hangs.
package worker

import (
	"cmp"
	"context"
	"sync"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/upstream"
)

// Worker is run once.
type Worker struct {
	lease      *lease
	stopper    *stopper
	budget     *budget
	caller     caller
	meter      *meter
	heartbeat  *heartbeat
	watchdog   *watchdog
	dispatcher *dispatcher
	feeder     *feeder
	// audit does its work once. Whatever compares rows calls it first.
	audit func(context.Context) error
}

// New puts a worker together. When ctx ends, it stops fetching and writes what it has
// fetched. Control is the process's own pool, which outlasts the worker's. The caller must call Run.
func New(ctx context.Context, config Config, control pg.DB, run ledger.Run) (*Worker, error) {
	if run.Route == policy.Bulk {
		config = config.forPasses()
	}
	db, err := connect(ctx, config, control.Schema)
	if err != nil {
		return nil, err
	}
	zone, _ := time.LoadLocation(run.Limits.Zone) // the command that started the run has checked it
	w := &Worker{
		lease:  &lease{runID: run.ID, db: db, control: control, log: config.Log},
		budget: &budget{db: db, run: run, log: config.Log, control: control, zone: cmp.Or(zone, time.UTC), open: map[*allowance]bool{}},
		caller: noCalls{},
	}
	var client *upstream.Client
	if run.NeedsProfile() {
		if client, err = newClient(config, run, control, w.budget); err != nil {
			db.close()
			return nil, err
		}
		w.caller = client
	}
	w.stopper = newStopper(ctx, config, db, run)
	w.meter = newMeter(w.caller, func() bool { return w.Queued() >= config.QueueSize*9/10 })
	if err := w.assemble(config, run, client); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

// Run works until the run stops, the lease is lost or the process is told to stop. All of those return nil.
func (w *Worker) Run() error {
	defer w.close()
	fetching := w.stopper.fetching
	if err := w.lease.join(fetching); err != nil {
		return ignoreStop(err)
	}
	var background sync.WaitGroup
	defer background.Wait()
	inBackground := func(work func()) {
		background.Go(func() {
			defer w.stopper.pauseOnPanic()
			work()
		})
	}
	beating, stopBeating := context.WithCancel(w.stopper.writing)
	defer stopBeating()
	inBackground(func() { w.heartbeat.loop(beating) })
	inBackground(func() { w.watchdog.loop(beating) })
	auditing, stopAuditing := context.WithCancel(fetching)
	defer stopAuditing()
	inBackground(func() { _ = w.audit(auditing) }) // beside the plan; the first task that needs it reports an error

	if err := w.dispatcher.startRiver(fetching); err != nil {
		w.stopper.stopIfFatal(err)
		return w.stopper.result(err)
	}
	inBackground(func() { w.dispatcher.loop(fetching) })
	w.feeder.pipeline.Run(fetching, w.feeder.groups)
	w.dispatcher.awaitRiver()
	return w.stopper.result(nil)
}

// Queued returns the number of hotels in the bounded channel.
func (w *Worker) Queued() int { return w.feeder.pipeline.Queued() }

func (w *Worker) close() {
	w.stopper.abort(nil)
	w.caller.Close()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(w.stopper.writing), 2*time.Second)
	defer cancel()
	w.budget.report(ctx, true)
	w.lease.leave(ctx, w.meter.sample())
}
