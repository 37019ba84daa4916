package ledger

import (
	"context"
	"fmt"

	"hotelsync/internal/pg"
)

// PartitionBy says how ids are spread over partitions.
type PartitionBy string

// The ways to partition. Auto chooses Range, whose batches touch neighbouring index pages.
const (
	Auto   PartitionBy = "auto"
	Range  PartitionBy = "range"
	Hash   PartitionBy = "hash"
	Modulo PartitionBy = "modulo" // an id that is no whole number goes by its hash
)

// CancelledBefore returns the full run before r if it was cancelled and r is a full run too, or else 0.
func CancelledBefore(ctx context.Context, conn pg.Conn, r Run) (id int64, err error) {
	err = conn.QueryRow(ctx, `
		SELECT coalesce(max(id) FILTER (WHERE status = 'cancelled' AND $2), 0) FROM (
			SELECT id, status FROM {sync}.runs r WHERE kind = 'sync' AND id < $1 AND EXISTS (SELECT FROM {sync}.chunks WHERE run_id = r.id)
			ORDER BY id DESC LIMIT 1) AS last`, r.ID, r.Kind == Full).Scan(&id)
	return id, err
}

// partitionPlanned gives each id a turn, and fills the partitions in that order.
// After a cancelled full run, the hotels that it never reached come first, in the
// order that it had for them: nights that are all too short still get round to every hotel.
func partitionPlanned(ctx context.Context, tx pg.Tx, r Run, total, count int) error {
	cancelled, err := CancelledBefore(ctx, tx.Conn, r)
	if err != nil {
		return err
	}
	turns := `SELECT *, 0 AS turn FROM pg_temp.planned`
	if cancelled != 0 && r.Route == ByID { // a turn of NULL sorts last
		turns = fmt.Sprintf(`SELECT id, p.listed, CASE WHEN o.outcome <> '.' THEN NULL ELSE coalesce(o.partition, 0) END AS turn
			FROM pg_temp.planned p LEFT JOIN {sync}.outcomes o ON o.run_id = %d AND o.hotel_id = p.id`, cancelled)
	}
	bucket := fmt.Sprintf(`(hashtext(id) & 2147483647) %% %d`, count)
	switch r.Limits.PartitionBy {
	case Hash:
	case Modulo:
		bucket = fmt.Sprintf(`CASE WHEN id ~ '^[0-9]{1,100}$' THEN (id::numeric %% %d)::integer ELSE %s END`, count, bucket)
	default:
		return addPartitions(ctx, tx, fmt.Sprintf(`
			SELECT *, (row_number() OVER (ORDER BY turn, id) - 1) * %d / %d + 1 AS partition FROM (%s) AS turns`, min(count, total), total, turns), r.ID)
	}
	return addPartitions(ctx, tx, `
		SELECT id, listed, turn, dense_rank() OVER (ORDER BY first_turn, bucket) AS partition FROM (
			SELECT *, min(turn) OVER (PARTITION BY turn IS NULL, bucket) AS first_turn
			FROM (SELECT *, `+bucket+` AS bucket FROM (`+turns+`) AS turns) AS bucketed) AS ordered`, r.ID)
}

// addPartitions stores ids in chunks, after the partitions that the run has. The
// query gives id, listed, turn and a partition from 1 up; its $1 is the run.
func addPartitions(ctx context.Context, tx pg.Tx, placed string, args ...any) error {
	return tx.Exec(ctx, `
		WITH placed AS (`+placed+`),
		numbered AS (SELECT *, (row_number() OVER (PARTITION BY partition, listed ORDER BY turn, id) - 1) / 1000 AS nth FROM placed),
		chunked AS (
			INSERT INTO {sync}.chunks (run_id, partition, number, listed, outcomes, ids)
			SELECT $1, partition + (SELECT max(number) FROM {sync}.tasks WHERE run_id = $1), 2 * nth + (NOT listed)::integer,
				listed, repeat('.', count(*)::integer), array_agg(id)
			FROM numbered GROUP BY partition, listed, nth
			RETURNING partition, length(outcomes) AS size)
		INSERT INTO {sync}.tasks (run_id, number, size) SELECT $1, partition, sum(size) FROM chunked GROUP BY partition`, args...)
}
