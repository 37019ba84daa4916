package ledger

import (
	"context"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// storedHotels gives the ids of the hotels that the site shows, some of them twice.
const storedHotels = `SELECT hotel_id FROM {live}.hotels UNION ALL SELECT hotel_id FROM {live}.hotel_summaries WHERE active`

const countStored = `greatest((SELECT count(*) FROM {live}.hotels), (SELECT count(*) FROM {live}.hotel_summaries WHERE active))`

// knownHotels gives the ids that the run asks for even if its listing lacks them.
func knownHotels(r Run) string {
	if !r.CoversCatalogue() {
		return `SELECT '' WHERE false`
	}
	known := storedHotels
	if r.Writes() {
		known += ` UNION ALL SELECT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL`
	}
	if r.Kind == Verify && r.Sample == 0 { // it also finds orphan rows
		for t := range (hotel.Details &^ hotel.Hotels.Set()).Each() {
			known += ` UNION ALL SELECT DISTINCT hotel_id FROM {live}.` + t.String()
		}
	}
	return known
}

// HealthyHotels picks a few stored hotels that have no open failure. It reads about
// 32 pages of the table, chosen at random, and its first rows only if those give too few.
func HealthyHotels(ctx context.Context, conn pg.Conn) ([]string, error) {
	const healthy = `WHERE NOT EXISTS (SELECT FROM {sync}.compensation c WHERE c.hotel_id = h.hotel_id AND resolved_at IS NULL)`
	return pg.Values[string](conn.Query(ctx, `
		SELECT DISTINCT hotel_id FROM (
			(SELECT hotel_id FROM {live}.hotels h TABLESAMPLE SYSTEM (100 * 32 / greatest(32, pg_relation_size($1::text::regclass) / 8192.0))
				`+healthy+` ORDER BY random() LIMIT 5)
			UNION ALL (SELECT hotel_id FROM {live}.hotels h `+healthy+` LIMIT 5)
			LIMIT 5) AS picked`, conn.SQL(`{live}.hotels`)))
}
