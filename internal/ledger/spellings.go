package ledger

import (
	"context"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// noteSpellings keeps how the run's ids are spelt, where the model's tables cannot. Only the supplier's own list replaces a spelling.
func noteSpellings(ctx context.Context, tx pg.Tx, r Run, m *model.Model) error {
	if !m.IgnoresIDCase() {
		return nil
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.spellings
		(SELECT DISTINCT ON (1) `+store.LowerID("id")+`, id COLLATE "C" FROM (
			SELECT unnest(ids), 1 FROM {sync}.listing WHERE run_id = $1
			UNION ALL SELECT *, 2 FROM (`+partitionedIDs+`) AS early
		) AS every (id, preference) ORDER BY 1, preference, 2)
		EXCEPT TABLE {sync}.spellings
		ON CONFLICT (lower_id) DO UPDATE SET hotel_id = excluded.hotel_id WHERE $2`, r.ID, r.FromListing)
}
