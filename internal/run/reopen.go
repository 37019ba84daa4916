package run

import (
	"context"

	"hotelsync/internal/pg"
)

const (
	isGone    = `outcome IN ('g', 'e')`
	isEmptied = `outcome <> '.' AND hotel_id IN (SELECT hotel_id FROM {sync}.emptied WHERE run_id = $1)`
)

// reopen unsettles the hotels that meet the condition, so that the run asks for
// them again. No partition may be in a worker's hands.
func reopen(ctx context.Context, tx pg.Tx, runID int64, condition string) error {
	type undone struct {
		Partition int
		Outcomes  string
	}
	partitions, err := pg.Structs[undone](tx.Query(ctx, `
		WITH spread AS (
			SELECT partition, c.number, nth, outcome, `+condition+` AS again
			FROM {sync}.chunks c JOIN {sync}.tasks t ON (t.run_id, t.number) = (c.run_id, partition) AND state <> 'failed',
				unnest(ids, string_to_array(outcomes, NULL)) WITH ORDINALITY AS one (hotel_id, outcome, nth)
			WHERE c.run_id = $1),
		redone AS (
			SELECT partition, number, string_agg(CASE WHEN again THEN '.' ELSE outcome END, '' ORDER BY nth) AS outcomes,
				string_agg(outcome, '') FILTER (WHERE again) AS undone
			FROM spread GROUP BY partition, number HAVING bool_or(again)),
		saved AS (
			UPDATE {sync}.chunks c SET outcomes = r.outcomes FROM redone r WHERE (c.run_id, c.partition, c.number) = ($1, r.partition, r.number))
		SELECT partition, string_agg(undone, '') AS outcomes FROM redone GROUP BY partition`, runID))
	if err != nil || len(partitions) == 0 {
		return err
	}
	for _, p := range partitions {
		counts := tally{by: map[outcome]int{}, settled: -len(p.Outcomes)}
		for _, o := range []outcome(p.Outcomes) {
			counts.by[o]--
		}
		if _, err := counts.addTo(ctx, tx, runID, p.Partition); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `
		WITH waiting AS (UPDATE {sync}.tasks SET state = 'pending', job_id = NULL WHERE run_id = $1 AND settled < size AND state = 'done'),
		unfinished AS (DELETE FROM {sync}.tasks WHERE run_id = $1 AND number = $2)
		UPDATE {sync}.runs SET repeated = true WHERE id = $1`, runID, finishTask)
}

// overtaken reports whether another run has written since this one paused.
func (c *steering) overtaken(ctx context.Context, r runRow) (overtaken bool, err error) {
	err = c.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM {sync}.runs WHERE `+isWriting+` AND stopped_at > (SELECT stopped_at FROM {sync}.runs WHERE id = $1))`,
		r.ID).Scan(&overtaken)
	return overtaken, err
}

// outdated reports a paused run whose ids or findings no longer describe the database.
func (c *steering) outdated(ctx context.Context, r runRow) (bool, error) {
	if r.Kind != Replay && r.Kind != Verify {
		return false, nil
	}
	return c.overtaken(ctx, r)
}

// doubt has a paused run ask again where its answers may have gone out of date.
// A mended supplier has the lists that were emptied before the guard stepped in,
// and another run may have found gone hotels back.
func (c *steering) doubt(ctx context.Context, r runRow, allowRemovals bool) error {
	if switched, err := hasSwitched(ctx, c.Tx, r); err != nil || switched {
		return err
	}
	if r.EmptyingStopped && !allowRemovals {
		if err := reopen(ctx, c.Tx, r.ID, isEmptied); err != nil {
			return err
		}
	}
	if overtaken, err := c.overtaken(ctx, r); err != nil || !overtaken {
		return err
	}
	return reopen(ctx, c.Tx, r.ID, isGone)
}
