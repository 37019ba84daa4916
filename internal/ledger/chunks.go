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
	Waiting     Outcome = 'h' // for the verdict; once the run has closed, held by it
	Missing     Outcome = 'm'
	Different   Outcome = 'd'
	Extra       Outcome = 'e' // gone, but stored
)

// Hotel is a hotel's id, and the place of its letter in its partition.
type Hotel struct {
	ID           string
	Chunk, Index int
	// Unlisted says that the run takes it only because it is stored or has failed.
	Unlisted bool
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
	Reasons  string
	Unlisted bool
}

// NextHotels returns the hotels with one of the wanted outcomes, from the first
// chunk after the given one that has any. Chunks are numbered from 0.
func NextHotels(ctx context.Context, conn pg.Conn, runID int64, partition, afterChunk int, wanted ...Outcome) (hotels []Hotel, err error) {
	err = pg.Each(conn.Query(ctx, `
		SELECT number, outcomes, ids, NOT listed AS unlisted FROM {sync}.chunks
		WHERE run_id = $1 AND partition = $2 AND number > $3 AND outcomes ~ $4 ORDER BY number LIMIT 1`,
		runID, partition, afterChunk, "["+string(wanted)+"]"), func(c chunk) error {
		for i, id := range c.IDs {
			if slices.Contains(wanted, c.Outcomes[i]) {
				hotels = append(hotels, Hotel{ID: id, Chunk: c.Number, Index: i, Unlisted: c.Unlisted})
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
