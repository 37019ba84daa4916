package ledger

import (
	"context"
	"fmt"

	"hotelsync/internal/due"
	"hotelsync/internal/model"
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

// partitionPlanned fills the partitions with the hotels that the run is to take, in the order of their turns.
func partitionPlanned(ctx context.Context, tx pg.Tx, r Run, m *model.Model, partitionsFor func(hotels int) int) error {
	total, err := tx.Count(ctx, `INSERT INTO pg_temp.turns SELECT * FROM (`+turnsOf(r, m)+`) AS turns WHERE $1::bigint > 0`, r.ID)
	if err != nil || total == 0 {
		return err
	}
	const turns = `TABLE pg_temp.turns`
	count := partitionsFor(total)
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
		SELECT id, listed, turn, reason, dense_rank() OVER (ORDER BY first_turn, bucket) AS partition FROM (
			SELECT *, min(turn) OVER (PARTITION BY turn < `+fmt.Sprint(due.NotOwed)+`, bucket) AS first_turn
			FROM (SELECT *, `+bucket+` AS bucket FROM (`+turns+`) AS turns) AS bucketed) AS ordered`, r.ID)
}

// addPartitions stores ids in chunks, in the order of their turns, after the partitions that
// the run has. The query gives id, listed, turn, reason and a partition from 1 up; its $1 is the run.
func addPartitions(ctx context.Context, tx pg.Tx, placed string, args ...any) error {
	return tx.Exec(ctx, `
		WITH placed AS (`+placed+`),
		numbered AS (SELECT *, (row_number() OVER (PARTITION BY partition, turn, listed ORDER BY id) - 1) / 1000 AS nth FROM placed),
		chunked AS (
			INSERT INTO {sync}.chunks (run_id, partition, number, listed, outcomes, ids, reasons)
			SELECT $1, partition + (SELECT max(number) FROM {sync}.tasks WHERE run_id = $1),
				row_number() OVER (PARTITION BY partition ORDER BY turn, NOT listed, nth) - 1,
				listed, repeat('.', count(*)::integer), array_agg(id ORDER BY id), string_agg(reason, '' ORDER BY id)
			FROM numbered GROUP BY partition, turn, listed, nth
			RETURNING partition, length(outcomes) AS size)
		INSERT INTO {sync}.tasks (run_id, number, size) SELECT $1, partition, sum(size) FROM chunked GROUP BY partition`, args...)
}
