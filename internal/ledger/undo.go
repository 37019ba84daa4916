package ledger

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// Undoing is what an undo of a run, and of all that was written after it, would do.
type Undoing struct {
	// From is the first change to undo.
	From int64 `json:"-"`
	// Hotels are touched, and Runs have changes undone.
	Hotels int     `json:"hotels"`
	Runs   []int64 `json:"runs"`
	// Reaches says that history has every row that is needed.
	Reaches bool `json:"-"`
}

// undone selects each hotel of each change from $1 on, in one of the tables $3, and among the hotels $2 if they are given.
const undone = `
	SELECT c.*, hotel_id FROM {sync}.change_log c, unnest(hotel_ids) AS hotel_id
	WHERE id >= $1 AND (coalesce(cardinality($2::text[]), 0) = 0 OR hotel_id IN (SELECT unnest($2::text[]))) AND table_name = ANY($3)`

// PlanUndo works out an undo, for the given hotels or with none for all. It changes nothing.
func PlanUndo(ctx context.Context, conn pg.Conn, runID int64, ids, tables []string) (u Undoing, err error) {
	// A run that wrote nothing stands for the moment when it began.
	var prunedSince bool
	err = conn.QueryRow(ctx, `
		SELECT coalesce(
				(SELECT min(id) FROM {sync}.change_log WHERE run_id = r.id),
				(SELECT min(id) FROM {sync}.change_log WHERE changed_at >= r.started_at),
				(SELECT coalesce(max(id), 0) + 1 FROM {sync}.change_log)),
			(SELECT pruned_through > r.id FROM {sync}.state)
		FROM {sync}.runs r WHERE id = $1`, runID).Scan(&u.From, &prunedSince)
	if err != nil {
		return u, err
	}
	err = conn.QueryRow(ctx, `
		SELECT count(DISTINCT hotel_id), coalesce(array_agg(DISTINCT run_id), '{}'),
			coalesce(bool_and(added OR (columns IS NOT NULL AND changed_at >= (SELECT history_pruned_before FROM {sync}.state))), true)
		FROM (`+undone+`) AS undone`, u.From, ids, tables).Scan(&u.Hotels, &u.Runs, &u.Reaches)
	u.Reaches = u.Reaches && !prunedSince
	return u, err
}

// AddUndone gives an undo its hotels. Being added leaves no entry in history, so it makes
// those entries for the hotels that have others, whose order then tells what stood first.
func AddUndone(ctx context.Context, tx pg.Tx, runID, from int64, ids, tables []string) error {
	return tx.Exec(ctx, `
		WITH undone AS NOT MATERIALIZED (`+undone+`),
		marked AS (
			INSERT INTO {sync}.history SELECT hotel_id, id FROM undone
			WHERE added AND hotel_id IN (SELECT hotel_id FROM {sync}.history WHERE change_id >= $1) ON CONFLICT DO NOTHING)
		INSERT INTO {sync}.listing SELECT $4, array_agg(hotel_id)
		FROM (SELECT hotel_id, row_number() OVER () AS n FROM (SELECT DISTINCT hotel_id FROM undone) AS hotels) AS numbered GROUP BY n / 5000`,
		from, ids, tables, runID)
}

// pruneHistory must come before the change log is pruned, and keep no more than that does.
func pruneHistory(ctx context.Context, tx pg.Tx, keep time.Duration) error {
	return tx.Exec(ctx, `
		WITH old AS (
			DELETE FROM {sync}.history WHERE change_id <= (SELECT max(id) FROM {sync}.change_log WHERE changed_at < now() - $1::interval)
				AND change_id IN (SELECT id FROM {sync}.change_log WHERE changed_at < now() - $1::interval) RETURNING 1)
		UPDATE {sync}.state SET history_pruned_before = greatest(history_pruned_before, now() - $1::interval) WHERE EXISTS (TABLE old)`, keep)
}

// HistoryBytes returns the disk that history takes.
func HistoryBytes(ctx context.Context, conn pg.Conn) (bytes int64, err error) {
	err = conn.QueryRow(ctx, `SELECT pg_total_relation_size($1::text::regclass)`, conn.SQL(`{sync}.history`)).Scan(&bytes)
	return bytes, err
}
