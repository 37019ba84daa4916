package history

import (
	"context"
	"errors"

	"hotelsync/internal/pg"
)

// FeedChange is one change to a hotel, as the feed tells it. Its JSON is public.
type FeedChange struct {
	Number  int64    `json:"-"`
	HotelID string   `json:"hotel_id"`
	RunID   int64    `json:"run_id"`
	Tables  []string `json:"tables"`
	// Change is "added", "changed" or "removed".
	Change string `json:"change"`
}

// The cursors that the feed cannot go on from.
var (
	ErrCursorExpired = errors.New("the cursor is too old: changes after it have been pruned (HOTELSYNC_RETENTION); read all hotels afresh, and follow again without a cursor")
	ErrCursorUnknown = errors.New("the cursor is not one that this schema gave out; pass the next of an earlier reply, or none to begin")
)

// lockFeed lets one transaction at a time number or prune, so numbers commit in their order. Writers never take it.
func lockFeed(ctx context.Context, tx pg.Tx) error { return tx.Lock(ctx, "feed") }

// ReadFeed returns up to limit changes after the given number, or with nil from where
// the feed has no gaps, and the number to go on from.
func ReadFeed(ctx context.Context, db pg.DB, after *int64, limit int) (changes []FeedChange, next int64, err error) {
	err = db.Tx(ctx, func(tx pg.Tx) (err error) {
		changes, next, err = readFeed(ctx, tx, after, limit)
		return err
	})
	return changes, next, err
}

func readFeed(ctx context.Context, tx pg.Tx, after *int64, limit int) (changes []FeedChange, next int64, err error) {
	if err := lockFeed(ctx, tx); err != nil {
		return nil, 0, err
	}
	var last, pruned int64
	if err := tx.QueryRow(ctx, `SELECT last_number, pruned_through FROM {sync}.feed_state`).Scan(&last, &pruned); err != nil {
		return nil, 0, err
	}
	next = pruned
	if after != nil {
		next = *after
	}
	switch {
	case next < 0 || next > last:
		return nil, 0, ErrCursorUnknown
	case next < pruned:
		return nil, 0, ErrCursorExpired
	case last-next < int64(limit):
		if err := extendFeed(ctx, tx, last); err != nil {
			return nil, 0, err
		}
	}
	// Numbers after pruned_through have no gaps, so the page ends in the first row that reaches its last.
	changes, err = pg.Structs[FeedChange](tx.Query(ctx, `
		SELECT number, hotel_id, run_id, tables, change
		FROM (SELECT *, last_number - cardinality(hotel_ids) AS before FROM {sync}.feed
			WHERE last_number > $1 AND last_number <= coalesce((SELECT min(last_number) FROM {sync}.feed WHERE last_number >= $2), $2) OFFSET 0) AS reached,
			unnest(hotel_ids) WITH ORDINALITY AS one (hotel_id, nth), LATERAL (SELECT before + nth AS number) AS numbered
		WHERE number > $1 AND number <= $2 ORDER BY number`, next, next+int64(limit)))
	return changes, next + int64(len(changes)), err
}

// One request numbers at most so many entries of change_log, and about so many ids in them.
const entriesPerExtension, idsPerExtension = 5000, 200_000

// extendFeed numbers the oldest committed entries that the feed lacks. Among
// those, all that one run did to one hotel becomes one change. Once a run is told
// to have added a hotel, the tables that it writes later are told as changed.
func extendFeed(ctx context.Context, tx pg.Tx, last int64) error {
	if err := tx.Exec(ctx, `SET LOCAL work_mem = '64MB'`); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		WITH oldest AS (
			SELECT id, sum(cardinality(hotel_ids)) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS ids_before
			FROM {sync}.change_log WHERE NOT in_feed ORDER BY id LIMIT $2),
		taken AS (
			UPDATE {sync}.change_log SET in_feed = true WHERE id = ANY(ARRAY(SELECT id FROM oldest WHERE coalesce(ids_before, 0) < $3))
			RETURNING id, run_id, table_name COLLATE "C" AS table_name, added, removed, hotel_ids),
		written AS MATERIALIZED (
			SELECT run_id, hotel_id, max(id) AS latest, array_agg(DISTINCT table_name ORDER BY table_name) AS tables,
				CASE WHEN max(id) FILTER (WHERE removed) = max(id) THEN 'removed' WHEN bool_or(added) THEN 'added' ELSE 'changed' END AS change
			FROM taken, unnest(hotel_ids) AS hotel_id GROUP BY hotel_id, run_id),
		-- IS TRUE has the few new ids hashed, and not all that the run has added before.
		told_added AS MATERIALIZED (
			SELECT run_id, hotel_id FROM {sync}.feed, unnest(hotel_ids) AS hotel_id
			WHERE change <> 'changed' AND run_id = ANY(ARRAY(SELECT DISTINCT run_id FROM taken WHERE added))
				AND (hotel_id IN (SELECT hotel_id FROM written WHERE change = 'added')) IS TRUE
			GROUP BY hotel_id, run_id HAVING max(last_number) FILTER (WHERE change = 'added') = max(last_number)),
		hotels AS (
			SELECT run_id, hotel_id, latest, tables,
				CASE WHEN change = 'added' AND (run_id, hotel_id) IN (TABLE told_added) THEN 'changed' ELSE change END AS change
			FROM written),
		numbered AS (
			INSERT INTO {sync}.feed
			SELECT $1::bigint + sum(count(*)) OVER (ORDER BY latest, run_id, change, tables), run_id, change, tables, array_agg(hotel_id ORDER BY hotel_id)
			FROM hotels GROUP BY latest, run_id, change, tables RETURNING last_number)
		UPDATE {sync}.feed_state SET last_number = (SELECT max(last_number) FROM numbered) WHERE EXISTS (TABLE numbered)`,
		last, entriesPerExtension, idsPerExtension)
}

// PruneChanges forgets the changes of runs. If some were never numbered then every
// follower has missed them, so they use up a number that no cursor has reached.
func PruneChanges(ctx context.Context, tx pg.Tx, runIDs []int64) error {
	if err := lockFeed(ctx, tx); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		WITH logged AS (DELETE FROM {sync}.change_log WHERE run_id = ANY($1) RETURNING id, in_feed),
		numbered AS (DELETE FROM {sync}.feed WHERE run_id = ANY($1) RETURNING last_number)
		UPDATE {sync}.feed_state SET last_number = last_number + unread::integer,
			pruned_through = CASE WHEN unread THEN last_number + 1 ELSE greatest(pruned_through, (SELECT max(last_number) FROM numbered)) END,
			pruned_entries = pruned_entries + (SELECT coalesce(range_agg(int8range(id, id + 1)), '{}') FROM logged)
		FROM (SELECT EXISTS (SELECT FROM logged WHERE NOT in_feed) AS unread) AS lost`, runIDs)
}
