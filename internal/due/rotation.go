package due

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"hotelsync/internal/pg"
)

// Baseline says that every change which the supplier made before Since is stored, or its hotel is owed.
// That holds for the profile, model and languages of the fingerprint Profile, which is empty before the first full sync.
type Baseline struct {
	Since   *time.Time
	Profile string
}

// ReadBaseline returns the schema's.
func ReadBaseline(ctx context.Context, conn pg.Conn) (b Baseline, err error) {
	err = conn.QueryRow(ctx, `SELECT changes_since, coalesce(refreshed_profile, '') FROM {sync}.state`).Scan(&b.Since, &b.Profile)
	return b, err
}

// SetBaseline records that a full sync has left each hotel in step as of a time, or owed.
func SetBaseline(ctx context.Context, tx pg.Tx, asOf time.Time, profile string) error {
	return tx.Exec(ctx, `
		UPDATE {sync}.state SET refreshed_profile = $2,
			changes_since = greatest($1::timestamptz, CASE WHEN refreshed_profile = $2 THEN changes_since END)`, asOf, profile)
}

// NotOwed is more than the turn of any hotel that is owed.
const NotOwed = 1 << 60

// turn puts the longest owed first, so that no hotel starves however short the nights are. A reason's letter is added to it.
var turn = fmt.Sprintf(`coalesce((extract(epoch FROM due_at) * 1e6)::bigint * 128, %d)`, NotOwed)

// InTurn gives each hotel of planned, a relation of id and listed, its turn. It selects id, listed, turn and a NULL reason.
func InTurn(planned string) string {
	return `SELECT id, listed, ` + turn + ` + coalesce(ascii(due_reason), 0) AS turn, NULL::text AS reason
		FROM ` + planned + ` LEFT JOIN {sync}.hotel_checks ON hotel_id = id`
}

// Rotation chooses the hotels of a night that takes only those that are due. Its texts are SQL.
type Rotation struct {
	// Nights is in how many every hotel is fetched.
	Nights int
	// Planned is a relation of id and listed. Stored and Reported select hotels' ids.
	Planned, Stored, Reported string
	// Ahead selects the reason of each hotel that was taken before the plan was made.
	Ahead string
}

// Choose selects id, listed, turn and reason. Hotels that are owed only for their age count toward
// the night's share, and so do those that went ahead, so that they cannot pile up before reported changes.
func (r Rotation) Choose() string {
	return strings.NewReplacer(
		"$planned", r.Planned, "$stored", r.Stored, "$reported_ids", r.Reported, "$ahead", r.Ahead, "$turn", turn, "$nights", strconv.Itoa(r.Nights),
		"$new", New.literal(), "$reported", Reported.literal(), "$failing", Failing.literal(), "$unlisted", Unlisted.literal(),
		"$left_over", LeftOver.literal(), "$rotated", Rotated.literal(),
	).Replace(`
		WITH judged AS MATERIALIZED (
			SELECT id, listed, checked_at, due_at, least(due_reason COLLATE "C", CASE
				WHEN stored.hotel_id IS NULL AND failed.hotel_id IS NULL THEN $new
				WHEN reported.hotel_id IS NOT NULL THEN $reported
				WHEN failed.hotel_id IS NOT NULL THEN $failing
				WHEN NOT listed THEN $unlisted END) AS reason
			FROM (SELECT id, listed, checked_at, due_at, due_reason FROM $planned LEFT JOIN {sync}.hotel_checks ON hotel_id = id) AS known
			LEFT JOIN (SELECT DISTINCT * FROM ($stored) AS ids) AS stored (hotel_id) ON stored.hotel_id = id
			LEFT JOIN (SELECT DISTINCT * FROM ($reported_ids) AS ids) AS reported (hotel_id) ON reported.hotel_id = id
			LEFT JOIN (SELECT DISTINCT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL) AS failed ON failed.hotel_id = id),
		share AS (
			SELECT greatest(0, ceil(count(*) / $nights.0) - count(*) FILTER (WHERE reason IN ($left_over, $rotated))) AS hotels
			FROM (SELECT reason FROM judged UNION ALL $ahead) AS every),
		chosen AS (
			SELECT id, listed, due_at, reason FROM judged WHERE reason IS NOT NULL
			UNION ALL (SELECT id, listed, due_at, $rotated FROM judged WHERE reason IS NULL ORDER BY checked_at NULLS FIRST, id LIMIT (TABLE share)))
		SELECT id, listed, $turn + ascii(reason) AS turn, reason FROM chosen`)
}

func (r Reason) literal() string { return "'" + string(r) + "'" }

// Counts are the hotels that a sync of only the due ones fetched, by why. Its JSON is public.
type Counts struct {
	Reported int `json:"reported"`
	New      int `json:"new"`
	Unlisted int `json:"unlisted"`
	Failed   int `json:"failed"`
	// LeftOver are what an earlier night did not reach, or a local file or another profile overwrote.
	LeftOver int `json:"left_over"`
	Rotated  int `json:"rotated"`
	// Unreported counts the rotated hotels that had changed, though the supplier did not say so.
	Unreported int `json:"unreported"`
}

// Add counts hotels that were fetched for a reason, of which some had changed.
func (c *Counts) Add(reason Reason, hotels, changed int) {
	switch reason {
	case Reported, Undone, Held:
		c.Reported += hotels
	case New:
		c.New += hotels
	case Unlisted:
		c.Unlisted += hotels
	case Failing:
		c.Failed += hotels
	case LeftOver, OtherProfile:
		c.LeftOver += hotels
	case Rotated:
		c.Rotated, c.Unreported = c.Rotated+hotels, c.Unreported+changed
	}
}
