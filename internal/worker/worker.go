// Package worker is one process's work on one run, under one lease.
//
// River hands it the run's tasks (jobs.go). The planner cuts the ids into
// partitions, the feeder puts a partition's hotels into the pipeline, and the fetcher
// gets them from the source. On the bulk route the passer does those three. Then the writer compares, writes and settles them, and the
// finisher ends the run. Beside these, the heartbeat keeps the lease, the dispatcher
// sees to it that every open task has a job, and the watchdog stops a run that hangs.
package worker

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/pipeline"
	"hotelsync/store"
)

// spareConnections serve the heartbeat, the dispatcher, River and the tasks.
const spareConnections = 6

// Worker is run once.
type Worker struct {
	lease      *lease
	stopper    *stopper
	budget     *budget
	source     Source
	meter      *meter
	heartbeat  *heartbeat
	watchdog   *watchdog
	dispatcher *dispatcher
	feeder     *feeder
	pipeline   *pipeline.Pipeline[group, fetched]
}

// New puts a worker together. When ctx ends, it stops fetching and writes what it has
// fetched. Control is the process's own pool, which outlasts the worker's. The caller must call Run.
func New(ctx context.Context, config Config, control pg.DB, run ledger.Run) (_ *Worker, err error) {
	w := &Worker{}
	if w.lease, err = newLease(ctx, config, control, run); err != nil {
		return nil, err
	}
	zone, _ := time.LoadLocation(run.Limits.Zone) // the command that started the run has checked it
	w.budget = &budget{lease: w.lease, zone: cmp.Or(zone, time.UTC), open: map[*allowance]bool{}}
	if w.source, err = newSource(config, w.lease, w.budget); err != nil {
		w.lease.db.Pool.Close()
		return nil, err
	}
	w.stopper = newStopper(ctx, config, w.lease)
	if err := w.assemble(config); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *Worker) assemble(config Config) (err error) {
	lease, stopper, source := w.lease, w.stopper, w.source
	options := store.Options{
		Model: lease.model, Mode: lease.run.WriteMode, RunID: lease.run.ID, KeepsHistory: lease.run.Limits.History != nil && *lease.run.Limits.History > 0,
		Retries: config.Supplier.Retries, RetryWait: config.Supplier.RetryWait, AllSuspect: lease.run.Kind == ledger.Replay, MaxStoredBytes: store.MaxStoredBytes,
		Fence: func(ctx context.Context, tx pgx.Tx) error {
			w.meter.transactions.Add(1)
			return lease.fence(ctx, tx)
		},
	}
	if options.Mode == store.Swap && !lease.run.Swaps() {
		options.Mode = store.Atomic
	}
	tables := store.New(lease.db.Pool, lease.db.Schema, options)
	apply := (&syncer{lease: lease, tables: tables, emptying: &emptyingGuard{lease: lease}, changes: &changeGuard{lease: lease}}).apply
	if lease.run.Kind == ledger.Undo {
		apply = (&undoer{lease: lease, options: options}).apply
	}
	dispatchNow := newSignal()

	w.meter = newMeter(source, func() bool { return w.Queued() >= config.QueueSize*9/10 })
	w.heartbeat = &heartbeat{lease: lease, budget: w.budget, stopper: stopper, source: source, meter: w.meter, timing: config.Timing}
	tuner := &tuner{config: config, budget: w.budget, lease: lease, source: source, meter: w.meter}
	w.feeder = newFeeder(lease, stopper, w.meter, tuner)
	settler := &settler{lease: lease, meter: w.meter, feeder: w.feeder}
	writer := &writer{lease: lease, stopper: stopper, meter: w.meter, tuner: tuner, apply: apply, settler: settler, observe: config.ObserveBatch}
	fetcher := &fetcher{lease: lease, budget: w.budget, stopper: stopper, source: source, meter: w.meter, feeder: w.feeder, writer: writer}
	shadow := &shadow{lease: lease, tables: tables}
	remover := &remover{lease: lease, budget: w.budget, source: source, meter: w.meter, tables: tables}
	finisher := &finisher{lease: lease, budget: w.budget, stopper: stopper, meter: w.meter, remover: remover, shadow: shadow}
	dictionaries := &dictionaries{lease: lease, source: source, meter: w.meter}
	passer := &passer{profile: config.Profile, lease: lease, source: source, meter: w.meter, feeder: w.feeder, tuner: tuner}
	planner := &planner{profile: config.Profile, lease: lease, source: source, dictionaries: dictionaries, meter: w.meter, tuner: tuner, shadow: shadow, timing: config.Timing, dispatchNow: dispatchNow}
	jobs := &jobs{
		lease: lease, stopper: stopper, meter: w.meter, budget: w.budget, dictionaries: dictionaries, planner: planner, passer: passer, feeder: w.feeder, finisher: finisher,
		retryWait: config.Supplier.RetryWait, gaveUp: config.PartitionFailed, dispatchNow: dispatchNow,
	}
	w.watchdog = &watchdog{lease: lease, stopper: stopper, meter: w.meter, jobs: jobs, timing: config.Timing}
	if w.dispatcher, err = newDispatcher(lease, stopper, w.meter, jobs, config.Timing, dispatchNow); err != nil {
		return err
	}
	w.pipeline, err = pipeline.New(pipeline.Config[group, fetched]{
		Producers: tuner.fetchers, Produce: fetcher.fetch, ProduceFailed: fetcher.fetchFailed,
		QueueSize: config.QueueSize, BatchSize: func(int) int { return tuner.batchSize() }, BatchAge: batchAge,
		Consumers: config.writers(), Consume: writer.write, ConsumeFailed: settler.abandon,
	})
	return err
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
	beating, stopBeating := context.WithCancel(w.stopper.writing)
	defer stopBeating()
	background.Go(func() { w.heartbeat.run(beating) })
	background.Go(func() { w.watchdog.run(beating) })

	if err := w.dispatcher.startRiver(fetching); err != nil {
		w.stopper.stopIfFatal(err)
		return w.stopper.result(err)
	}
	background.Go(func() { w.dispatcher.run(fetching) })
	w.pipeline.Run(fetching, w.feeder.groups)
	w.dispatcher.awaitRiver()
	return w.stopper.result(nil)
}

// Queued returns the number of hotels in the bounded channel.
func (w *Worker) Queued() int { return w.pipeline.Queued() }

func (w *Worker) close() {
	w.stopper.abort(nil)
	w.source.Close()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(w.stopper.writing), 2*time.Second)
	defer cancel()
	w.budget.report(ctx, true)
	w.lease.leave(ctx, w.meter.sample())
}
