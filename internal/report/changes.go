package report

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// Change is what one run did to one hotel: a row of the view hotel_changes.
type Change struct {
	RunID   int64  `json:"run_id"`
	HotelID string `json:"hotel_id"`
	// Change is "changed" or "removed".
	Change    string    `json:"change"`
	Tables    []string  `json:"tables"`
	ChangedAt time.Time `json:"changed_at"`
}

const selectChanges = `SELECT run_id, hotel_id, change, tables, changed_at FROM {sync}.hotel_changes WHERE `

// ChangedExamples returns a few of the hotels that a run changed or removed. It reads only a few of the log's rows.
func ChangedExamples(ctx context.Context, conn pg.Conn, runID int64) ([]string, error) {
	return pg.Values[string](conn.Query(ctx, `
		SELECT DISTINCT hotel_id FROM (SELECT hotel_ids FROM {sync}.change_log WHERE run_id = $1 LIMIT 200) AS some_batches,
			unnest(hotel_ids[:$2]) AS hotel_id
		ORDER BY hotel_id LIMIT $2`, runID, ledger.ExamplesPerKind))
}

// ChangesOf streams the changes of a run. With id 0 that is the last one to write.
func ChangesOf(ctx context.Context, conn pg.Conn, id int64, use func(Change) error) error {
	found, err := pg.Values[int64](conn.Query(ctx, `
		SELECT id FROM {sync}.runs WHERE id = $1 OR ($1 = 0 AND `+ledger.IsWriting+`) ORDER BY stopped_at DESC NULLS FIRST LIMIT 1`, id))
	if err != nil || len(found) == 0 {
		return cmp.Or(err, ledger.ErrNoRun)
	}
	return pg.Each(conn.Query(ctx, selectChanges+`run_id = $1 ORDER BY hotel_id`, found[0]), use)
}

// ChangesAfter streams the changes of all runs after the given one, the oldest first.
// They include those of an earlier run that was paused and resumed later.
func ChangesAfter(ctx context.Context, conn pg.Conn, id int64, use func(Change) error) error {
	var pruned int64
	err := conn.QueryRow(ctx, `SELECT pruned_through FROM {sync}.state`).Scan(&pruned)
	if err != nil {
		return err
	}
	if id > 0 && id < pruned {
		return fmt.Errorf("the changes up to run %d have been pruned (HOTELSYNC_RETENTION), so the list would have gaps; refresh everything once", pruned)
	}
	return pg.Each(conn.Query(ctx, selectChanges+`run_id = ANY(ARRAY(
			SELECT id FROM {sync}.runs WHERE id > $1 OR (id < $1 AND coalesce(stopped_at, now()) > (SELECT started_at FROM {sync}.runs WHERE id = $1))))
		AND (run_id > $1 OR changed_at > (SELECT started_at FROM {sync}.runs WHERE id = $1))
		ORDER BY changed_at, run_id, hotel_id`, id), use)
}

// LatestRunID returns 0 if there has been no run.
func LatestRunID(ctx context.Context, conn pg.Conn) (id int64, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM {sync}.runs`).Scan(&id)
	return id, err
}

// LatestWritingStop returns when a run that may have written last ended or paused, or the zero time.
func LatestWritingStop(ctx context.Context, conn pg.Conn) (time.Time, error) {
	var stopped pgtype.Timestamptz
	err := conn.QueryRow(ctx, `SELECT max(stopped_at) FROM {sync}.runs WHERE `+ledger.IsWriting).Scan(&stopped)
	return stopped.Time, err
}
