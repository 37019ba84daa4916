package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
)

// tally counts hotels by outcome, for a task's row.
type tally struct {
	by                                       map[Outcome]int
	settled, removed, dropped, partlyWritten int
}

func (t tally) addTo(ctx context.Context, tx pg.Tx, runID int64, number int) error {
	return tx.Exec(ctx, `
		UPDATE {sync}.tasks SET settled = settled + $3, written = written + $4, unchanged = unchanged + $5,
			unreachable = unreachable + $6, rejected = rejected + $7, gone = gone + $8, missing = missing + $9,
			different = different + $10, extra = extra + $11, removed = removed + $12, dropped = dropped + $13, partly_written = partly_written + $14, waiting = waiting + $15,
			state = CASE WHEN settled + $3 = size AND pass IS NULL THEN 'done' ELSE state END
		WHERE run_id = $1 AND number = $2`,
		runID, number, t.settled, t.by[Written], t.by[Unchanged]+t.by[Newer], t.by[Unreachable], t.by[Rejected], t.by[Gone],
		t.by[Missing], t.by[Different], t.by[Extra], t.removed, t.dropped, t.partlyWritten, t.by[Waiting])
}

const refusedByRun = `SELECT hotel_id FROM {sync}.compensation WHERE run_id = @run AND stage = @write AND resolved_at IS NULL`

// CorrectCounts puts on the finish's task what happened to hotels after they were
// settled, and returns how many of the run's hotels are left out of step. A further
// language that failed counts as one.
func CorrectCounts(ctx context.Context, tx pg.Tx, r Run) (outOfStep int, err error) {
	arguments := pgx.NamedArgs{"run": r.ID, "write": compensation.Write, "reports": r.Reports}
	late := tally{by: map[Outcome]int{}}
	// The database may refuse a settled hotel's removal, or its part in a switch.
	refused, err := pg.Values[string](tx.Query(ctx, `
		WITH refused AS (`+refusedByRun+`)
		SELECT outcome FROM {sync}.outcomes
		WHERE EXISTS (TABLE refused) AND run_id = @run AND outcome IN ('w', 'g', 'e') AND hotel_id IN (TABLE refused)`, arguments))
	if err != nil {
		return 0, err
	}
	for _, was := range refused {
		late.by[was[0]]--
		late.by[Rejected]++
	}
	// A hotel that was unchanged in the first language counts as what it was in another, a failure first.
	translated, err := pg.Values[string](tx.Query(ctx, `
		SELECT DISTINCT ON (hotel_id) t.outcome FROM {sync}.translated t JOIN {sync}.outcomes o USING (run_id, hotel_id)
		WHERE EXISTS (SELECT FROM {sync}.translated WHERE run_id = $1) AND run_id = $1 AND o.outcome = 'u'
		ORDER BY hotel_id, t.outcome NOT IN ('x', 'r'), pass`, r.ID))
	if err != nil {
		return 0, err
	}
	for _, outcome := range translated {
		late.by[Unchanged]--
		late.by[outcome[0]]++
	}
	// A hotel that was written just before a crash is found unchanged after it.
	var rewritten int
	err = tx.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM (SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = @run AND removed EXCEPT `+refusedByRun+`) AS removed),
			CASE WHEN repeated AND NOT @reports THEN (SELECT count(*) FROM (
				SELECT hotel_id FROM {sync}.outcomes WHERE run_id = @run AND outcome = 'u'
				INTERSECT SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = @run
				EXCEPT SELECT hotel_id FROM {sync}.translated WHERE run_id = @run) AS rewritten) ELSE 0 END
		FROM {sync}.runs WHERE id = @run`, arguments).Scan(&late.removed, &rewritten)
	if err != nil {
		return 0, err
	}
	late.by[Written] += rewritten
	late.by[Unchanged] -= rewritten
	if err := late.addTo(ctx, tx, r.ID, FinishTask); err != nil {
		return 0, err
	}
	err = tx.QueryRow(ctx, `
		SELECT sum(unreachable + rejected + waiting + CASE WHEN $2 THEN 0 ELSE missing + different + extra END + CASE WHEN $3 THEN 0 ELSE deferred END) + count(*) FILTER (WHERE state = 'failed')
		FROM {sync}.tasks WHERE run_id = $1`,
		r.ID, r.Writes, r.MayDefer).Scan(&outOfStep)
	return outOfStep, err
}
