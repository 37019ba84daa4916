// Package run takes a run from plan to finish. A run is a set of hotel ids, cut
// into partitions that River hands to whichever processes are at work. One
// process and many take the same path.
package run

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/time/rate"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
	"hotelsync/store"
	"hotelsync/upstream"
)

// Config is what a process knows from its settings. Where a field can be
// automatic, zero makes it so.
type Config struct {
	DatabaseURL, Schema string
	// Profile may be nil in a process that calls no supplier.
	Profile *upstream.Profile
	// Supplier's Retries, RetryWait and Patience hold for the database too.
	Supplier upstream.Options
	// Rate is the ceiling of the runs that this process starts; 0 is none.
	Rate float64

	Fetchers, BatchSize, Writers int
	QueueSize                    int
	Partitions                   int
	PartitionBy                  PartitionBy
	Mode                         store.Mode

	MaxRemovePercent float64
	FailureBudget    int
	MaxRunAge        time.Duration
	Retention        time.Duration

	// Timing is for tests. Its zero value gives the real times.
	Timing Timing

	Log logrus.FieldLogger
	// Notify and ObserveBatch may be nil. They must not block.
	Notify       func(Event)
	ObserveBatch func(hotels int, took time.Duration)
}

// Timing holds the spans that tests shorten.
type Timing struct {
	// Lease is how long a worker may be silent before it is taken for dead.
	Lease time.Duration
	// Drain is how long a process that was told to stop may go on writing.
	Drain time.Duration
	// Window is the most hotels that a crash has fetched again.
	Window int
}

// Engine starts, works on and reports the runs of one schema.
type Engine struct {
	config Config
	db     pg.DB
	shift  atomic.Pointer[shift] // the work in hand, if any

	waitNotice rate.Sometimes // an outage stops many goroutines, and is worth one line
}

const controlConnections = 4

// Open connects to the database. A wrong address or password fails here, at once.
func Open(ctx context.Context, config Config) (*Engine, error) {
	config.Timing.Lease = cmp.Or(config.Timing.Lease, 10*time.Second)
	config.Timing.Drain = cmp.Or(config.Timing.Drain, drainTime)
	config.Timing.Window = cmp.Or(config.Timing.Window, max(minWindow, 2*config.QueueSize))
	pool, err := pg.Connect(ctx, config.DatabaseURL, "hotelsync", controlConnections)
	if err != nil {
		return nil, err
	}
	e := &Engine{config: config, db: pg.NewDB(pool, config.Schema), waitNotice: rate.Sometimes{Interval: 30 * time.Second}}
	if err = e.Ping(ctx); pg.Busy(err) {
		err = e.patiently(ctx, config.Log, func() error { return e.Ping(ctx) })
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot reach the database; check HOTELSYNC_DATABASE_URL: %w", err)
	}
	return e, nil
}

// Close ends the connections.
func (e *Engine) Close() { e.db.Pool.Close() }

// Migrate brings the schema up to date.
func (e *Engine) Migrate(ctx context.Context) error {
	return e.patiently(ctx, e.config.Log, func() error { return store.Migrate(ctx, e.db.Pool, e.config.Schema) })
}

// Ping checks that the database answers.
func (e *Engine) Ping(ctx context.Context) error { return e.db.Pool.Ping(ctx) }

// Failures returns the schema's compensation table.
func (e *Engine) Failures() compensation.Table { return failuresIn(e.db.Conn) }

func failuresIn(conn pg.Conn) compensation.Table { return compensation.In(conn.Querier, conn.Schema) }

// Queued returns the number of hotels in this process's bounded channel.
func (e *Engine) Queued() int {
	if s := e.shift.Load(); s != nil {
		return s.pipeline.Queued()
	}
	return 0
}

func (e *Engine) log(runID int64) logrus.FieldLogger { return e.config.Log.WithField("run_id", runID) }
