package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// ReopenGone has the run ask again for the hotels that were said to be gone. No partition may be in a worker's hands.
func ReopenGone(ctx context.Context, tx pg.Tx, runID int64) error {
	some, err := resettle(ctx, tx, pgx.NamedArgs{"run": runID}, `SELECT '', '' WHERE false`, `CASE WHEN `+isGone+` THEN '.' ELSE outcome END`)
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

// resettle gives the hotels of @run other outcomes, and reports whether it did for any. Fates selects
// hotels' ids with a letter each. Outcome is an expression in a hotel's outcome and fate.
func resettle(ctx context.Context, tx pg.Tx, arguments pgx.NamedArgs, fates, outcome string) (bool, error) {
	type change struct {
		RunID         int64
		Partition     int
		Before, After string
	}
	if err := tx.Exec(ctx, `SET LOCAL work_mem = '64MB'`); err != nil {
		return false, err
	}
	changes, err := pg.Structs[change](tx.Query(ctx, `
		WITH spread AS (
			SELECT partition, c.number, nth, outcome,
				CASE WHEN state = 'failed' AND `+isGone+` THEN outcome ELSE `+outcome+` END AS next -- those count as failed
			FROM {sync}.chunks c JOIN {sync}.tasks t ON (t.run_id, t.number) = (c.run_id, partition)
				CROSS JOIN unnest(ids, string_to_array(outcomes, NULL)) WITH ORDINALITY AS one (hotel_id, outcome, nth)
				LEFT JOIN (`+fates+`) AS fates (hotel_id, fate) USING (hotel_id)
			WHERE c.run_id = @run),
		redone AS (
			SELECT partition, number, string_agg(next, '' ORDER BY nth) AS outcomes,
				string_agg(outcome, '') FILTER (WHERE next <> outcome) AS before, string_agg(next, '') FILTER (WHERE next <> outcome) AS after
			FROM spread GROUP BY partition, number HAVING bool_or(next <> outcome)),
		saved AS (
			UPDATE {sync}.chunks c SET outcomes = r.outcomes FROM redone r WHERE (c.run_id, c.partition, c.number) = (@run, r.partition, r.number))
		SELECT @run::bigint AS run_id, partition, string_agg(before, '') AS before, string_agg(after, '') AS after FROM redone GROUP BY partition`, arguments))
	if err != nil {
		return false, err
	}
	for _, c := range changes {
		counts := tally{by: map[Outcome]int{}}
		for i := range len(c.Before) {
			counts.by[c.Before[i]]--
			counts.by[c.After[i]]++
		}
		counts.settled = -counts.by[Unsettled]
		if err := counts.addTo(ctx, tx, c.RunID, c.Partition); err != nil {
			return false, err
		}
	}
	return len(changes) > 0, nil
}
