// Package run starts, joins, resumes and cancels the runs of one schema.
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
	"hotelsync/internal/report"
	"hotelsync/internal/share"
	"hotelsync/internal/worker"
)

// Engine is a process's handle on a schema's runs.
type Engine struct {
	DB       pg.DB
	Schema   Schema
	Reports  report.Reader
	Failures compensation.Table

	config Config
	retry  pg.Retrier
	watch  pg.Watch
	worker atomic.Pointer[worker.Worker] // the work in hand, if any
}

// Open connects to the database. A wrong address or password fails here, at once.
func Open(ctx context.Context, config Config) (*Engine, error) {
	config.Timing = config.Timing.WithDefaults(config.QueueSize)
	connections := share.ConnectionsOf(config.Suppliers)
	watch := config.Timing.Watch(config.Log, connections.Checks)
	pool, err := pg.ConnectWatched(ctx, config.DatabaseURL, "hotelsync", connections.Control, watch)
	if err != nil {
		return nil, err
	}
	db := pg.NewDB(pool, config.Schema)
	retry := pg.NewRetrier(config.Supplier.Patience, config.Log)
	e := &Engine{DB: db, Schema: Schema{config, db, retry}, Failures: ledger.Failures(db.Conn), config: config, retry: retry, watch: watch}
	e.Reports = report.Reader{
		Conn: db.Conn, Lease: config.Timing.Lease, Calling: config.calling(), RefreshNights: config.RefreshNights,
		WhyNotResume: func(r ledger.Run) error {
			if config.Profile == nil { // a process that only reads need not have the run's settings
				r.Profile, r.WriteMode = "", config.Mode
			}
			return whyNotResume(config, r)
		},
	}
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
func (e *Engine) Close() { e.DB.Pool.Close() }

// Outcome returns a run's report, and the examples that it found. It waits out an outage.
func (e *Engine) Outcome(ctx context.Context, id int64) (run report.Run, findings []ledger.Finding, err error) {
	err = e.retry.Do(ctx, func() (err error) {
		if run, err = e.Reports.Run(ctx, id); err == nil && run.Verify != nil {
			findings, err = e.Reports.Findings(ctx, id)
		}
		return err
	})
	return run, findings, err
}

// Queued returns the number of hotels in this process's bounded channel.
func (e *Engine) Queued() int {
	if w := e.worker.Load(); w != nil {
		return w.Queued()
	}
	return 0
}

func (e *Engine) log(runID int64) logrus.FieldLogger { return e.config.Log.WithField("run_id", runID) }
