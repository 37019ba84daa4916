package due

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// Closing is what a run that is closing has shown. Its lists hold the letters of outcomes, which only the ledger knows.
type Closing struct {
	RunID int64
	// Settled selects hotel_id, outcome, and the reason for which it was taken or NULL. Its argument is @run.
	Settled string
	// AsOf is when the run's content was current.
	AsOf time.Time

	// Checked hotels are in step with the supplier. Gone ones are among them, and Failed ones have an open failure.
	Checked, Gone, Failed []string
	// ClearsDue says that checked and failed hotels are no longer owed. ClearsAbsent says the same of the hotels that the run lacks.
	ClearsDue, ClearsAbsent bool

	// Unreached hotels stay owed since when they were, unless another run has checked them meanwhile.
	Unreached       []string
	UnreachedReason Reason
	// Outdated hotels are owed from now on.
	Outdated       []string
	OutdatedReason Reason
	// Held hotels are owed from now on too.
	Held []string

	// These say as of when a hotel's rows are, where no check does. Dated hotels have the run's content.
	// Accepted ones have that of the run which held them, and Reverted ones have lost what they had.
	Dated, Accepted, Reverted []string
}

// Note records which hotels a run has checked and changed, and which it leaves owed.
func Note(ctx context.Context, tx pg.Tx, c Closing) error {
	// The planner cannot tell how many ids the arrays hold.
	if err := tx.Exec(ctx, `SET LOCAL work_mem = '64MB'; SET LOCAL enable_nestloop = off`); err != nil {
		return err
	}
	err := tx.Exec(ctx, `
		WITH changed AS (`+changedByRun+`),
		shown AS MATERIALIZED (
			SELECT `+bucketOfHotel+` AS bucket, hotel_id, changed_at, reason, outcome,
				outcome = ANY(@checked) AS checked, outcome = ANY(@failed) AS failed, outcome = ANY(@unreached) AS unreached,
				CASE WHEN outcome = ANY(@held) THEN @held_reason WHEN outcome = ANY(@outdated) THEN @outdated_reason::text END AS owed_for,
				coalesce(removed, CASE WHEN outcome = ANY(@checked) OR outcome = ANY(@dated) THEN outcome = ANY(@gone) END) AS gone
			FROM (`+c.Settled+`) AS settled LEFT JOIN changed USING (hotel_id)),
		noted AS (
			SELECT * FROM {sync}.hotel_checks WHERE bucket = ANY(ARRAY(
				SELECT bucket FROM shown UNION SELECT bucket FROM {sync}.checks WHERE @clears_absent AND `+hasOwed+`))),
		merged AS (
			SELECT bucket, hotel_id, due_at, due_reason, reason, owed_for,
				greatest(noted.checked_at, CASE WHEN checked THEN @as_of::timestamptz END) AS checked_at,
				greatest(noted.changed_at, shown.changed_at) AS changed_at,
				CASE WHEN checked OR outcome = ANY(@reverted) THEN NULL
					WHEN outcome = ANY(@dated) THEN greatest(content_as_of, @as_of)
					WHEN outcome = ANY(@accepted) THEN greatest(content_as_of, due_at) ELSE content_as_of END AS content_as_of,
				coalesce(shown.gone, noted.gone, false) AS gone,
				unreached AND coalesce(noted.checked_at <= @as_of, true) AS unreached,
				@clears_due AND coalesce(checked OR failed, @clears_absent) AND due_at <= @as_of AS cleared
			FROM noted FULL JOIN shown USING (bucket, hotel_id)),
		next AS (
			SELECT bucket, hotel_id, checked_at, changed_at, content_as_of, gone,
				CASE WHEN owed_for IS NOT NULL THEN @as_of WHEN unreached THEN coalesce(due_at, @as_of) WHEN cleared THEN NULL ELSE due_at END AS due_at,
				CASE WHEN owed_for IS NOT NULL THEN least(owed_for COLLATE "C", CASE WHEN cleared THEN NULL ELSE due_reason END)
					WHEN unreached THEN coalesce(reason, least(due_reason COLLATE "C", @unreached_reason::text))
					WHEN cleared THEN NULL ELSE due_reason END AS due_reason
			FROM merged)
		`+saveBuckets, pgx.NamedArgs{
		"run": c.RunID, "as_of": c.AsOf, "clears_due": c.ClearsDue, "clears_absent": c.ClearsAbsent,
		"checked": list(c.Checked), "gone": list(c.Gone), "failed": list(c.Failed), "unreached": list(c.Unreached), "outdated": list(c.Outdated),
		"unreached_reason": c.UnreachedReason, "outdated_reason": c.OutdatedReason, "held": list(c.Held), "held_reason": Held,
		"dated": list(c.Dated), "accepted": list(c.Accepted), "reverted": list(c.Reverted),
	})
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `SET LOCAL enable_nestloop = DEFAULT`)
}

// list is empty where a nil slice would be NULL.
func list(outcomes []string) []string { return append([]string{}, outcomes...) }

// changedByRun groups by the arrays first, as the entries of a batch's tables often name the same hotels.
const changedByRun = `
	SELECT hotel_id, max(changed_at) AS changed_at, bool_or(removed) AS removed
	FROM (SELECT hotel_ids, max(changed_at) AS changed_at, bool_or(removed) AS removed FROM {sync}.change_log WHERE run_id = @run GROUP BY hotel_ids) AS batches,
		unnest(hotel_ids) AS hotel_id
	GROUP BY hotel_id`

const saveBuckets = `
	INSERT INTO {sync}.checks (bucket, ids, checked_at, changed_at, gone, due_at, due_reason, content_as_of, oldest)
	SELECT bucket, array_agg(hotel_id), array_agg(checked_at), array_agg(changed_at), array_agg(gone), array_agg(due_at), array_agg(due_reason),
		array_agg(content_as_of), min(coalesce(checked_at, due_at)) FILTER (WHERE NOT gone)
	FROM next GROUP BY bucket
	ON CONFLICT (bucket) DO UPDATE SET (ids, checked_at, changed_at, gone, due_at, due_reason, content_as_of, oldest) =
		(excluded.ids, excluded.checked_at, excluded.changed_at, excluded.gone, excluded.due_at, excluded.due_reason, excluded.content_as_of, excluded.oldest)`
