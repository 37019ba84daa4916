package ledger

import (
	"context"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Finding is an example of what a verify run found. Its JSON is public.
type Finding struct {
	HotelID string `json:"hotel_id"`
	// Kind is missing, extra, different, unreachable or not_found.
	Kind string `json:"kind"`
	// Tables are those that hold rows of an extra hotel, or that differ.
	Tables      []string           `json:"tables,omitempty"`
	Differences []store.Difference `json:"differences,omitempty"`
	Error       string             `json:"error,omitempty"`
}

// ExamplesPerKind is how many findings of each kind a run reports.
const ExamplesPerKind = 20

func saveFindings(ctx context.Context, tx pg.Tx, runID int64, verdicts []Verdict) error {
	for _, v := range verdicts {
		if v.Finding == nil {
			continue
		}
		err := tx.Exec(ctx, `INSERT INTO {sync}.findings VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, runID, v.ID, v.Finding.Kind, v.Finding)
		if err != nil {
			return err
		}
	}
	return nil
}

// CountFindings returns how many examples the run has of each kind.
func CountFindings(ctx context.Context, conn pg.Conn, runID int64) (counts map[string]int, err error) {
	err = conn.QueryRow(ctx, `
		SELECT coalesce(jsonb_object_agg(kind, count), '{}')
		FROM (SELECT kind, count(*) FROM {sync}.findings WHERE run_id = $1 GROUP BY kind) AS kinds`, runID).Scan(&counts)
	return counts, err
}
