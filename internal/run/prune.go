package run

import (
	"context"

	"hotelsync/internal/pg"
)

// prune drops old bookkeeping. The latest full sync that went through is always
// kept, as it says how fresh the data is, and so are the ids of the latest full
// sync, as the next may need to know which it never reached.
func (s *shift) prune(ctx context.Context) error {
	return s.fenced(ctx, func(tx pg.Tx) error {
		// River's own cleaner runs only in a leader, and these clients elect none.
		err := tx.Exec(ctx, `
			WITH kept AS (SELECT id FROM {sync}.runs WHERE `+isUnfinished+`),
			jobs AS (DELETE FROM {sync}.river_job WHERE queue NOT IN (SELECT 'run_' || id FROM kept)),
			queues AS (DELETE FROM {sync}.river_queue WHERE name NOT IN (SELECT 'run_' || id FROM kept)),
			emptied AS (DELETE FROM {sync}.emptied WHERE run_id NOT IN (SELECT id FROM kept))
			DELETE FROM {sync}.chunks WHERE run_id NOT IN (SELECT id FROM kept)
				AND run_id <> (SELECT coalesce(max(id), 0) FROM {sync}.runs r WHERE kind = 'sync' AND EXISTS (SELECT FROM {sync}.chunks WHERE run_id = r.id))`)
		// Other runs are started by hand, perhaps without the site's setting for retention.
		if scheduled := s.run.FromListing && s.run.Kind != Verify; err != nil || !scheduled {
			return err
		}
		err = tx.Exec(ctx, `
			WITH old AS (
				DELETE FROM {sync}.runs WHERE NOT `+isUnfinished+` AND stopped_at < now() - $1::interval
					AND id <> (SELECT coalesce(max(id), 0) FROM {sync}.runs WHERE `+isSuccessfulSync+`)
				RETURNING id),
			noted AS (UPDATE {sync}.state SET pruned_through = greatest(pruned_through, (SELECT max(id) FROM old)) WHERE EXISTS (SELECT FROM old))
			DELETE FROM {sync}.change_log WHERE run_id IN (SELECT id FROM old)`, s.run.Limits.Retention)
		if err != nil {
			return err
		}
		return failuresIn(tx.Conn).Prune(ctx, s.run.Limits.Retention)
	})
}
