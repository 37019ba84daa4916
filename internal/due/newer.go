package due

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// Older content never overwrites newer. A run that reads a file leaves out the hotels that have been checked since it was made.
// A local file also leaves out those whose rows are newer without a check, as they are after a later local file. A download
// does not: it is the supplier's latest word, and the fetch that those hotels are owed.

// File is what a run reads.
type File struct {
	MadeAt  time.Time
	IsLocal bool
}

// NewerIDs selects the hotels that FindNewer has found.
const NewerIDs = `SELECT hotel_id FROM {sync}.newer_checks`

// FindNewer notes the hotels that are newer than a file, and reports whether there are any. It leaves out
// one that should have rows and has none, for which old rows are better. Stored selects the hotels that have some.
// Unnoted says as of when each run wrote that has yet to close, and so to note its checks.
func FindNewer(ctx context.Context, tx pg.Tx, file File, stored string, unnoted map[int64]time.Time) (found bool, err error) {
	err = tx.Exec(ctx, `
		WITH checked AS (
			SELECT hotel_id, greatest(checked_at, CASE WHEN $3 THEN content_as_of END) AS checked_at, gone FROM {sync}.hotel_checks
			WHERE bucket = ANY(ARRAY(SELECT bucket FROM {sync}.checks WHERE $1 < ANY(checked_at) OR $1 < ANY(content_as_of)))
			UNION ALL SELECT unnest(hotel_ids), as_of::timestamptz, removed
			FROM jsonb_each_text($2) AS unnoted (id, as_of) JOIN {sync}.change_log ON run_id = unnoted.id::bigint),
		newer AS MATERIALIZED (SELECT hotel_id, max(checked_at) AS checked_at, bool_or(gone) AS gone FROM checked WHERE checked_at > $1 GROUP BY hotel_id)
		INSERT INTO {sync}.newer_checks
		SELECT hotel_id, checked_at FROM newer WHERE gone
		UNION SELECT hotel_id, checked_at FROM newer WHERE EXISTS (TABLE newer) AND hotel_id IN (`+stored+`)
		ORDER BY 1 ON CONFLICT DO NOTHING`, file.MadeAt, unnoted, file.IsLocal)
	if err != nil {
		return false, err
	}
	return tx.Found(ctx, NewerIDs+` LIMIT 1`)
}

// NewerAmong returns those of the hotels that FindNewer has found newer than the time.
func NewerAmong(ctx context.Context, conn pg.Conn, ids []string, than time.Time) ([]string, error) {
	return pg.Values[string](conn.Query(ctx, NewerIDs+` WHERE hotel_id = ANY($1) AND checked_at > $2`, ids, than))
}
