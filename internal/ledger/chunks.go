package ledger

import (
	"context"
	"slices"

	"hotelsync/internal/pg"
)

// Outcome is how a hotel was settled. It is stored as this letter.
type Outcome = byte

// The outcomes. Only verify runs have the last three.
const (
	Unsettled   Outcome = '.'
	Written     Outcome = 'w'
	Unchanged   Outcome = 'u'
	Unreachable Outcome = 'x' // a call failed
	Rejected    Outcome = 'r' // the database refused it
	Gone        Outcome = 'g'
	Newer       Outcome = 's' // what is stored is newer than the source, and stays
	Missing     Outcome = 'm'
	Different   Outcome = 'd'
	Extra       Outcome = 'e' // gone, but stored
)

// Hotel is a hotel's id, and the place of its letter in its partition.
type Hotel struct {
	ID           string
	Chunk, Index int
}

// IDs returns the hotels' ids.
func IDs(hotels []Hotel) []string {
	ids := make([]string, len(hotels))
	for i, h := range hotels {
		ids[i] = h.ID
	}
	return ids
}

// chunk is up to 1,000 of a partition's ids, and their outcomes.
type chunk struct {
	Number   int
	Outcomes string
	IDs      []string
}

// NextHotels returns the hotels with one of the wanted outcomes, from the first
// chunk after the given one that has any. Chunks are numbered from 0.
func NextHotels(ctx context.Context, conn pg.Conn, runID int64, partition, afterChunk int, wanted ...Outcome) (hotels []Hotel, err error) {
	err = pg.Each(conn.Query(ctx, `
		SELECT number, outcomes, ids FROM {sync}.chunks
		WHERE run_id = $1 AND partition = $2 AND number > $3 AND outcomes ~ $4 ORDER BY number LIMIT 1`,
		runID, partition, afterChunk, "["+string(wanted)+"]"), func(c chunk) error {
		for i, id := range c.IDs {
			if slices.Contains(wanted, c.Outcomes[i]) {
				hotels = append(hotels, Hotel{id, c.Number, i})
			}
		}
		return nil
	})
	return hotels, err
}

// PartitionsWithGone returns the numbers of the partitions that have hotels to remove.
func PartitionsWithGone(ctx context.Context, conn pg.Conn, runID int64) ([]int, error) {
	return pg.Values[int](conn.Query(ctx, `SELECT number FROM {sync}.tasks WHERE run_id = $1 AND gone + extra > 0 ORDER BY 1`, runID))
}

const isGone = `outcome IN ('g', 'e')`

// GoneHotels returns the hotels that a run found gone. The end of a later run may prune them.
func GoneHotels(ctx context.Context, conn pg.Conn, runID int64) ([]string, error) {
	return pg.Values[string](conn.Query(ctx, `SELECT hotel_id FROM {sync}.outcomes WHERE run_id = $1 AND `+isGone+` ORDER BY hotel_id`, runID))
}

// ReopenGone has the run ask again for the hotels that were said to be gone. No partition may be in a worker's hands.
func ReopenGone(ctx context.Context, tx pg.Tx, runID int64) error {
	return reopen(ctx, tx, runID, isGone)
}

// ReopenGoneOnce is ReopenGone for the removal guard, which asks again only once in a run.
func ReopenGoneOnce(ctx context.Context, tx pg.Tx, runID int64) error {
	if first, err := tx.Found(ctx, `UPDATE {sync}.runs SET gone_asked_again = true WHERE id = $1 AND NOT gone_asked_again`, runID); err != nil || !first {
		return err
	}
	return ReopenGone(ctx, tx, runID)
}

// ReopenEmptied is ReopenGone for the hotels that lost all their rows in a table.
func ReopenEmptied(ctx context.Context, tx pg.Tx, runID int64) error {
	return reopen(ctx, tx, runID, `outcome <> '.' AND hotel_id IN (SELECT hotel_id FROM {sync}.emptied WHERE run_id = $1)`)
}

func reopen(ctx context.Context, tx pg.Tx, runID int64, condition string) error {
	type undone struct {
		Partition int
		Outcomes  string
	}
	partitions, err := pg.Structs[undone](tx.Query(ctx, `
		WITH spread AS (
			SELECT partition, c.number, nth, outcome, `+condition+` AS again
			FROM {sync}.chunks c JOIN {sync}.tasks t ON (t.run_id, t.number) = (c.run_id, partition) AND state <> 'failed',
				unnest(ids, string_to_array(outcomes, NULL)) WITH ORDINALITY AS one (hotel_id, outcome, nth)
			WHERE c.run_id = $1),
		redone AS (
			SELECT partition, number, string_agg(CASE WHEN again THEN '.' ELSE outcome END, '' ORDER BY nth) AS outcomes,
				string_agg(outcome, '') FILTER (WHERE again) AS undone
			FROM spread GROUP BY partition, number HAVING bool_or(again)),
		saved AS (
			UPDATE {sync}.chunks c SET outcomes = r.outcomes FROM redone r WHERE (c.run_id, c.partition, c.number) = ($1, r.partition, r.number))
		SELECT partition, string_agg(undone, '') AS outcomes FROM redone GROUP BY partition`, runID))
	if err != nil || len(partitions) == 0 {
		return err
	}
	for _, p := range partitions {
		counts := tally{by: map[Outcome]int{}, settled: -len(p.Outcomes)}
		for _, outcome := range []Outcome(p.Outcomes) {
			counts.by[outcome]--
		}
		if err := counts.addTo(ctx, tx, runID, p.Partition); err != nil {
			return err
		}
	}
	err = tx.Exec(ctx, `
		WITH waiting AS (UPDATE {sync}.tasks SET state = 'pending', job_id = NULL, deferred = 0 WHERE run_id = $1 AND settled < size AND state = 'done')
		DELETE FROM {sync}.tasks WHERE run_id = $1 AND number = $2`, runID, FinishTask)
	if err != nil {
		return err
	}
	if err := reopenAbsence(ctx, tx, runID); err != nil {
		return err
	}
	return noteRepeated(ctx, tx, runID)
}
