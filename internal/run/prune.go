package run

import (
	"context"

	"hotelsync/internal/pg"
)

// prune drops old bookkeeping. The latest full sync that went through is always
// kept, as it says how fresh the data is, and so are the ids of the latest full
// sync, as the next may need to know which it never reached.
func (e *Engine) prune(ctx context.Context, db pg.DB) error {
	return db.Tx(ctx, func(tx pg.Tx) error {
		err := tx.Exec(ctx, `
			WITH old AS (
				DELETE FROM {sync}.runs WHERE NOT `+isUnfinished+` AND stopped_at < now() - $1::interval
					AND id <> (SELECT coalesce(max(id), 0) FROM {sync}.runs WHERE `+isSuccessfulSync+`)
				RETURNING id),
			noted AS (UPDATE {sync}.state SET pruned_through = greatest(pruned_through, (SELECT max(id) FROM old)) WHERE EXISTS (SELECT FROM old))
			DELETE FROM {sync}.change_log WHERE run_id IN (SELECT id FROM old)`, e.config.Retention)
		if err != nil {
			return err
		}
		// River's own cleaner runs only in a leader, and these clients elect none.
		err = tx.Exec(ctx, `
			WITH kept AS (SELECT id FROM {sync}.runs WHERE `+isUnfinished+`),
			jobs AS (DELETE FROM {sync}.river_job WHERE queue NOT IN (SELECT 'run_' || id FROM kept)),
			queues AS (DELETE FROM {sync}.river_queue WHERE name NOT IN (SELECT 'run_' || id FROM kept))
			DELETE FROM {sync}.chunks WHERE run_id NOT IN (SELECT id FROM kept)
				AND run_id <> (SELECT coalesce(max(id), 0) FROM {sync}.runs r WHERE kind = 'sync' AND EXISTS (SELECT FROM {sync}.chunks WHERE run_id = r.id))`)
		if err != nil {
			return err
		}
		return failuresIn(tx.Conn).Prune(ctx, e.config.Retention)
	})
}
