package history

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// PruneRows forgets the rows of older changes. It must come before the log is pruned, and keep no more than that does.
func PruneRows(ctx context.Context, tx pg.Tx, keep time.Duration) error {
	return tx.Exec(ctx, `
		WITH old AS (SELECT id, changed_at, kept_ids FROM {sync}.change_log WHERE changed_at < now() - $1::interval),
		noted AS (
			UPDATE {sync}.state SET history_pruned_through = latest
			FROM (SELECT max(changed_at) AS latest FROM old WHERE kept_ids IS DISTINCT FROM '{}') AS pruned
			WHERE latest > coalesce(history_pruned_through, '-infinity'))
		DELETE FROM {sync}.history WHERE change_id <= (SELECT max(id) FROM old) AND change_id IN (SELECT id FROM old)`, keep)
}

// PrunedThrough returns the time of the latest change whose rows history has forgotten, or nil.
func PrunedThrough(ctx context.Context, conn pg.Conn) (through *time.Time, err error) {
	err = conn.QueryRow(ctx, `SELECT history_pruned_through FROM {sync}.state`).Scan(&through)
	return through, err
}

// Bytes returns the disk that history takes.
func Bytes(ctx context.Context, conn pg.Conn) (bytes int64, err error) {
	err = conn.QueryRow(ctx, `SELECT pg_total_relation_size($1::text::regclass)`, conn.SQL(`{sync}.history`)).Scan(&bytes)
	return bytes, err
}
