package catalogue

import (
	"context"

	"hotelsync/internal/pg"
)

// state is the catalogue's one row. Each step adjusts its totals, as counting millions of rows would slow a decision.
type state struct {
	Summary
	// suppliers are those of the last match, the best first.
	suppliers                                 []string
	lastPropertyID, lastChange, prunedThrough int64
}

const stateColumns = `suppliers, last_property_id, last_change, pruned_through, hotels, properties, linked, candidates`

func readState(ctx context.Context, conn pg.Conn) (s state, err error) {
	err = conn.QueryRow(ctx, `SELECT `+stateColumns+` FROM {sync}.catalogue`).
		Scan(&s.suppliers, &s.lastPropertyID, &s.lastChange, &s.prunedThrough, &s.Hotels, &s.Properties, &s.Linked, &s.Candidates)
	return s, err
}

func (s *state) write(ctx context.Context, tx pg.Tx) error {
	return tx.Exec(ctx, `
		UPDATE {sync}.catalogue SET (`+stateColumns+`) = ($1, $2, $3, $4, $5, $6, $7, $8) WHERE (`+stateColumns+`) <> ($1, $2, $3, $4, $5, $6, $7, $8)`,
		s.suppliers, s.lastPropertyID, s.lastChange, s.prunedThrough, s.Hotels, s.Properties, s.Linked, s.Candidates)
}
