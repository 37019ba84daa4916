package report

import (
	"context"
	"slices"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/due"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
)

// Facts are all that the state of the data depends on. Their JSON is public.
type Facts struct {
	// Now spares the dashboard from trusting the browser's clock.
	Now time.Time `json:"now"`
	// LastSuccess is the latest full sync that went through, also with hotels out of step, and has not been undone.
	LastSuccess *Run `json:"last_success"`
	LastSync    *Run `json:"last_sync"`
	// Current holds the newest run and all that are unfinished, the newest first.
	Current    []Run          `json:"current_runs"`
	Findings   []held.Finding `json:"findings"`
	HeldHotels int            `json:"held_hotels"`

	OpenFailures int `json:"-"`
	// Mended counts the hotels that replays have brought in step since LastSync.
	Mended int `json:"-"`
	// Undo is the latest since LastSync, for as long as no run has fetched its hotels again.
	Undo    ledger.Undo    `json:"-"`
	Calling ledger.Calling `json:"-"`
	// Schedule gives the first scheduled time after its argument, and is nil without a schedule.
	Schedule func(time.Time) time.Time `json:"-"`
	// Followed is up to when the schedule has been followed, if it ever was.
	Followed *time.Time `json:"-"`
}

// State reads the facts and judges them.
func (r Reader) State(ctx context.Context, schedule func(time.Time) time.Time) (State, error) {
	facts, err := r.Facts(ctx, schedule)
	if err != nil {
		return State{}, err
	}
	return Judge(facts), nil
}

// Facts reads the last success last, so that a sync which ends meanwhile is never shown as succeeded beside stale data.
func (r Reader) Facts(ctx context.Context, schedule func(time.Time) time.Time) (f Facts, err error) {
	f.Now, f.Schedule = time.Now(), schedule
	if f.Current, err = r.Recent(ctx, 1); err != nil {
		return f, err
	}
	if f.LastSync, err = r.latest(ctx, ledger.IsNight); err != nil {
		return f, err
	}
	if f.Findings, err = held.Findings(ctx, r.Conn); err != nil {
		return f, err
	}
	if f.HeldHotels, err = held.Count(ctx, r.Conn); err != nil {
		return f, err
	}
	if f.OpenFailures, err = ledger.Failures(r.Conn).Count(ctx, compensation.Filter{}); err != nil {
		return f, err
	}
	if f.Calling, err = r.Calling.WithUsed(ctx, r.Conn); err != nil {
		return f, err
	}
	if f.Followed, err = ledger.FollowedUntil(ctx, r.Conn); err != nil || f.LastSync == nil {
		return f, err
	}
	if f.Mended, err = r.mendedAfter(ctx, f.LastSync.RunID); err != nil {
		return f, err
	}
	undos, err := ledger.UndosInForce(ctx, r.Conn)
	if err != nil {
		return f, err
	}
	if f.Undo, err = r.undoAfter(ctx, f.LastSync.RunID, undos); err != nil {
		return f, err
	}
	f.LastSuccess, err = r.lastSuccess(ctx, undos)
	return f, err
}

// latest returns nil if no run meets the condition.
func (r Reader) latest(ctx context.Context, condition string) (*Run, error) {
	runs, err := r.reports(ctx, condition+` ORDER BY id DESC LIMIT $2`, 1)
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	return &runs[0], nil
}

// lastSuccess passes over a sync whose calls ran out before it had brought any hotel in step.
func (r Reader) lastSuccess(ctx context.Context, undos ledger.Undos) (*Run, error) {
	ids, err := pg.Values[int64](r.Conn.Query(ctx, `
		SELECT id FROM {sync}.runs r WHERE `+ledger.IsSuccessfulNight+`
			AND (deferral IS NULL OR EXISTS (SELECT FROM {sync}.tasks WHERE run_id = r.id AND written + unchanged > 0))
		ORDER BY id DESC`))
	standing := slices.IndexFunc(ids, func(id int64) bool { return !undos.Of(id).Whole })
	if err != nil || standing < 0 {
		return nil, err
	}
	success, err := r.Run(ctx, ids[standing])
	return &success, err
}

func (r Reader) mendedAfter(ctx context.Context, runID int64) (hotels int, err error) {
	err = r.Conn.QueryRow(ctx, `
		SELECT coalesce(sum(written + unchanged + gone), 0) FROM {sync}.tasks
		WHERE run_id IN (SELECT id FROM {sync}.runs WHERE id > $1 AND kind = $2)`, runID, policy.Replay).Scan(&hotels)
	return hotels, err
}

// undoAfter passes over an undo of undos, which only gives back what they took.
func (r Reader) undoAfter(ctx context.Context, runID int64, undos ledger.Undos) (ledger.Undo, error) {
	for _, u := range undos {
		if u.ID < runID {
			break
		}
		tookContent, err := r.Conn.Found(ctx, `SELECT FROM {sync}.runs WHERE id >= $1 AND id < $2 AND undo_from = 0 AND `+ledger.IsWriting+` LIMIT 1`, u.Of, u.ID)
		if err != nil {
			return u, err
		}
		if tookContent {
			owed, err := due.AnyFor(ctx, r.Conn, due.Undone)
			if err != nil || owed {
				return u, err
			}
			break
		}
	}
	return ledger.Undo{}, nil
}
