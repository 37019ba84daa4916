package ledger

import (
	"context"

	"hotelsync/internal/due"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// turnsOf gives each planned hotel that the run is to take a turn and a reason. Its $1 is the run.
func turnsOf(r Run, m *model.Model) string {
	switch {
	case !r.TakesOwed || r.Route != policy.ByID:
		return `SELECT *, 0 AS turn, NULL::text AS reason FROM pg_temp.planned`
	case r.RefreshNights <= 1:
		return due.InTurn(`pg_temp.planned`)
	}
	return due.Rotation{
		Nights: r.RefreshNights, Planned: `pg_temp.planned`, Stored: store.StoredIDs(m),
		Reported: `SELECT unnest(ids) FROM {sync}.listing WHERE run_id = $1 AND reported`,
		Ahead:    `SELECT reason FROM {sync}.chunks, unnest(ids, string_to_array(reasons, NULL)) AS one (id, reason) WHERE run_id = $1`,
	}.Choose()
}

// Due has the reason for which a run takes each of some hotels.
type Due map[string]string

// DueAmongStored returns the most urgent of the hotels that the plan would take if the listing had just the stored ones.
func DueAmongStored(ctx context.Context, tx pg.Tx, r Run, m *model.Model, limit int) (Due, error) {
	if err := beginPlanning(ctx, tx); err != nil {
		return nil, err
	}
	err := tx.Exec(ctx, `INSERT INTO pg_temp.planned SELECT *, true FROM ((`+store.StoredIDs(m)+`) EXCEPT `+partitionedIDs+`) AS stored`, r.ID)
	if err != nil {
		return nil, err
	}
	reasons := Due{}
	return reasons, pg.Each(tx.Query(ctx, `SELECT id, reason FROM (`+turnsOf(r, m)+`) AS turns ORDER BY turn LIMIT $2`, r.ID, limit),
		func(h struct{ ID, Reason string }) error {
			reasons[h.ID] = h.Reason
			return nil
		})
}
