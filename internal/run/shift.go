package run

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"hotelsync/internal/pg"
	"hotelsync/pipeline"
	"hotelsync/store"
	"hotelsync/upstream"
)

// drainTime is how long a process that was told to stop may go on writing. With
// leaving and reporting, it is gone within 20 seconds.
const drainTime = 12 * time.Second

var (
	errRunStopped = errors.New("the run is no longer running")
	errLeaseLost  = errors.New("this worker's partitions were taken over")
)

// A shift is one process's stretch of work on one run, under one lease. Its
// partitions all feed one pipeline, which so stays full across their boundaries.
type shift struct {
	engine *Engine
	run    runRow
	log    logrus.FieldLogger
	lease  string
	db     pg.DB // its backends carry the lease as their application name

	store    *store.Store
	supplier *upstream.Client // nil in a Remove run
	jobs     *river.Client[pgx.Tx]
	pipeline *pipeline.Pipeline[group, fetched]
	groups   chan group
	planning sync.Mutex
	feeding  sync.Mutex          // partitions enter the pipeline one after the other
	window   *semaphore.Weighted // bounds the hotels that a crash would have fetched again

	// When fetching ends, what was fetched is still written. When writing ends, it is not.
	fetching, writing context.Context
	stop, abort       context.CancelCauseFunc
	unrecorded        atomic.Pointer[haltError] // a pause that the database could not be told of

	beatNow, dispatchNow signal
	riverStarted         atomic.Bool
	gauges
}

// work returns nil when the shift ended in good order, for whatever reason.
func (e *Engine) work(ctx context.Context, r runRow) error {
	if err := e.mismatch(r); err != nil {
		return err
	}
	s := &shift{
		engine: e, run: r, log: e.log(r.ID), lease: "hotelsync " + rand.Text(),
		groups: make(chan group), window: semaphore.NewWeighted(e.window()), beatNow: newSignal(), dispatchNow: newSignal(),
	}
	if host := e.host(); host != r.Host && r.Kind != Remove {
		s.log.Warnf("this process calls %s, but the run began with %s; check HOTELSYNC_UPSTREAM_URL", host, r.Host)
	}
	s.writing, s.abort = graced(ctx, e.config.Timing.Drain)
	defer s.abort(nil)
	s.fetching, s.stop = context.WithCancelCause(s.writing)
	defer s.stop(nil)
	defer context.AfterFunc(ctx, func() { s.stop(ErrInterrupted) })()

	pool, err := pg.Connect(ctx, e.config.DatabaseURL, s.lease, e.writers()+leaseConnections)
	if err != nil {
		return err
	}
	s.db = pg.NewDB(pool, e.config.Schema)
	defer s.leave(ctx)
	if err := s.equip(); err != nil {
		return err
	}
	if s.supplier != nil {
		defer s.supplier.Close()
	}
	if err := s.patiently(s.fetching, s.join); err != nil {
		return ignoreStop(err)
	}
	e.shift.Store(s)
	defer e.shift.Store(nil)
	return s.serve()
}

// leaseConnections serve the heartbeat, dispatching, River and the tasks.
const leaseConnections = 5

func (s *shift) equip() (err error) {
	config := s.engine.config
	mode := s.run.WriteMode
	if mode == store.Swap && !s.run.swaps() {
		mode = store.Atomic
	}
	s.store = store.New(s.db.Pool, config.Schema, store.Options{
		Mode: mode, RunID: s.run.ID, Fence: s.fence,
		Retries: config.Supplier.Retries, RetryWait: config.Supplier.RetryWait, AllSuspect: s.run.Kind == Replay,
	})
	s.pipeline, err = pipeline.New(pipeline.Config[group, fetched]{
		Producers: s.fetchers, BatchSize: s.nextBatchSize, Consumers: s.engine.writers(),
		QueueSize: config.QueueSize, BatchAge: batchAge,
		Produce: s.fetch, ProduceFailed: s.fetchFailed, Consume: s.consume, ConsumeFailed: s.consumeFailed,
	})
	if err != nil {
		return err
	}
	if s.jobs, err = s.newJobClient(pollEvery); err != nil || s.run.Kind == Remove {
		return err
	}
	options := config.Supplier
	options.Log, options.Healthy = s.log, s.healthyHotels
	if s.supplier, err = upstream.New(config.Profile, options); err == nil && s.run.Rate > 0 {
		s.supplier.SetRate(0) // until the heartbeat has been granted a share
	}
	return err
}

func (s *shift) serve() error {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	beating, stopBeating := context.WithCancel(s.writing)
	defer stopBeating()
	helpers.Go(func() { s.keepBeating(beating) })
	helpers.Go(func() { s.keepDispatching(s.fetching) })

	// The first job is queued before River starts, whose first look comes at once.
	err := s.patiently(s.fetching, func(ctx context.Context) error {
		if err := s.dispatch(ctx); err != nil {
			return err
		}
		return s.startRiver(ctx)
	})
	if err != nil {
		s.stop(err)
	} else {
		s.pipeline.Run(s.fetching, s.groups)
		// A frozen worker's transaction can hold River up; leave ends its connections.
		stopping, cancel := context.WithTimeout(context.WithoutCancel(s.writing), time.Second)
		defer cancel()
		if err := s.jobs.Stop(stopping); err != nil {
			s.log.WithError(err).Debug("River is slow to stop")
		}
		for _, turn := range []*sync.Mutex{&s.planning, &s.feeding} {
			turn.Lock() // waits for what is still in the background
			defer turn.Unlock()
		}
	}
	if halt := s.unrecorded.Load(); halt != nil {
		return halt
	}
	return ignoreStop(err)
}

// stopsShift reports an error that says only that the shift is ending.
func stopsShift(err error) bool {
	return errors.Is(err, errRunStopped) || errors.Is(err, errLeaseLost) || errors.Is(err, ErrInterrupted) || errors.Is(err, context.Canceled)
}

func ignoreStop(err error) error {
	if stopsShift(err) {
		return nil
	}
	return err
}

// absorb acts on an error that concerns the whole shift, and reports whether it was one.
func (s *shift) absorb(err error) bool {
	if halt, ok := errors.AsType[*upstream.Halt](err); ok {
		// The key or the network may be wrong on this machine alone.
		err = &haltError{reason: fmt.Sprintf("%s (seen by %s)", halt.Reason, workerName())}
	}
	if halt, ok := errors.AsType[*haltError](err); ok {
		s.pause(halt)
		return true
	}
	if errors.Is(err, errLeaseLost) {
		s.abort(errLeaseLost)
	}
	return stopsShift(err)
}

func (s *shift) pause(halt *haltError) {
	defer s.stop(errRunStopped)
	if halt.stuck {
		defer s.abort(errRunStopped)
	}
	if s.pausing.Swap(true) {
		return
	}
	var paused bool
	record := func(ctx context.Context) error {
		return s.fenced(ctx, func(tx pg.Tx) (err error) {
			paused, err = pauseRun(ctx, tx, s.run.ID, halt.reason)
			return err
		})
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.writing), 3*time.Second)
	defer cancel()
	switch err := s.patiently(ctx, record); {
	case errors.Is(err, errLeaseLost):
		s.abort(errLeaseLost)
	case err != nil:
		s.unrecorded.Store(halt)
	case paused:
		s.log.Error("run paused: " + halt.reason)
		s.engine.announce(ctx, Event{Type: RunStopped}, s.run.ID)
	}
}

func (s *shift) patiently(ctx context.Context, step func(context.Context) error) error {
	return s.engine.patiently(ctx, s.log, func() error { return step(ctx) })
}

// transact runs step in a fenced transaction, waiting out outages.
func (s *shift) transact(ctx context.Context, step func(pg.Tx) error) error {
	return s.patiently(ctx, func(ctx context.Context) error { return s.fenced(ctx, step) })
}

// signal wakes a loop early.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// wait reports false once ctx has ended.
func (s signal) wait(ctx context.Context, atMost time.Duration) bool {
	select {
	case <-s:
	case <-time.After(atMost):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
