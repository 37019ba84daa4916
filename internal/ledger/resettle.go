package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// ReopenGone has the run ask again for the hotels that were said to be gone. No partition may be in a worker's hands.
func ReopenGone(ctx context.Context, tx pg.Tx, runID int64) error {
	some, err := resettle(ctx, tx, runID, pgx.NamedArgs{}, isGone, `SELECT '', '' WHERE false`, `CASE WHEN `+isGone+` THEN '.' ELSE outcome END`)
	if err != nil || !some {
		return err
	}
	err = tx.Exec(ctx, `
		WITH waiting AS (UPDATE {sync}.tasks SET state = 'pending', job_id = NULL, deferred = 0 WHERE run_id = $1 AND settled < size AND state = 'done'),
		unjudged AS (UPDATE {sync}.runs SET judged = false, repeated = true WHERE id = $1)
		DELETE FROM {sync}.tasks WHERE run_id = $1 AND number = $2`, runID, FinishTask)
	if err != nil {
		return err
	}
	return reopenAbsence(ctx, tx, runID)
}

// ReopenGoneOnce is ReopenGone for a run that doubts the supplier, which asks again only once.
func ReopenGoneOnce(ctx context.Context, tx pg.Tx, runID int64) error {
	if first, err := tx.Found(ctx, `UPDATE {sync}.runs SET gone_asked_again = true WHERE id = $1 AND NOT gone_asked_again`, runID); err != nil || !first {
		return err
	}
	return ReopenGone(ctx, tx, runID)
}

// resettle gives the hotels of @run other outcomes, and reports whether it did for any. Among is a condition on a hotel's
// outcome, fates selects hotels' ids with a letter each, and outcome is an expression in a hotel's outcome and fate.
// The gone hotels of a failed partition count as failed, and stay.
func resettle(ctx context.Context, tx pg.Tx, runID int64, arguments pgx.NamedArgs, among, fates, outcome string) (bool, error) {
	type change struct {
		Partition, Chunk int
		Outcomes, Next   string
		Places           []int
	}
	// The planner cannot tell how many ids the arrays hold, and would work the fates out again for each chunk.
	if err := tx.Exec(ctx, `SET LOCAL work_mem = '64MB'; SET LOCAL enable_mergejoin = off; SET LOCAL enable_nestloop = off`); err != nil {
		return false, err
	}
	arguments["run"] = runID
	changes, err := pg.Structs[change](tx.Query(ctx, `
		WITH hotels AS MATERIALIZED (
			SELECT partition, c.number, hotel_id, outcome, nth
			FROM {sync}.chunks c JOIN {sync}.tasks t ON (t.run_id, t.number) = (c.run_id, partition)
				CROSS JOIN unnest(ids, string_to_array(outcomes, NULL)) WITH ORDINALITY AS one (hotel_id, outcome, nth)
			WHERE c.run_id = @run AND (`+among+`) AND NOT (state = 'failed' AND `+isGone+`)),
		changed AS (
			SELECT partition, number, array_agg(nth - 1) AS places, string_agg(next, '') AS next
			FROM hotels LEFT JOIN (`+fates+`) AS fates (hotel_id, fate) USING (hotel_id), LATERAL (SELECT `+outcome+` AS next) AS fresh
			WHERE next <> outcome GROUP BY partition, number)
		SELECT partition, number AS chunk, outcomes, next, places FROM changed JOIN {sync}.chunks USING (partition, number) WHERE run_id = @run`, arguments))
	if err != nil {
		return false, err
	}
	if err := tx.Exec(ctx, `SET LOCAL enable_nestloop = DEFAULT`); err != nil || len(changes) == 0 {
		return false, err
	}
	counts := map[int]map[Outcome]int{}
	var partitions, chunks []int
	var outcomes []string
	for _, c := range changes {
		if counts[c.Partition] == nil {
			counts[c.Partition] = map[Outcome]int{}
		}
		letters := []Outcome(c.Outcomes)
		for i, place := range c.Places {
			counts[c.Partition][letters[place]]--
			counts[c.Partition][c.Next[i]]++
			letters[place] = c.Next[i]
		}
		partitions, chunks, outcomes = append(partitions, c.Partition), append(chunks, c.Chunk), append(outcomes, string(letters))
	}
	for partition, by := range counts {
		if err := (tally{by: by, settled: -by[Unsettled]}).addTo(ctx, tx, runID, partition); err != nil {
			return false, err
		}
	}
	return true, tx.Exec(ctx, `
		UPDATE {sync}.chunks c SET outcomes = next FROM unnest($2::integer[], $3::integer[], $4::text[]) AS changed (partition, number, next)
		WHERE (c.run_id, c.partition, c.number) = ($1, changed.partition, changed.number)`, runID, partitions, chunks, outcomes)
}
