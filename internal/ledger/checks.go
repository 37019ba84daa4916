package ledger

import (
	"context"
	"fmt"
	"time"

	"hotelsync/internal/pg"
)

const (
	bucketOfHotel = `hashtext(hotel_id) & 255`
	hasOwed       = `array_remove(due_at, NULL) <> '{}'`
)

// noteChecks records, as a run closes, which hotels it has checked and changed, and which it leaves owed a fetch.
// A check counts from the run's start, which is never later than the supplier's answer.
func noteChecks(ctx context.Context, tx pg.Tx, r Run, status Status) error {
	finished := status == Succeeded || status == Partial
	// The outcomes that leave a hotel in step with the supplier, and those that leave it for the next full sync.
	checked, owed := "u", ""
	switch {
	case r.Kind == Undo:
		checked, owed = "", "wug." // it puts back what the supplier has since changed
	case r.Kind == Remove:
		checked = ""
	case !r.Writes():
	case finished:
		checked, owed = "uwgmde", "."
	case r.Swaps():
		owed = ".gw"
	case r.Kind == Full:
		checked, owed = "uw", ".g"
	default:
		checked = "uwmd"
	}
	// A local file may be older than the rows that it replaces, and than a change that is owed.
	pays := r.Writes() && r.File == ""
	if r.File != "" && r.Writes() {
		owed += "wmd"
	}
	// Such a run takes every owed hotel that is still listed, stored or failed. The others have left.
	forgivesRest := finished && r.Kind == Full && r.Route == ByID
	return tx.Exec(ctx, `SET LOCAL work_mem = '64MB'; SET LOCAL enable_nestloop = off; `+fmt.Sprintf(`
		WITH run AS (SELECT started_at FROM {sync}.runs WHERE id = %[1]d),
		settled AS (
			SELECT hotel_id, outcome, reason FROM {sync}.chunks,
				unnest(ids, string_to_array(outcomes, NULL), string_to_array(reasons, NULL)) AS one (hotel_id, outcome, reason)
			WHERE run_id = %[1]d),
		changed AS (
			SELECT hotel_id, max(changed_at) AS changed_at, bool_or(removed) AS removed
			FROM ( -- the entries of a batch's tables often name the same hotels
				SELECT hotel_ids, max(changed_at) AS changed_at, bool_or(removed) AS removed FROM {sync}.change_log WHERE run_id = %[1]d GROUP BY hotel_ids
			) AS batches, unnest(hotel_ids) AS hotel_id GROUP BY hotel_id),
		fresh AS MATERIALIZED (
			SELECT %[4]s AS bucket, hotel_id, changed_at, reason, (TABLE run) AS started_at, outcome IN ('x', 'r') AS failed,
				strpos('%[2]s', outcome) > 0 AS checked, strpos('%[3]s', outcome) > 0 AS owed,
				coalesce(removed, CASE WHEN strpos('%[2]s', outcome) > 0 THEN outcome IN ('g', 'e') END) AS gone
			FROM settled LEFT JOIN changed USING (hotel_id)),
		merged AS (
			SELECT bucket, hotel_id, greatest(old.checked_at, CASE WHEN checked THEN started_at END) AS checked_at,
				greatest(old.changed_at, fresh.changed_at) AS changed_at, coalesce(fresh.gone, old.gone, false) AS gone, due_at, due_reason, reason, started_at,
				CASE WHEN owed THEN %[5]t OR coalesce(old.checked_at <= started_at, true) END AS owed,
				coalesce(checked OR failed, %[8]t) AND %[6]t AND due_at <= (TABLE run) AS paid
			FROM (SELECT * FROM {sync}.hotel_checks WHERE bucket = ANY(ARRAY(
				SELECT bucket FROM fresh UNION SELECT bucket FROM {sync}.checks WHERE %[8]t AND `+hasOwed+`))) AS old FULL JOIN fresh USING (bucket, hotel_id)),
		next AS (
			SELECT bucket, hotel_id, checked_at, changed_at, gone,
				CASE WHEN owed AND %[5]t THEN started_at WHEN owed THEN coalesce(due_at, started_at) WHEN paid THEN NULL ELSE due_at END AS due_at,
				CASE WHEN owed THEN coalesce(reason, due_reason, '%[7]c') WHEN paid THEN NULL ELSE due_reason END AS due_reason
			FROM merged)
		INSERT INTO {sync}.checks
		SELECT bucket, array_agg(hotel_id), array_agg(checked_at), array_agg(changed_at), array_agg(gone), array_agg(due_at), array_agg(due_reason),
			min(coalesce(checked_at, due_at)) FILTER (WHERE NOT gone)
		FROM next GROUP BY bucket
		ON CONFLICT (bucket) DO UPDATE SET (ids, checked_at, changed_at, gone, due_at, due_reason, oldest) =
			(excluded.ids, excluded.checked_at, excluded.changed_at, excluded.gone, excluded.due_at, excluded.due_reason, excluded.oldest);
		SET LOCAL enable_nestloop = DEFAULT`,
		r.ID, checked, owed, bucketOfHotel, r.Kind == Undo, pays, r.usualReason(), forgivesRest))
}

// The reasons for which a full sync takes a hotel. They are stored as these letters, which sort in the order of urgency.
const (
	reported = 'a'
	newHotel = 'b'
	unlisted = 'c'
	failing  = 'd'
	whole    = 'e' // the run takes all
	rotated  = 'f'
)

// usualReason is that of the hotels whose chunk gives none.
func (r Run) usualReason() rune {
	if r.Kind == Full {
		return whole
	}
	return reported
}

// Check is when a hotel was last found in step with the supplier or brought so, and last written. Either may be unknown.
type Check struct{ CheckedAt, ChangedAt *time.Time }

// CheckOf also looks into the unfinished runs, whose checks are noted only as they close.
func CheckOf(ctx context.Context, conn pg.Conn, hotelID string) (c Check, err error) {
	err = conn.QueryRow(ctx, `
		WITH noted AS (SELECT * FROM {sync}.hotel_checks WHERE bucket = (SELECT `+bucketOfHotel+` FROM (SELECT $1::text) AS given (hotel_id)) AND hotel_id = $1),
		unfinished AS (SELECT id, started_at, kind FROM {sync}.runs WHERE `+isUnfinished+`)
		SELECT greatest((SELECT checked_at FROM noted), (
				SELECT max(started_at) FROM {sync}.chunks JOIN unfinished ON id = run_id
				WHERE run_id = ANY(ARRAY(SELECT id FROM unfinished)) AND kind NOT IN ('undo', 'remove') AND substr(outcomes, array_position(ids, $1), 1) IN ('u', 'w'))),
			greatest((SELECT changed_at FROM noted), (
				SELECT max(changed_at) FROM {sync}.change_log WHERE run_id = ANY(ARRAY(SELECT id FROM unfinished)) AND $1 = ANY(hotel_ids)))`, hotelID).Scan(&c.CheckedAt, &c.ChangedAt)
	return c, err
}
