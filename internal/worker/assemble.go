package worker

import (
	"context"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/semaphore"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/policy"
	"hotelsync/pipeline"
	"hotelsync/store"
	"hotelsync/upstream"
)

// assemble makes the worker's parts, and gives each those that it needs. Client is nil for a run without a supplier.
func (w *Worker) assemble(config Config, run ledger.Run, client *upstream.Client) (err error) {
	db, m, log, timing := w.lease.db, config.Model, config.Log, config.Timing
	source, options := sourceOf(run, client, config.Profile), w.storeOptions(config, run)
	tables := store.New(db.Pool, db.Schema, options)
	tuner := &tuner{db: db, run: run, log: log, config: config, budget: w.budget, caller: w.caller, meter: w.meter, idsPerFetch: 100}
	if client != nil {
		tuner.idsPerFetch, tuner.callsPerHotel = config.Profile.GroupSize(), config.Profile.CallsPerHotel()
	}
	if client != nil && options.Audit != nil {
		client.Recall = (&recaller{db: db, log: log, model: m, tables: tables}).recall
	}

	w.feeder = &feeder{
		db: db, run: run, stopper: w.stopper, meter: w.meter, tuner: tuner,
		groups: make(chan group), window: semaphore.NewWeighted(int64(timing.Window)), backlog: newBacklog(config.inFlight(backlogBytes)),
	}
	settler := &settler{db: db, run: run, log: log, meter: w.meter, feeder: w.feeder}
	writer := &writer{log: log, stopper: w.stopper, meter: w.meter, tuner: tuner, settler: settler, observe: config.ObserveBatch}
	releaser := &releaser{db: db, run: run, options: options, models: map[string]*model.Model{}}
	switch run.Source {
	case policy.History:
		writer.apply = (&undoer{db: db, run: run, options: options}).apply
	case policy.HeldRows:
		writer.apply = releaser.apply
	case policy.StoredRows:
		writer.apply = (&afterWriter{db: db, model: m, tables: tables}).apply
	default:
		writer.apply = (&syncer{db: db, run: run, model: m, tables: tables, lookout: &lookout{db: db, run: run, model: m, tables: tables}}).apply
	}
	fetcher := &fetcher{
		log: log, budget: w.budget, stopper: w.stopper, source: source, caller: w.caller, callsPerHotel: tuner.callsPerHotel,
		meter: w.meter, feeder: w.feeder, writer: writer, goneIfUnlisted: client != nil && run.Route == policy.ByID && config.Profile.GoneIfUnlisted(),
	}
	w.feeder.pipeline, err = pipeline.New(pipeline.Config[group, fetched]{
		Producers: tuner.fetchers, Produce: fetcher.fetch, ProduceFailed: fetcher.fetchFailed,
		QueueSize: config.QueueSize, BatchSize: func(int) int { return tuner.batchSize() }, BatchAge: batchAge,
		Consumers: config.writers(), Consume: writer.write, ConsumeFailed: settler.abandon,
	})
	if err != nil {
		return err
	}

	dispatchNow, late := newSignal(), &lateFailures{db: db, run: run, log: log}
	shadow := &shadow{db: db, run: run, log: log, tables: tables, late: late}
	w.audit = func(ctx context.Context) error {
		return db.retry.Do(ctx, func() error { return tables.Audit(ctx, config.writers()) })
	}
	judge := &judge{db: db, run: run, model: m, log: log, releaser: releaser, audit: w.audit, writers: config.writers()}
	dictionaries := &dictionaries{db: db, run: run, client: client, meter: w.meter}
	jobs := &jobs{
		db: db, run: run, log: log, stopper: w.stopper, meter: w.meter, budget: w.budget, dictionaries: dictionaries, feeder: w.feeder,
		audit: w.audit, retryWait: config.Supplier.RetryWait, gaveUp: config.PartitionFailed, dispatchNow: dispatchNow,
	}
	jobs.planner = &planner{
		db: db, run: run, model: m, log: log, profile: config.Profile, lister: client, bulk: client,
		dictionaries: dictionaries, meter: w.meter, tuner: tuner, shadow: shadow, judge: judge, timing: timing, dispatchNow: dispatchNow,
	}
	jobs.bulkReader = &bulkReader{db: db, run: run, model: m, log: log, profile: config.Profile, source: client, meter: w.meter, feeder: w.feeder, tuner: tuner}
	jobs.finisher = &finisher{
		db: db, run: run, log: log, budget: w.budget, stopper: w.stopper, meter: w.meter, shadow: shadow, judge: judge,
		remover: &remover{db: db, run: run, model: m, log: log, budget: w.budget, source: source, callsPerHotel: tuner.callsPerHotel, meter: w.meter, tables: tables, late: late},
	}

	w.heartbeat = &heartbeat{db: db, budget: w.budget, stopper: w.stopper, caller: w.caller, meter: w.meter, timing: timing}
	w.watchdog = &watchdog{db: db, run: run, log: log, stopper: w.stopper, meter: w.meter, jobs: jobs, timing: timing}
	w.dispatcher = &dispatcher{db: db, run: run, log: log, stopper: w.stopper, meter: w.meter, jobs: jobs, timing: timing, now: dispatchNow}
	w.dispatcher.river, err = newRiverClient(w.stopper.fetching, db, run, log, jobs, timing)
	return err
}

func (w *Worker) storeOptions(config Config, run ledger.Run) store.Options {
	options := store.Options{
		Model: config.Model, Mode: run.WriteMode, RunID: run.ID, KeepsHistory: run.Limits.History != nil && *run.Limits.History > 0,
		Retries: config.Supplier.Retries, RetryWait: config.Supplier.RetryWait, AllSuspect: run.Hotels == policy.Failing, MaxStoredBytes: config.shareOf(store.MaxStoredBytes),
		Fence: func(ctx context.Context, tx pgx.Tx) error {
			w.meter.transactions.Add(1)
			return w.lease.db.fence(ctx, tx)
		},
	}
	// An audit scans every table, which pays only if every hotel is compared. A switch rewrites all rows.
	if run.IsNight && run.RefreshNights <= 1 && !run.Swaps() {
		options.Audit = &store.Audit{}
	}
	if options.Mode == store.Swap && !run.Swaps() {
		options.Mode = store.Atomic
	}
	return options
}
