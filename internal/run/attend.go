package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/internal/worker"
)

// Attend works on a run, beside any other processes, until it has ended or
// paused. When ctx ends, it writes what it has fetched and returns ErrInterrupted.
func (e *Engine) Attend(ctx context.Context, id int64) error {
	for {
		// A run that ended just as the signal came is not interrupted.
		looking, cancel := worker.Outlast(ctx, 2*time.Second)
		r, err := pg.Retry(looking, e.retry, func() (ledger.Run, error) { return ledger.RunByID(looking, e.DB.Conn, id) })
		cancel(nil)
		switch {
		case err == nil && r.Status != ledger.Running:
			return nil
		case ctx.Err() != nil:
			err = worker.ErrInterrupted
		case errors.Is(err, ledger.ErrNoRun):
			err = fmt.Errorf("run %d is no longer in the database, as after a failover to a replica that lacked it; run the command again", id)
		case err == nil:
			err = e.workOn(ctx, r)
		}
		if err != nil {
			e.announce(ctx, Event{Type: RunInterrupted, Reason: err.Error()}, id)
			return err
		}
	}
}

// Work takes part in every run that becomes active, until ctx ends. It outlasts
// outages. It returns a *MismatchError for a full sync that it must not join, and
// sits out any other such run, which someone may have started with stray settings.
func (e *Engine) Work(ctx context.Context) error {
	lease := e.config.Timing.Lease
	for {
		r, err := ledger.RunningRun(ctx, e.DB.Conn)
		// A local file is on another machine.
		if err == nil && r.Source != policy.LocalFile && e.mayJoin(ctx, r) {
			if err = e.workOn(ctx, r); err == nil {
				e.log(r.ID).Info("left the run")
			}
		}
		if _, refused := errors.AsType[*MismatchError](err); refused && r.IsNight {
			return err
		}
		if err != nil && ctx.Err() == nil && !errors.Is(err, ledger.ErrNoRun) {
			e.retry.Warn(err, "cannot work; trying again")
		}
		select {
		case <-time.After(lease / 20):
		case <-ctx.Done():
			return nil
		}
	}
}

// mayJoin revives a run that all have left only if it is not for the next sync to close, and may make calls.
func (e *Engine) mayJoin(ctx context.Context, r ledger.Run) bool {
	if r.Alive(e.config.Timing.Lease) {
		return true
	}
	return !e.config.expired(r) && (!r.KeepsHours || e.config.Profile == nil || e.config.mayCall(ctx, e.DB.Conn) == nil)
}

// workOn works on a run for the length of one lease.
func (e *Engine) workOn(ctx context.Context, r ledger.Run) error {
	c := e.config
	if err := c.mismatch(r); err != nil {
		return err
	}
	if host := c.host(); host != r.Host && r.NeedsProfile() {
		e.log(r.ID).Warnf("this process calls %s, but the run began with %s; check HOTELSYNC_UPSTREAM_URL", host, r.Host)
	}
	m, err := pg.Retry(ctx, e.retry, func() (*model.Model, error) {
		spec, err := c.runSpec(ctx, e.DB.Conn, r)
		if err != nil {
			return nil, err
		}
		return dbschema.Bind(ctx, e.DB.Conn, spec)
	})
	if err == nil && r.Writes { // the tables may have been handed over since the run began
		err = e.retry.Do(ctx, func() error { return dbschema.CheckOwner(ctx, e.DB.Conn, m) })
	}
	if err == nil && r.NeedsProfile() {
		c.Profile, err = c.Profile.BoundTo(m)
	}
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	w, err := worker.New(ctx, worker.Config{
		DatabaseURL: c.DatabaseURL, Watch: e.watch, Suppliers: c.Suppliers, Profile: c.Profile, Model: m, Supplier: c.Supplier,
		Fetchers: c.Fetchers, BatchSize: c.BatchSize, Writers: c.Writers, QueueSize: c.QueueSize, Timing: c.Timing,
		Log: e.log(r.ID), ObserveBatch: c.ObserveBatch,
		RunStopped: func(ctx context.Context) { e.announce(ctx, Event{Type: RunStopped}, r.ID) },
		PartitionFailed: func(ctx context.Context, partition int, reason string) {
			e.announce(ctx, Event{Type: PartitionFailed, Partition: partition, Reason: reason}, r.ID)
		},
	}, e.DB, r)
	if err != nil {
		return err
	}
	e.worker.Store(w)
	defer e.worker.Store(nil)
	return w.Run()
}
