package ledger

import (
	"context"

	"hotelsync/internal/pg"
)

// ColumnEffect is what became of one hotel's values in a column, such as "hotels.name".
type ColumnEffect struct {
	Name             string
	Changed, Emptied bool
	// Overruled says that a trigger left the column otherwise than it was written.
	Overruled bool
}

func countColumns(ctx context.Context, tx pg.Tx, r Run, partition int, verdicts []Verdict) error {
	var effects []ColumnEffect
	for _, v := range verdicts {
		effects = append(effects, v.Columns...)
	}
	if len(effects) == 0 {
		return nil
	}
	// In the order of names, so that two batches cannot deadlock.
	return tx.Exec(ctx, `
		INSERT INTO {sync}.column_counts AS old (run_id, pass, name, changed, emptied, overruled)
		SELECT $1, $3, name, count(*) FILTER (WHERE changed), count(*) FILTER (WHERE emptied), count(*) FILTER (WHERE overruled)
		FROM ROWS FROM (json_to_recordset($2) AS ("Name" text, "Changed" boolean, "Emptied" boolean, "Overruled" boolean)) AS effects (name, changed, emptied, overruled)
		GROUP BY name ORDER BY name
		ON CONFLICT (run_id, pass, name) DO UPDATE
		SET changed = old.changed + excluded.changed, emptied = old.emptied + excluded.emptied, overruled = old.overruled + excluded.overruled`, r.ID, effects, passOf(r, partition))
}
