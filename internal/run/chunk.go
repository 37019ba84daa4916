package run

import (
	"context"
	"slices"

	"hotelsync/internal/pg"
)

// outcome is how a hotel was settled. It is stored as this letter.
type outcome = byte

const (
	unsettled   outcome = '.'
	written     outcome = 'w'
	unchanged   outcome = 'u'
	unreachable outcome = 'x' // a call failed
	rejected    outcome = 'r' // the database refused it
	gone        outcome = 'g'
	// Only verify runs have these.
	missing   outcome = 'm'
	different outcome = 'd'
	extra     outcome = 'e' // gone, but stored
)

// chunk is up to 1,000 of a partition's ids, and their outcomes.
type chunk struct {
	Number   int
	Outcomes string
	IDs      []string
}

func (c chunk) indexes(wanted ...outcome) (found []int) {
	for i := range len(c.Outcomes) {
		if slices.Contains(wanted, c.Outcomes[i]) {
			found = append(found, i)
		}
	}
	return found
}

// nextChunk reads the partition's next chunk that holds one of the wanted outcomes.
func (s *shift) nextChunk(ctx context.Context, conn pg.Conn, partition, after int, wanted ...outcome) (c chunk, found bool, err error) {
	chunks, err := pg.Structs[chunk](conn.Query(ctx, `
		SELECT number, outcomes, ids FROM {sync}.chunks
		WHERE run_id = $1 AND partition = $2 AND number > $3 AND outcomes ~ $4 ORDER BY number LIMIT 1`,
		s.run.ID, partition, after, "["+string(wanted)+"]"))
	if len(chunks) == 0 {
		return chunk{}, false, err
	}
	return chunks[0], true, err
}

func (s *shift) eachChunk(ctx context.Context, partition int, wanted []outcome, use func(chunk) error) error {
	for c := (chunk{Number: -1}); ; {
		var found bool
		after := c.Number
		err := s.patiently(ctx, func(ctx context.Context) (err error) {
			c, found, err = s.nextChunk(ctx, s.db.Conn, partition, after, wanted...)
			return err
		})
		if err != nil || !found {
			return err
		}
		if err := use(c); err != nil {
			return err
		}
	}
}
