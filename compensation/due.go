package compensation

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// Backoff paces automatic replays.
type Backoff struct {
	// Wait is the time from a failure to the first replay. It doubles with each.
	Wait time.Duration
	// Replays is how many an entry gets before it is parked.
	Replays int
}

// TakeDue counts a replay for the entries whose wait is over, and returns their
// hotels. It first parks the entries that have had all their replays. Call it in
// the transaction that starts the replay, while no other run is active.
func (t Table) TakeDue(ctx context.Context, backoff Backoff) ([]string, error) {
	err := t.conn.Exec(ctx, `
		UPDATE {sync}.compensation SET parked = replays >= $1 WHERE resolved_at IS NULL AND parked <> (replays >= $1)`, backoff.Replays)
	if err != nil {
		return nil, err
	}
	return pg.Values[string](t.conn.Query(ctx, `
		WITH due AS (
			UPDATE {sync}.compensation SET replays = replays + 1, replayed_at = now()
			WHERE resolved_at IS NULL AND NOT parked
				AND greatest(last_failed_at, replayed_at) + $1::interval * 2 ^ least(replays, 16) <= now()
			RETURNING hotel_id)
		SELECT DISTINCT hotel_id FROM due`, backoff.Wait))
}
