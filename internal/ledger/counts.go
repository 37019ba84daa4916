package ledger

import (
	"context"

	"hotelsync/internal/guard"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// The counts that the guards judge.

// CountFailures returns the hotels that have failed since the run was last resumed,
// and the run's size. While the listing is read, the stored hotels tell that best.
func CountFailures(ctx context.Context, conn pg.Conn, runID int64) (failed, hotels int, err error) {
	err = conn.QueryRow(ctx, `
		SELECT sum(unreachable + rejected) - failures_forgiven, greatest(sum(size), listed, stored)
		FROM {sync}.runs r JOIN {sync}.tasks ON run_id = r.id WHERE r.id = $1 GROUP BY r.id`, runID).Scan(&failed, &hotels)
	return failed, hotels, err
}

// CountDepartures returns what the removal guard needs, but for its witnesses.
func CountDepartures(ctx context.Context, tx pg.Tx, r Run, m *model.Model) (guard.Departures, error) {
	d := guard.Departures{MaxPercent: r.Limits.MaxRemovePercent, FromListing: r.FromListing && r.Route == policy.ByID, WholeCatalogue: r.Hotels == policy.Catalogue}
	var anyUnlisted bool
	err := tx.QueryRow(ctx, `
		SELECT allow_removals OR NOT $2, gone_asked_again, r.listed, t.gone, t.answered, t.kept, coalesce(r.stored, 0), c.unlisted, c.gone FROM {sync}.runs r,
			(SELECT sum(gone + extra) AS gone, sum(settled - gone - extra - unreachable) AS answered, sum(kept) AS kept FROM {sync}.tasks WHERE run_id = $1) AS t,
			(SELECT count(*) FILTER (WHERE NOT listed) > 0 AS unlisted,
				coalesce(sum(length(outcomes) - length(translate(outcomes, 'ge', ''))) FILTER (WHERE listed), 0) AS gone
			FROM {sync}.chunks WHERE run_id = $1 AND partition NOT IN (SELECT number FROM {sync}.tasks WHERE run_id = $1 AND state = 'failed')) AS c
		WHERE id = $1`, r.ID, r.Guarded).Scan(&d.Allowed, &d.AskedAgain, &d.Listed, &d.Gone, &d.Answered, &d.Kept, &d.Stored, &anyUnlisted, &d.ListedYetGone)
	if err != nil || (!anyUnlisted && (d.Allowed || d.Gone == 0)) {
		return d, err
	}
	err = tx.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE gone), count(*) FILTER (WHERE answered), coalesce(min(hotel_id) FILTER (WHERE answered), ''),
			least(count(*), (SELECT stored FROM {sync}.runs WHERE id = $1))
		FROM (SELECT DISTINCT hotel_id FROM (`+store.StoredIDs(m)+`) AS s) AS stored
		LEFT JOIN (
			SELECT id AS suspect, `+isGone+` AS gone, NOT listed AND outcome IN ('u', 'w', 'd') AS answered
			FROM {sync}.chunks, unnest(ids, string_to_array(outcomes, NULL)) AS one (id, outcome)
			WHERE run_id = $1 AND (NOT listed OR (outcomes ~ '[ge]' AND `+isGone+`))
		) AS suspects ON suspect = hotel_id`, r.ID).Scan(&d.Leaving, &d.Unlisted, &d.UnlistedExample, &d.Stored)
	return d, err
}

// HoldEmptied keeps other batches from changing the run's count of emptied hotels until the
// transaction ends. It returns whether the guard is lifted, and the hotels compared and settled so far.
func HoldEmptied(ctx context.Context, tx pg.Tx, runID int64) (allowed bool, compared int, err error) {
	err = tx.QueryRow(ctx, `
		SELECT allow_removals, (SELECT sum(settled - unreachable - gone - extra) FROM {sync}.tasks WHERE run_id = $1)
		FROM {sync}.runs WHERE id = $1 FOR NO KEY UPDATE`, runID).Scan(&allowed, &compared)
	return allowed, compared, err
}

// CountEmptied forgets the hotels that have rows in the table again, and returns how
// many hotels the run would have left without any if those of emptying lost theirs too.
func CountEmptied(ctx context.Context, tx pg.Tx, runID int64, table string, refilled, emptying []string) (total int, err error) {
	err = tx.Exec(ctx, `DELETE FROM {sync}.emptied WHERE run_id = $1 AND table_name = $2 AND hotel_id = ANY($3)`, runID, table, refilled)
	if err != nil || len(emptying) == 0 {
		return 0, err
	}
	err = tx.QueryRow(ctx, `
		SELECT count(*) + cardinality($3::text[]) FROM {sync}.emptied WHERE run_id = $1 AND table_name = $2 AND hotel_id <> ALL($3)`,
		runID, table, emptying).Scan(&total)
	return total, err
}

// AddEmptied notes hotels that are about to lose all their rows in the table.
func AddEmptied(ctx context.Context, tx pg.Tx, runID int64, table string, ids []string) error {
	return tx.Exec(ctx, `INSERT INTO {sync}.emptied SELECT $1, $2, unnest($3::text[]) ON CONFLICT DO NOTHING`, runID, table, ids)
}
