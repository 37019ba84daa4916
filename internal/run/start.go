package run

import (
	"context"
	"errors"
	"time"

	"hotelsync/internal/ledger"
)

// Started says which run a request led to.
type Started struct {
	RunID int64
	// Resumed is true if the run already existed.
	Resumed bool
}

// Start makes the requested run the running one: it joins or resumes an
// unfinished run of the same request, or else creates one. It does none of the
// work. If a live run is in the way, the error is a *ConflictError.
func (e *Engine) Start(ctx context.Context, request Request) (Started, error) {
	if err := e.Check(request); err != nil {
		return Started{}, err
	}
	return e.start(ctx, request, func(*steering) error { return nil })
}

var errLookAgain = errors.New("another process changed the running run")

// start calls claim in the same transaction, before it changes anything.
func (e *Engine) start(ctx context.Context, request Request, claim func(*steering) error) (started Started, err error) {
	for {
		// Watching for a heartbeat takes time, so it is done before the lock is taken.
		var seen ledger.Run
		var attended bool
		err := e.retry.Do(ctx, func() (err error) {
			if seen, err = ledger.RunningRun(ctx, e.DB.Conn); err == nil && !joins(e.config, request, seen) {
				attended, err = e.awaitHeartbeat(ctx, seen)
			}
			return err
		})
		if err != nil && !errors.Is(err, ledger.ErrNoRun) {
			return Started{}, err
		}
		err = e.steer(ctx, func(s *steering) error {
			unfinished, err := ledger.UnfinishedRuns(ctx, s.tx.Conn)
			if err != nil {
				return err
			}
			var active ledger.Run
			if len(unfinished) > 0 && unfinished[0].Status == ledger.Running {
				active = unfinished[0]
			}
			if active.ID != seen.ID || (!attended && active.Alive(e.config.Timing.Lease) && !joins(e.config, request, active)) {
				return errLookAgain
			}
			if err := claim(s); err != nil {
				return err
			}
			started, err = s.start(ctx, request, unfinished, attended)
			return err
		})
		if !errors.Is(err, errLookAgain) {
			return started, err
		}
	}
}

// awaitHeartbeat reports whether a process is at work on the run. A recent heartbeat
// does not prove it, as the process may just have been killed; the next one does.
func (e *Engine) awaitHeartbeat(ctx context.Context, r ledger.Run) (heard bool, err error) {
	for first := r.LastSeen; err == nil && r.Alive(e.config.Timing.Lease) && r.Status == ledger.Running; r, err = ledger.RunByID(ctx, e.DB.Conn, r.ID) {
		if r.LastSeen.After(*first) {
			return true, nil
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
		}
	}
	return false, err
}
