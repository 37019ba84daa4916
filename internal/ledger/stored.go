package ledger

import (
	"context"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

const noHotels = `SELECT '' WHERE false`

// knownHotels gives the ids that the run asks for even if its listing lacks them.
func knownHotels(r Run, m *model.Model) string {
	if !r.CoversCatalogue() {
		return noHotels
	}
	known := store.RemovableIDs(m)
	if r.Reports && r.Hotels == policy.Catalogue { // it also finds orphan rows
		known = store.IDsWithRows(m)
	}
	if r.Writes {
		known += ` UNION ALL SELECT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL`
	}
	return known
}

// HealthyHotels picks a few stored hotels that have no open failure. It reads about
// 32 pages of the main table, chosen at random, and its first rows only if those give too few.
func HealthyHotels(ctx context.Context, conn pg.Conn, m *model.Model) ([]string, error) {
	const healthy = `) h WHERE NOT EXISTS (SELECT FROM {sync}.compensation c WHERE c.hotel_id = h.hotel_id AND resolved_at IS NULL)`
	return pg.Values[string](conn.Query(ctx, `
		SELECT DISTINCT hotel_id FROM (
			(SELECT hotel_id FROM (`+store.SampledIDs(m, conn.Schema, 32)+healthy+` ORDER BY random() LIMIT 5)
			UNION ALL (SELECT hotel_id FROM (`+store.MainIDs(m)+healthy+` LIMIT 5)
			LIMIT 5) AS picked`))
}

// IsFirstLoad reports whether no full sync has gone through yet, or no hotel is stored.
func IsFirstLoad(ctx context.Context, conn pg.Conn, m *model.Model) (bool, error) {
	return conn.Found(ctx, `SELECT WHERE NOT EXISTS (SELECT FROM {sync}.runs WHERE `+IsSuccessfulNight+`) OR NOT EXISTS (`+store.StoredIDs(m)+`)`)
}

// IsFirstLoadRunning reports whether a run that began as a first load is under way.
func IsFirstLoadRunning(ctx context.Context, conn pg.Conn) (bool, error) {
	return conn.Found(ctx, `SELECT FROM {sync}.runs WHERE status = 'running' AND first_load`)
}
