package ledger

import (
	"context"

	"hotelsync/internal/guard"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// CountFailures returns the hotels that have failed since the run was last resumed,
// and the run's size. While the listing is read, the stored hotels tell that best.
func CountFailures(ctx context.Context, conn pg.Conn, runID int64) (failed, hotels int, err error) {
	err = conn.QueryRow(ctx, `
		SELECT sum(unreachable + rejected) - failures_forgiven, greatest(sum(size), listed, stored)
		FROM {sync}.runs r JOIN {sync}.tasks ON run_id = r.id WHERE r.id = $1 GROUP BY r.id`, runID).Scan(&failed, &hotels)
	return failed, hotels, err
}

// CountDepartures returns what the verdict on gone hotels needs, but for its witnesses.
func CountDepartures(ctx context.Context, tx pg.Tx, r Run, m *model.Model) (guard.Departures, error) {
	d := guard.Departures{MaxPercent: r.Limits.MaxRemovePercent, FromListing: r.FromListing && r.Route == policy.ByID, WholeCatalogue: r.Hotels == policy.Catalogue}
	var anyUnlisted bool
	err := tx.QueryRow(ctx, `
		SELECT allow_removals OR NOT $2, gone_asked_again, r.listed, t.gone, t.answered, t.kept, coalesce(r.stored, 0), c.unlisted, c.gone FROM {sync}.runs r,
			(SELECT sum(gone + extra) AS gone, sum(settled - gone - extra - unreachable) AS answered, sum(kept) AS kept FROM {sync}.tasks WHERE run_id = $1) AS t,
			(SELECT count(*) FILTER (WHERE NOT listed) > 0 AS unlisted,
				coalesce(sum(length(outcomes) - length(translate(outcomes, 'ge', ''))) FILTER (WHERE listed), 0) AS gone
			FROM {sync}.chunks WHERE run_id = $1 AND partition NOT IN (SELECT number FROM {sync}.tasks WHERE run_id = $1 AND state = 'failed')) AS c
		WHERE id = $1`, r.ID, r.Guarded).Scan(&d.Allowed, &d.AskedAgain, &d.Listed, &d.Gone, &d.Answered, &d.Unproved, &d.Stored, &anyUnlisted, &d.ListedYetGone)
	if err != nil || (!anyUnlisted && (d.Allowed || d.Gone == 0)) {
		return d, err
	}
	err = tx.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE gone), count(*) FILTER (WHERE answered), coalesce(min(hotel_id) FILTER (WHERE answered), ''),
			count(*) FILTER (WHERE NOT listed), least(count(*), (SELECT stored FROM {sync}.runs WHERE id = $1))
		FROM (SELECT DISTINCT hotel_id FROM (`+store.StoredIDs(m)+`) AS s) AS stored
		LEFT JOIN (
			SELECT id AS suspect, listed, `+isGone+` AS gone, NOT listed AND outcome IN ('u', 'w', 'd', 'h') AS answered
			FROM {sync}.chunks, unnest(ids, string_to_array(outcomes, NULL)) AS one (id, outcome)
			WHERE run_id = $1 AND (NOT listed OR (outcomes ~ '[ge]' AND `+isGone+`))
		) AS suspects ON suspect = hotel_id`, r.ID).Scan(&d.Leaving, &d.Unlisted, &d.UnlistedExample, &d.Lacking, &d.Stored)
	return d, err
}
