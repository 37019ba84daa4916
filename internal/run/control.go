package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// ConflictError means that the state of a run stands in the way of a request.
type ConflictError struct {
	RunID   int64
	message string
}

func (e *ConflictError) Error() string { return e.message }

func clash(r runRow) error {
	return &ConflictError{r.ID, fmt.Sprintf("run %d (%s) is in the way; wait for it to end (hotelsync status shows its progress) or end it with hotelsync cancel", r.ID, r.Kind)}
}

// steering is a transaction that changes which run is active. There is one at a time.
type steering struct {
	pg.Tx
	engine  *Engine
	stopped []int64 // runs to tell of once the transaction has committed
}

const steeringLock = "steering"

func (e *Engine) steer(ctx context.Context, step func(*steering) error) error {
	var c steering
	err := e.patiently(ctx, e.config.Log, func() error {
		return e.db.Tx(ctx, func(tx pg.Tx) error {
			c = steering{Tx: tx, engine: e}
			if err := tx.Lock(ctx, steeringLock); err != nil {
				return err
			}
			return step(&c)
		})
	})
	if err == nil {
		for _, id := range c.stopped {
			e.announce(ctx, Event{Type: RunStopped}, id)
		}
	}
	return err
}

func (c *steering) cancel(ctx context.Context, r runRow, why string) error {
	if _, err := evict(ctx, c.Tx, `run_id = $1`, r.ID); err != nil {
		return err
	}
	closed, err := closeRun(ctx, c.Tx, r, Cancelled, why)
	if closed {
		c.stopped = append(c.stopped, r.ID)
	}
	return err
}

// Cancel ends an unfinished run, and returns its id. With id 0 that is the
// running one, or else the latest that is paused. What was written stays.
func (e *Engine) Cancel(ctx context.Context, id int64) (cancelled int64, err error) {
	err = e.steer(ctx, func(c *steering) error {
		r, err := loadRun(ctx, c.Conn, `id = $1 OR ($1 = 0 AND `+isUnfinished+`)`, id)
		if err != nil {
			return err
		}
		cancelled = r.ID
		// Its workers are stopped first, so that the run cannot switch or end behind our back.
		if _, err := evict(ctx, c.Tx, `run_id = $1`, r.ID); err != nil {
			return err
		}
		if r, err = loadRun(ctx, c.Conn, `id = $1`, r.ID); err != nil {
			return err
		}
		if r.Status != Running && r.Status != Paused {
			return &ConflictError{r.ID, fmt.Sprintf("run %d has already ended (%s)", r.ID, r.Status)}
		}
		if switched, err := hasSwitched(ctx, c.Tx, r); err != nil || switched {
			return errors.Join(err, &ConflictError{r.ID, fmt.Sprintf("run %d has already switched its tables in; let it end, or finish it with hotelsync sync", r.ID)})
		}
		return c.cancel(ctx, r, "cancelled by hand")
	})
	return cancelled, err
}

func hasSwitched(ctx context.Context, tx pg.Tx, r runRow) (bool, error) {
	if !r.swaps() {
		return false, nil
	}
	var finishing bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.tasks WHERE run_id = $1 AND number = $2)`, r.ID, finishTask).Scan(&finishing)
	if err != nil || !finishing {
		return false, err
	}
	state, err := store.Shadow(ctx, tx.Raw, tx.Schema)
	return err == nil && state != store.Loading, err
}

// Resume sets a paused run going again, with fresh budgets.
func (e *Engine) Resume(ctx context.Context, id int64, allowRemovals bool) error {
	return e.steer(ctx, func(c *steering) error {
		r, err := loadRun(ctx, c.Conn, `id = $1`, id)
		switch {
		case err != nil:
			return err
		case r.Status != Paused:
			return &ConflictError{id, fmt.Sprintf("run %d is not paused (%s)", id, r.Status)}
		case e.expired(r):
			return &ConflictError{id, fmt.Sprintf("run %d is older than HOTELSYNC_MAX_RUN_AGE; start a new one", id)}
		}
		if err := e.mismatch(r); err != nil {
			return &ConflictError{id, err.Error()}
		}
		if outdated, err := c.outdated(ctx, r); err != nil || outdated {
			return errors.Join(err, &ConflictError{id, fmt.Sprintf("another run has written since run %d paused; start a new %s", id, r.Kind)})
		}
		if active, err := loadRun(ctx, c.Conn, isRunning); err == nil {
			return clash(active)
		} else if !errors.Is(err, ErrNoRun) {
			return err
		}
		return c.resume(ctx, r, allowRemovals)
	})
}

func (c *steering) resume(ctx context.Context, r runRow, allowRemovals bool) error {
	if _, err := evict(ctx, c.Tx, `true`); err != nil {
		return err
	}
	if r.swaps() { // a constraint may be what paused it
		if err := store.RelaxShadow(ctx, c.Raw, c.Schema); err != nil {
			return err
		}
	}
	if err := c.doubt(ctx, r, allowRemovals); err != nil {
		return err
	}
	err := c.Exec(ctx, `
		WITH fresh AS (UPDATE {sync}.tasks SET setbacks = 0, not_before = now() WHERE run_id = $1 AND setbacks > 0)
		UPDATE {sync}.runs SET status = 'running', message = '', stopped_at = NULL,
			failures_forgiven = (SELECT sum(unreachable + rejected) FROM {sync}.tasks WHERE run_id = $1)
		WHERE id = $1`, r.ID)
	if err != nil {
		return err
	}
	return c.adopt(ctx, r, allowRemovals)
}

// adopt gives a run the rate, the limits and the permission of the command that takes it up.
func (c *steering) adopt(ctx context.Context, r runRow, allowRemovals bool) error {
	if rate := c.engine.config.Rate; rate != r.Rate {
		c.engine.log(r.ID).Warnf("the run's rate changes from %g to this command's HOTELSYNC_RATE of %g, for all workers", r.Rate, rate)
	}
	return c.Exec(ctx, `
		UPDATE {sync}.runs SET rate = $2, limits = $3, allow_removals = allow_removals OR $4, attended_at = now() WHERE id = $1`,
		r.ID, c.engine.config.Rate, c.engine.config.limits(), allowRemovals)
}

// attended reports whether a process is at work on the run. A recent heartbeat
// does not prove it, as the process may just have been killed; the next one does.
func (e *Engine) attended(ctx context.Context, r runRow) (bool, error) {
	for first := r.Pulse; r.Alive && r.Status == Running; {
		if r.Pulse.After(*first) {
			return true, nil
		}
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return false, err
		}
		var err error
		if r, err = loadRun(ctx, e.db.Conn, `id = $1`, r.ID); err != nil {
			return false, err
		}
	}
	return false, nil
}
