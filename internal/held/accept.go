package held

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// Acceptance names what an operator accepts. Without Findings that is all of them, and without HotelIDs all their hotels.
type Acceptance struct {
	Findings []int64
	HotelIDs []string
}

// Arguments are those of FreedIDs.
func (a Acceptance) Arguments() pgx.NamedArgs {
	return pgx.NamedArgs{"findings": append([]int64{}, a.Findings...), "hotels": a.HotelIDs}
}

const isAccepted = `(cardinality(@findings::bigint[]) = 0 OR hold = ANY(@findings))`

// chosen selects the hotels that the acceptance is about. It leaves out one for which
// an unfinished run has newer rows, which no verdict has seen.
func (a Acceptance) chosen() string {
	among := "" // a condition of its own, so that a few hotels among a million are found by the index
	if len(a.HotelIDs) > 0 {
		among = `WHERE hotel_id IN (SELECT unnest(@hotels::text[]))`
	}
	return `
		SELECT hotel_id, bool_and(` + isAccepted + `) AS free, bool_or(record IS NULL) AS removes
		FROM {sync}.hold_hotels JOIN {sync}.held USING (hotel_id, run_id) ` + among + ` GROUP BY hotel_id HAVING bool_or(` + isAccepted + `)`
}

// FreedIDs selects the hotels that no other finding holds.
func (a Acceptance) FreedIDs() string {
	return `SELECT hotel_id FROM (` + a.chosen() + `) AS chosen WHERE free`
}

// Preview counts what an acceptance would do. Its JSON is public.
type Preview struct {
	Writes  int `json:"writes"`
	Removes int `json:"removes"`
	// StayHeld are also part of a finding that is not accepted.
	StayHeld int `json:"stay_held"`
}

// Preview changes nothing. Its error wraps ErrNoFinding if one of the findings is not open.
func (a Acceptance) Preview(ctx context.Context, conn pg.Conn) (p Preview, err error) {
	ended, err := pg.Values[int64](conn.Query(ctx, `SELECT unnest($1::bigint[]) EXCEPT SELECT id FROM {sync}.holds`, a.Findings))
	if err != nil {
		return p, err
	}
	if len(ended) > 0 {
		return p, fmt.Errorf("finding %d: %w", ended[0], ErrNoFinding)
	}
	err = conn.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE free AND NOT removes), count(*) FILTER (WHERE free AND removes), count(*) FILTER (WHERE NOT free)
		FROM (`+a.chosen()+`) AS chosen`, a.Arguments()).Scan(&p.Writes, &p.Removes, &p.StayHeld)
	return p, err
}

// Lift takes the hotels that stay held out of the accepted findings, so that accepting their others writes them.
func (a Acceptance) Lift(ctx context.Context, tx pg.Tx) error {
	return tx.Exec(ctx, `
		DELETE FROM {sync}.hold_hotels WHERE `+isAccepted+` AND hotel_id IN (SELECT hotel_id FROM (`+a.chosen()+`) AS chosen WHERE NOT free)`, a.Arguments())
}
