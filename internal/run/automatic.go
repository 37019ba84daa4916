package run

import (
	"context"
	"errors"
	"slices"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
)

// ErrNotDue means that no automatic run is called for now.
var ErrNotDue = errors.New("nothing is due")

// StartScheduled starts the full sync if one of the schedule's times has passed
// since any process last did so: once, however many times were missed. Next
// gives the schedule's first time after its argument. The very first call only
// notes the time.
func (e *Engine) StartScheduled(ctx context.Context, next func(time.Time) time.Time) (Started, error) {
	followed, now, err := ledger.ScheduleFollowed(ctx, e.DB.Conn)
	if err != nil {
		return Started{}, err
	}
	if due := next(followed); due.IsZero() || due.After(now) {
		return Started{}, ErrNotDue
	}
	if err := e.config.mayCall(ctx, e.DB.Conn); err != nil {
		return Started{}, notDueIfLater(err) // it stays due, and starts as soon as it may
	}
	return e.start(ctx, Request{Kind: policy.Full}, func(s *steering) error {
		won, err := ledger.AdvanceSchedule(ctx, s.tx, followed)
		if err == nil && !won {
			return ErrNotDue
		}
		return err
	})
}

// StartDueReplay replays the entries whose wait is over, unless a run is active
// or a full sync is paused: what paused that would use up the entries' replays.
func (e *Engine) StartDueReplay(ctx context.Context, backoff compensation.Backoff) (started Started, err error) {
	if err := e.config.mayCall(ctx, e.DB.Conn); err != nil {
		return Started{}, notDueIfLater(err)
	}
	err = e.steer(ctx, func(s *steering) error {
		started = Started{}
		unfinished, err := ledger.UnfinishedRuns(ctx, s.tx.Conn)
		if err != nil || slices.ContainsFunc(unfinished, func(r ledger.Run) bool { return r.Status == ledger.Running || (r.IsNight && !e.config.expired(r)) }) {
			return err
		}
		// A replay that paused has not tried its entries, so carrying on costs them no replay.
		for _, r := range unfinished {
			if r.Hotels != policy.Failing || whyNotResume(e.config, r) != nil {
				continue
			}
			if r.StoppedFor < backoff.Wait {
				return nil
			}
			started = Started{r.ID, true}
			r.Policy = Request{Kind: r.Kind, automatic: true}.Policy()
			return s.resume(ctx, r, guard.Permits{})
		}
		due, err := ledger.Failures(s.tx.Conn).TakeDue(ctx, backoff)
		if err != nil || len(due) == 0 {
			return err
		}
		started, err = s.start(ctx, Request{Kind: policy.Replay, Entries: compensation.Filter{HotelIDs: due}, automatic: true}, unfinished, false)
		return err
	})
	if err == nil && started.RunID == 0 {
		return started, ErrNotDue
	}
	return started, err
}

func notDueIfLater(err error) error {
	if _, later := errors.AsType[*LaterError](err); later {
		return ErrNotDue
	}
	return err
}
