package run

import (
	"context"
	"errors"
	"time"
)

// ErrInterrupted means that this process stopped before the run did.
var ErrInterrupted = errors.New("interrupted; progress is saved, and the same command carries on from here")

// Attend works on a run, beside any other processes, until it has ended or
// paused. When ctx ends, it writes what it has fetched and returns ErrInterrupted.
func (e *Engine) Attend(ctx context.Context, id int64) error {
	for {
		var r runRow
		looking, cancel := graced(ctx, 2*time.Second)
		err := e.patiently(looking, e.log(id), func() (err error) {
			r, err = loadRun(looking, e.db.Conn, `id = $1`, id)
			return err
		})
		cancel(nil)
		switch {
		case err == nil && r.Status != Running:
			return nil
		case ctx.Err() != nil:
			err = ErrInterrupted
		case err == nil:
			err = e.work(ctx, r)
		}
		if err != nil {
			e.announce(ctx, Event{Type: RunInterrupted, Reason: err.Error()}, id)
			return err
		}
	}
}

const lookEvery = 500 * time.Millisecond

// Work takes part in every run that becomes active, until ctx ends. It outlasts
// outages. It returns a *MismatchError for a full sync that it must not join, and
// sits out any other such run, which someone may have started with stray settings.
func (e *Engine) Work(ctx context.Context) error {
	for {
		r, err := loadRun(ctx, e.db.Conn, isRunning)
		// An old run that all have left is for the next sync to close, not to be revived.
		if err == nil && (r.Alive || !e.expired(r)) {
			if err = e.work(ctx, r); err == nil {
				e.log(r.ID).Info("left the run")
			}
		}
		if _, refused := errors.AsType[*MismatchError](err); refused && r.Kind == Full {
			return err
		}
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrNoRun) {
			e.waitNotice.Do(func() { e.config.Log.WithError(err).Warn("cannot work; trying again") })
		}
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return nil
		}
	}
}

// graced returns a context that ends some time after ctx does.
func graced(ctx context.Context, grace time.Duration) (context.Context, context.CancelCauseFunc) {
	later, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		_ = sleep(later, grace) // it fails only if later has already ended
		cancel(ErrInterrupted)
	})
	return later, func(cause error) {
		stop()
		cancel(cause)
	}
}
