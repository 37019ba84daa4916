package history

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// PruneRows forgets the rows of older changes. It must come before the log is pruned, and keep no more than that does.
func PruneRows(ctx context.Context, tx pg.Tx, keep time.Duration) error {
	return tx.Exec(ctx, `
		WITH old AS (SELECT id FROM {sync}.change_log WHERE changed_at < now() - $1::interval)
		DELETE FROM {sync}.history WHERE change_id <= (SELECT max(id) FROM old) AND change_id IN (TABLE old)`, keep)
}

// Bytes returns the disk that history takes.
func Bytes(ctx context.Context, conn pg.Conn) (bytes int64, err error) {
	err = conn.QueryRow(ctx, `SELECT pg_total_relation_size($1::text::regclass)`, conn.SQL(`{sync}.history`)).Scan(&bytes)
	return bytes, err
}
