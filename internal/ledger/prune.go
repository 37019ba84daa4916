package ledger

import (
	"context"
	"time"

	"hotelsync/internal/history"
	"hotelsync/internal/pg"
)

// Prune drops old bookkeeping at the end of a run. The latest full sync that went
// through is always kept, as it says how fresh the data is. So are the ids of the
// latest full sync, as the next may need to know which of them it never reached,
// and the hotels that a verify run found, which a repair may ask for.
func Prune(ctx context.Context, tx pg.Tx, r Run) error {
	var retention, rowsKept time.Duration
	// Any other run may have been started by hand, without the site's settings. It must not shorten those.
	err := tx.QueryRow(ctx, `
		SELECT max((limits->>'retention')::bigint), max(coalesce(limits->>'history', limits->>'retention')::bigint) FILTER (WHERE id = $1 OR limits ? 'history')
		FROM {sync}.runs WHERE id = $1 OR NOT $2`, r.ID, r.SetsRetention).Scan((*int64)(&retention), (*int64)(&rowsKept))
	if err != nil {
		return err
	}
	if err := forgetArrivals(ctx, tx); err != nil {
		return err
	}
	// An unfinished undo still needs its history.
	if undoing, err := tx.Found(ctx, `SELECT FROM {sync}.runs WHERE undo_from > 0 AND id <> $1 AND `+IsUnfinished, r.ID); err != nil || undoing {
		return err
	}
	if err := history.PruneRows(ctx, tx, min(rowsKept, retention)); err != nil {
		return err
	}
	if err := pruneRuns(ctx, tx, retention); err != nil {
		return err
	}
	return Failures(tx.Conn).Prune(ctx, retention)
}

func pruneRuns(ctx context.Context, tx pg.Tx, retention time.Duration) error {
	err := tx.Exec(ctx, `
		WITH kept AS (SELECT id FROM {sync}.runs WHERE `+IsUnfinished+`),
		verified AS (SELECT id FROM {sync}.runs WHERE kind = 'verify'),
		spending AS (DELETE FROM {sync}.spending WHERE day < current_date - 7),
		dictionaries AS (DELETE FROM {sync}.dictionaries WHERE run_id NOT IN (TABLE kept)),
		translated AS (DELETE FROM {sync}.translated WHERE run_id NOT IN (TABLE kept) AND NOT (run_id IN (TABLE verified) AND outcome ~ `+isOutOfStep+`)),
		translation_chunks AS (DELETE FROM {sync}.translation_chunks WHERE run_id NOT IN (TABLE kept)),
		undo_plan AS (DELETE FROM {sync}.undo_plan WHERE run_id NOT IN (TABLE kept))
		DELETE FROM {sync}.chunks WHERE run_id NOT IN (TABLE kept) AND NOT (run_id IN (TABLE verified) AND outcomes ~ `+isOutOfStep+`)
			AND run_id <> (SELECT coalesce(max(id), 0) FROM {sync}.runs r WHERE `+IsNight+` AND EXISTS (SELECT FROM {sync}.chunks WHERE run_id = r.id))`)
	if err != nil {
		return err
	}
	old, err := pg.Values[int64](tx.Query(ctx, `
		WITH old AS (
			DELETE FROM {sync}.runs WHERE NOT `+IsUnfinished+` AND stopped_at < now() - $1::interval
				AND id <> (SELECT coalesce(max(id), 0) FROM {sync}.runs WHERE `+IsSuccessfulNight+`)
			RETURNING id),
		noted AS (UPDATE {sync}.state SET pruned_through = greatest(pruned_through, (SELECT max(id) FROM old)) WHERE EXISTS (TABLE old))
		TABLE old`, retention))
	if err != nil || len(old) == 0 {
		return err
	}
	return history.PruneChanges(ctx, tx, old)
}
