package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/held"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// SettleTranslations is Settle for a pass in a further language. It resolves no entry: the first language's pass has done that.
func SettleTranslations(ctx context.Context, tx pg.Tx, r Run, partition int, verdicts []Verdict) error {
	var ids, outcomes []string
	var failed []Verdict
	for _, v := range verdicts {
		if v.Outcome == Waiting { // the run's close gives a held hotel its outcome
			v.Outcome = Written
		}
		if v.Outcome != Unchanged {
			ids, outcomes = append(ids, v.ID), append(outcomes, string(v.Outcome))
		}
		if len(v.Failures) > 0 {
			v.Outcome, v.InPart = Unreachable, true
			failed = append(failed, v)
		}
	}
	if err := saveFindings(ctx, tx, r.ID, verdicts); err != nil {
		return err
	}
	if err := countColumns(ctx, tx, r, partition, verdicts); err != nil {
		return err
	}
	if err := Compensate(ctx, tx, r, failed); err != nil {
		return err
	}
	if err := tallySigns(ctx, tx, r, partition, verdicts, nil); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		WITH progress AS (UPDATE {sync}.tasks SET settled = least(size, settled + $3) WHERE run_id = $1 AND number = $2)
		INSERT INTO {sync}.translated SELECT $1, *, $2 FROM unnest($4::text[], $5::text[]) ORDER BY 2
		ON CONFLICT (run_id, hotel_id, pass) DO UPDATE SET outcome = excluded.outcome WHERE excluded.outcome IN ('x', 'r')`, r.ID, partition, len(verdicts), ids, outcomes)
}

// takenByPass selects the hotels that the further language's @pass of @run has taken, each with that language.
// The language alone would not do, as each for_each value has a pass in it.
const takenByPass = `SELECT unnest(ids), language FROM {sync}.translation_chunks WHERE run_id = @run AND partition = @pass`

// forgetTranslations drops all that an earlier try of a further language's pass found and did not make live.
// The next try may lack a hotel, and would then not replace what was kept for it.
func forgetTranslations(ctx context.Context, tx pg.Tx, r Run, number int) error {
	arguments := pgx.NamedArgs{"run": r.ID, "pass": number, "writes": r.Writes, "swaps": r.Swaps()}
	if tried, err := tx.Found(ctx, takenByPass+` LIMIT 1`, arguments); err != nil || !tried {
		return err
	}
	const isTaken = `(hotel_id, language) IN (` + takenByPass + `)`
	// A failure stays counted, as its compensation entry stays open. An example stays if another pass bears it out.
	err := execAll(ctx, tx, []any{arguments}, `
		DELETE FROM {sync}.translated WHERE run_id = @run AND pass = @pass AND (NOT @writes OR outcome NOT IN ('x', 'r')
			AND (@swaps OR hotel_id IN (SELECT hotel_id FROM {sync}.held WHERE run_id = @run AND `+isTaken+`)))`, `
		DELETE FROM {sync}.findings WHERE run_id = @run AND hotel_id IN (
			SELECT hotel_id FROM {sync}.findings WHERE run_id = @run
			INTERSECT SELECT hotel_id FROM {sync}.outcomes WHERE NOT @writes AND run_id = @run AND outcome = 'u'
			EXCEPT SELECT hotel_id FROM {sync}.translated WHERE run_id = @run)`)
	if err != nil {
		return err
	}
	if err := held.ForgetWhere(ctx, tx, r.ID, isTaken, arguments); err != nil {
		return err
	}
	if r.Swaps() {
		if err := store.WithdrawTranslations(ctx, tx.Conn, takenByPass, arguments); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `
		WITH arrived AS (DELETE FROM {sync}.arrivals WHERE partition = @pass)
		DELETE FROM {sync}.translation_chunks WHERE run_id = @run AND partition = @pass`, arguments)
}
