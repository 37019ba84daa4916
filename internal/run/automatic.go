package run

import (
	"context"
	"errors"
	"time"

	"hotelsync/compensation"
)

// ErrNotDue means that no automatic run is called for now.
var ErrNotDue = errors.New("nothing is due")

// StartScheduled starts the full sync if one of the schedule's times has passed
// since any process last did so: once, however many times were missed. Next
// gives the schedule's first time after its argument. The very first call only
// notes the time.
func (e *Engine) StartScheduled(ctx context.Context, next func(time.Time) time.Time) (Started, error) {
	var followed, now time.Time
	err := e.db.QueryRow(ctx, `
		WITH first AS (UPDATE {sync}.state SET scheduled_until = now() WHERE scheduled_until IS NULL)
		SELECT coalesce(scheduled_until, now()), now() FROM {sync}.state`).Scan(&followed, &now)
	if err != nil {
		return Started{}, err
	}
	if due := next(followed); due.IsZero() || due.After(now) {
		return Started{}, ErrNotDue
	}
	return e.start(ctx, Request{Kind: Full}, func(c *steering) error {
		won, err := c.Count(ctx, `UPDATE {sync}.state SET scheduled_until = now() WHERE scheduled_until = $1`, followed)
		if err == nil && won == 0 {
			return ErrNotDue
		}
		return err
	})
}

// StartDueReplay replays the entries whose wait is over, unless a run is active
// or a full sync is paused: what paused that would use up the entries' replays.
func (e *Engine) StartDueReplay(ctx context.Context, backoff compensation.Backoff) (started Started, err error) {
	err = e.steer(ctx, func(c *steering) error {
		started = Started{}
		runs, err := loadRuns(ctx, c.Conn, isUnfinished)
		if err != nil {
			return err
		}
		for _, r := range runs {
			if r.Status == Running || (r.Kind == Full && !e.expired(r)) {
				return nil
			}
		}
		// A replay that paused has not tried its entries, so carrying on costs them no replay.
		for _, r := range runs {
			outdated, err := c.outdated(ctx, r)
			if err != nil {
				return err
			}
			if r.Kind != Replay || outdated || e.expired(r) || e.mismatch(r) != nil {
				continue
			}
			rested, err := c.Count(ctx, `SELECT FROM {sync}.runs WHERE id = $1 AND stopped_at < now() - $2::interval`, r.ID, backoff.Wait)
			if err != nil || rested == 0 {
				return err
			}
			started = Started{r.ID, true}
			return c.resume(ctx, r, false)
		}
		due, err := failuresIn(c.Conn).TakeDue(ctx, backoff)
		if err != nil || len(due) == 0 {
			return err
		}
		started, err = c.start(ctx, Request{Kind: Replay, Entries: compensation.Filter{HotelIDs: due}}, runRow{}, false)
		return err
	})
	if err == nil && started.RunID == 0 {
		return started, ErrNotDue
	}
	return started, err
}
