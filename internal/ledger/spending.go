package ledger

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// ReserveCalls counts up to so many calls as made on a day, and returns how many the limit allowed. A limit of 0 is none.
func ReserveCalls(ctx context.Context, tx pg.Tx, day string, calls, limit int) (granted int, err error) {
	var used int
	err = tx.QueryRow(ctx, `
		INSERT INTO {sync}.spending AS old VALUES ($1::text::date, 0) ON CONFLICT (day) DO UPDATE SET calls = old.calls RETURNING calls`, day).Scan(&used)
	if granted = calls; limit > 0 {
		granted = max(0, min(calls, limit-used))
	}
	if err != nil {
		return 0, err
	}
	return granted, AddCalls(ctx, tx.Conn, day, granted)
}

// AddCalls changes a day's count. It is not safe to repeat.
func AddCalls(ctx context.Context, conn pg.Conn, day string, calls int) error {
	return conn.Exec(ctx, `
		INSERT INTO {sync}.spending AS old VALUES ($1::text::date, greatest(0, $2::bigint))
		ON CONFLICT (day) DO UPDATE SET calls = greatest(0, old.calls + $2)`, day, calls)
}

// Spending is how the schema's calls are used.
type Spending struct {
	CallsToday int `json:"calls_today"`
	// DailyCalls is the limit, or 0.
	DailyCalls int `json:"daily_calls"`
	// LongestUnchecked is the seconds since the last check of the hotel that has gone longest without one, if that is known.
	LongestUnchecked *float64 `json:"longest_unchecked_seconds"`
}

// SpendingAt reads the spending on the day of a moment, in that moment's zone.
func SpendingAt(ctx context.Context, conn pg.Conn, now time.Time) (s Spending, err error) {
	err = conn.QueryRow(ctx, `
		SELECT coalesce((SELECT calls FROM {sync}.spending WHERE day = $1::text::date), 0),
			(SELECT extract(epoch FROM now() - min(oldest))::float8 FROM {sync}.checks)`, now.Format(time.DateOnly)).Scan(&s.CallsToday, &s.LongestUnchecked)
	return s, err
}

// DeferTasks ends a partition whose calls or hours have run out, and all that no worker has begun.
func DeferTasks(ctx context.Context, tx pg.Tx, t Task) error {
	return tx.Exec(ctx, `
		UPDATE {sync}.tasks SET state = 'done', deferred = size - settled
		WHERE (`+isJobsTask+`) OR (run_id = $1 AND number > 0 AND state = 'pending' AND pass IS NULL)`, t.RunID, t.Number, t.JobID)
}
