package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
	"hotelsync/upstream"
)

// ErrInterrupted means that this process stopped before the run did.
var ErrInterrupted = errors.New("interrupted; progress is saved, and the same command carries on from here")

var errRunStopped = errors.New("the run is no longer running")

// pauseError is a reason for a run to pause itself.
type pauseError struct{ cause.Notice }

func (e *pauseError) Error() string { return e.Text }

func pauseFor(why cause.Cause, format string, args ...any) error {
	return &pauseError{cause.Notice{Cause: why, Text: fmt.Sprintf(format, args...)}}
}

var haltCauses = map[upstream.Cause]cause.Cause{
	upstream.KeyRefused: cause.KeyRefused, upstream.QuotaUsedUp: cause.QuotaUsedUp, upstream.SupplierDown: cause.SupplierDown,
}

// noticeOf gives an error as a run stores it.
func noticeOf(err error) cause.Notice {
	if pause, ok := errors.AsType[*pauseError](err); ok {
		return pause.Notice
	}
	notice := cause.Notice{Text: err.Error()}
	if _, disbelieved := errors.AsType[*disbelievedError](err); disbelieved {
		notice.Cause = cause.Disbelieved
	} else if errors.Is(err, store.ErrAltered) {
		notice.Cause = cause.Altered
	}
	return notice
}

// stopper ends a worker's work, in two stages. When fetching ends, what was
// fetched is still written. When writing ends too, it is not.
type stopper struct {
	fetching, writing context.Context
	stop, abort       context.CancelCauseFunc

	db         *database
	run        ledger.Run
	log        logrus.FieldLogger
	stopped    func(context.Context)
	lostNotice sync.Once
	pausing    atomic.Bool
	unrecorded atomic.Pointer[error] // a pause that the database could not be told of
}

func newStopper(ctx context.Context, config Config, db *database, run ledger.Run) *stopper {
	s := &stopper{db: db, run: run, log: config.Log, stopped: config.RunStopped}
	s.writing, s.abort = Outlast(ctx, config.Timing.Drain)
	s.fetching, s.stop = context.WithCancelCause(s.writing)
	release := context.AfterFunc(ctx, func() { s.stop(ErrInterrupted) })
	context.AfterFunc(s.writing, func() { release() })
	return s
}

// Outlast returns a context that ends, with ErrInterrupted, some time after ctx does.
func Outlast(ctx context.Context, by time.Duration) (context.Context, context.CancelCauseFunc) {
	later, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	release := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(by):
			cancel(ErrInterrupted)
		case <-later.Done():
		}
	})
	return later, func(cause error) {
		release()
		cancel(cause)
	}
}

// stopIfFatal acts on an error that concerns the whole worker and no one task, and reports whether it was one.
func (s *stopper) stopIfFatal(err error) bool {
	if halt, ok := errors.AsType[*upstream.Halt](err); ok {
		// The key or the network may be wrong on this machine alone.
		s.pause(pauseFor(cmp.Or(haltCauses[halt.Cause], cause.Mendable), "%s (seen by %s)", halt.Reason, processName()))
	} else if reason, ok := errors.AsType[*pauseError](err); ok {
		s.pause(reason)
	} else if reason, ok := errors.AsType[*pg.PatienceError](err); ok {
		s.pause(reason)
		s.abort(errRunStopped) // what was fetched cannot be saved
	} else if errors.Is(err, ledger.ErrLeaseLost) {
		s.lostNotice.Do(func() { s.log.Info(err.Error()) })
		s.abort(ledger.ErrLeaseLost)
	} else {
		return isStop(err)
	}
	return true
}

// pause pauses the run for all workers. Only this worker's first reason counts.
func (s *stopper) pause(reason error) {
	defer s.stop(errRunStopped)
	if s.pausing.Swap(true) {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.writing), 3*time.Second)
	defer cancel()
	var paused bool
	err := s.db.urgently().transact(ctx, func(tx pg.Tx) (err error) {
		paused, err = ledger.PauseRun(ctx, tx, s.run.ID, noticeOf(reason))
		return err
	})
	switch {
	case errors.Is(err, ledger.ErrLeaseLost):
		s.abort(err)
	case err != nil:
		s.unrecorded.Store(&reason)
	case paused:
		s.log.Error("run paused: " + reason.Error())
		s.stopped(ctx)
	}
}

// pauseOnPanic, when deferred, ends this worker in place of the process, which other suppliers may share.
func (s *stopper) pauseOnPanic() {
	problem := recover()
	if problem == nil {
		return
	}
	s.log.WithField("stack", string(debug.Stack())).Errorf("panic: %v", problem)
	s.pause(pauseFor("", "internal error: %v", problem))
	s.abort(errRunStopped)
}

// result is the error that the worker ends with.
func (s *stopper) result(err error) error {
	if reason := s.unrecorded.Load(); reason != nil {
		return *reason
	}
	return ignoreStop(err)
}

// isStop reports an error that says only that the worker is ending.
func isStop(err error) bool {
	return errors.Is(err, errRunStopped) || errors.Is(err, ledger.ErrLeaseLost) || errors.Is(err, ErrInterrupted) || errors.Is(err, context.Canceled)
}

func ignoreStop(err error) error {
	if isStop(err) {
		return nil
	}
	return err
}
