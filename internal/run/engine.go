// Package run starts, joins, resumes, cancels and reports the runs of one schema.
// The work on a run is package worker's. One process and many take the same path.
package run

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/worker"
)

// Engine is a process's handle on a schema's runs.
type Engine struct {
	ledger.Reader
	config Config
	db     pg.DB
	retry  pg.Retrier
	worker atomic.Pointer[worker.Worker] // the work in hand, if any
}

const controlConnections = 4

// Open connects to the database. A wrong address or password fails here, at once.
func Open(ctx context.Context, config Config) (*Engine, error) {
	config.Timing = config.Timing.WithDefaults(config.QueueSize)
	pool, err := pg.ConnectWatched(ctx, config.DatabaseURL, "hotelsync", controlConnections, config.Timing.Watch(config.Log))
	if err != nil {
		return nil, err
	}
	db := pg.NewDB(pool, config.Schema)
	e := &Engine{Reader: ledger.NewReader(db.Conn, config.Timing.Lease), config: config, db: db, retry: pg.NewRetrier(config.Supplier.Patience, config.Log)}
	if err = pool.Ping(ctx); pg.Busy(err) {
		err = e.retry.Do(ctx, func() error { return pool.Ping(ctx) })
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot reach the database; check HOTELSYNC_DATABASE_URL: %w", err)
	}
	return e, nil
}

// Close ends the connections.
func (e *Engine) Close() { e.db.Pool.Close() }

// Ping checks that the database answers and takes writes.
func (e *Engine) Ping(ctx context.Context) error { return e.db.Writable(ctx) }

// Failures returns the schema's compensation table.
func (e *Engine) Failures() compensation.Table { return ledger.Failures(e.db.Conn) }

// Queued returns the number of hotels in this process's bounded channel.
func (e *Engine) Queued() int {
	if w := e.worker.Load(); w != nil {
		return w.Queued()
	}
	return 0
}

func (e *Engine) log(runID int64) logrus.FieldLogger { return e.config.Log.WithField("run_id", runID) }
