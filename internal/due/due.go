// Package due keeps the one list of hotels that are owed a fetch, each with its reason, and when
// every hotel was last checked. From those it works out which hotels a sync takes, and in which order.
//
// The list is kept in 256 rows of arrays, by a hash of the hotel's id, and is written as a run closes.
// A row for each hotel would be rewritten every night, and write more WAL than the night's changes.
package due

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// Reason is why a hotel is fetched. It is stored as this letter, and letters sort in the order of urgency.
type Reason string

// The reasons.
const (
	Undone       Reason = "1" // an undo put back rows that the supplier has since changed
	Held         Reason = "2" // a finding holds its new rows
	Reported     Reason = "a" // the supplier or the user asked for it
	New          Reason = "b"
	Unlisted     Reason = "c"
	Failing      Reason = "d"
	LeftOver     Reason = "e" // a run over all hotels did not reach it, or a local file overwrote it
	Rotated      Reason = "f"
	OtherProfile Reason = "g" // its rows were mapped by another profile than the site's
)

const (
	bucketOfHotel = `hashtext(hotel_id) & 255`
	hasOwed       = `array_remove(due_at, NULL) <> '{}'`
)

// UrgentIDs selects the owed hotels that a sync of recent changes takes too. The others wait for a full sync.
const UrgentIDs = `
	SELECT hotel_id FROM {sync}.hotel_checks
	WHERE bucket IN (SELECT bucket FROM {sync}.checks WHERE ` + hasOwed + `) AND due_reason COLLATE "C" <= '` + string(Failing) + `'`

// Any reports whether earlier runs have left hotels that must go first.
func Any(ctx context.Context, conn pg.Conn) (bool, error) {
	return conn.Found(ctx, `SELECT FROM {sync}.checks WHERE `+hasOwed+` LIMIT 1`)
}

// AnyFor reports whether a hotel is owed for the reason.
func AnyFor(ctx context.Context, conn pg.Conn, reason Reason) (bool, error) {
	return conn.Found(ctx, `SELECT FROM {sync}.checks WHERE $1 = ANY(due_reason) LIMIT 1`, reason)
}

// Check is when a hotel was last found in step with the supplier or brought so, and last written. Either may be unknown.
type Check struct {
	CheckedAt, ChangedAt *time.Time
	// Gone says that it was last removed, or that the supplier no longer had it.
	Gone bool
}

// CheckOf returns what the runs that have closed say of a hotel.
func CheckOf(ctx context.Context, conn pg.Conn, hotelID string) (c Check, err error) {
	err = conn.QueryRow(ctx, `
		SELECT max(checked_at), max(changed_at), coalesce(bool_or(gone), false) FROM {sync}.hotel_checks
		WHERE bucket = (SELECT `+bucketOfHotel+` FROM (SELECT $1::text) AS given (hotel_id)) AND hotel_id = $1`, hotelID).Scan(&c.CheckedAt, &c.ChangedAt, &c.Gone)
	return c, err
}

// LongestUnchecked returns the seconds since the check of the hotel that has gone longest without one, if that is known.
func LongestUnchecked(ctx context.Context, conn pg.Conn) (seconds *float64, err error) {
	err = conn.QueryRow(ctx, `SELECT extract(epoch FROM now() - min(oldest))::float8 FROM {sync}.checks`).Scan(&seconds)
	return seconds, err
}

// MeansChanged reports whether a hotel that is fetched for the reason is known to differ from its stored rows.
func (r Reason) MeansChanged() bool { return r == Undone || r == Held || r == Reported }
