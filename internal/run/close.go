package run

import (
	"context"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// pauseRun reports whether the run was still running.
func pauseRun(ctx context.Context, tx pg.Tx, id int64, message string) (bool, error) {
	n, err := tx.Count(ctx, `
		UPDATE {sync}.runs SET status = 'paused', message = $2, stopped_at = now() WHERE id = $1 AND `+isRunning, id, message)
	return n > 0, err
}

const tableTotalsSQL = `(
	SELECT coalesce(jsonb_object_agg(table_name, totals), '{}') FROM (
		SELECT table_name, jsonb_build_object('deleted', sum(rows_deleted), 'written', sum(rows_written)) AS totals
		FROM {sync}.change_log WHERE run_id = r.id GROUP BY table_name) AS tables)`

// closeRun ends an unfinished run for good, and reports whether it was this call that did.
func closeRun(ctx context.Context, tx pg.Tx, r runRow, status Status, message string) (bool, error) {
	n, err := tx.Count(ctx, `
		UPDATE {sync}.runs r SET status = $2, message = $3, stopped_at = clock_timestamp(), table_totals = `+tableTotalsSQL+`
		WHERE id = $1 AND `+isUnfinished, r.ID, status, message)
	if err != nil || n == 0 {
		return false, err
	}
	if err := tx.Exec(ctx, `DELETE FROM {sync}.listing WHERE run_id = $1`, r.ID); err != nil {
		return true, err
	}
	if r.WriteMode == store.PerTable && (status == Failed || status == Cancelled) {
		return true, compensateHalfWritten(ctx, tx, r.ID)
	}
	if !r.swaps() {
		return true, nil
	}
	// A shadow that has been switched in stays: the next full run writes its aggregates.
	state, err := store.Shadow(ctx, tx.Raw, tx.Schema)
	if err != nil || state != store.Loading {
		return true, err
	}
	return true, store.DropShadow(ctx, tx.Raw, tx.Schema)
}

// compensateHalfWritten notes the hotels that have some of their tables written and were never settled.
func compensateHalfWritten(ctx context.Context, tx pg.Tx, runID int64) error {
	ids, err := pg.Values[string](tx.Query(ctx, `
		SELECT hotel_id FROM {sync}.outcomes WHERE run_id = $1 AND outcome = '.'
			AND partition IN (SELECT number FROM {sync}.tasks WHERE run_id = $1 AND state IN ('pending', 'running'))
		INTERSECT SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = $1`, runID))
	if err != nil {
		return err
	}
	const cause = "its run ended while it was being written"
	failures := make([]compensation.Failure, len(ids))
	for i, id := range ids {
		failures[i] = compensation.Failure{HotelID: id, Stage: compensation.Partition, Cause: cause, Error: cause, Attempts: 1}
	}
	return failuresIn(tx.Conn).Record(ctx, runID, failures)
}
