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
	granted = calls
	if limit > 0 {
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

// CallsOn returns the calls made on the day of a moment, in that moment's zone.
func CallsOn(ctx context.Context, conn pg.Conn, now time.Time) (calls int, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce((SELECT calls FROM {sync}.spending WHERE day = $1::text::date), 0)`, now.Format(time.DateOnly)).Scan(&calls)
	return calls, err
}

// DeferTasks ends a partition whose calls or hours have run out, and all that no worker has begun.
// An outage that any worker has seen stays on the run's record.
func DeferTasks(ctx context.Context, tx pg.Tx, t Task, why Stop) error {
	if err := tx.Exec(ctx, `UPDATE {sync}.runs SET deferral = coalesce(deferral, '{}') || $2::jsonb WHERE id = $1`, t.RunID, why); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		UPDATE {sync}.tasks SET state = 'done', deferred = size - settled
		WHERE (`+isJobsTask+`) OR (run_id = $1 AND number > 0 AND state = 'pending' AND pass IS NULL)`, t.RunID, t.Number, t.JobID)
}
