package ledger

import (
	"context"

	"hotelsync/internal/pg"
)

// isOutOfStep is a pattern for the outcomes Missing, Different and Extra.
const isOutOfStep = `'[mde]'`

// OutOfStep returns all the hotels that a verify run found missing, different or extra, in any language.
func OutOfStep(ctx context.Context, conn pg.Conn, runID int64) ([]string, error) {
	return pg.Values[string](conn.Query(ctx, `
		SELECT hotel_id FROM {sync}.chunks, unnest(ids, string_to_array(outcomes, NULL)) AS one (hotel_id, outcome)
		WHERE run_id = $1 AND outcomes ~ `+isOutOfStep+` AND outcome ~ `+isOutOfStep+`
		UNION SELECT hotel_id FROM {sync}.translated WHERE run_id = $1 AND outcome ~ `+isOutOfStep+` ORDER BY 1`, runID))
}
