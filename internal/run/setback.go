package run

import (
	"context"
	"slices"
	"strings"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
)

const partitionRetries = 3

// setBack queues the partition again, or gives it up if it has failed too often without progress.
func (s *shift) setBack(ctx context.Context, number int, cause error) error {
	var states []string
	err := s.transact(ctx, func(tx pg.Tx) (err error) {
		if err := tx.Exec(ctx, `UPDATE {sync}.runs SET repeated = true WHERE id = $1`, s.run.ID); err != nil {
			return err
		}
		states, err = pg.Values[string](tx.Query(ctx, `
			UPDATE {sync}.tasks SET setbacks = setbacks + 1, error = $4, worker_id = NULL, job_id = NULL,
				not_before = now() + $5::interval * 2 ^ setbacks,
				state = CASE WHEN setbacks < $6 THEN 'pending' ELSE 'failed' END
			WHERE run_id = $1 AND number = $2 AND worker_id = $3 AND state = 'running' RETURNING state`,
			s.run.ID, number, s.lease, firstLine(cause), s.engine.config.Supplier.RetryWait, partitionRetries))
		if err != nil || !slices.Contains(states, "failed") {
			return err
		}
		return s.giveUp(ctx, tx, number, cause)
	})
	if err != nil {
		return err
	}
	log := s.log.WithError(cause).WithField("partition", number)
	if !slices.Contains(states, "failed") {
		log.Warn("partition failed and will be tried again")
		return nil
	}
	log.Error("partition failed for good; its unsettled hotels go to compensation")
	s.engine.announce(ctx, Event{Type: PartitionFailed, Partition: number, Reason: firstLine(cause)}, s.run.ID)
	defer s.dispatchNow.send()
	return s.checkBudget(ctx)
}

func (s *shift) giveUp(ctx context.Context, tx pg.Tx, number int, cause error) error {
	// Its gone hotels go too, since the run can no longer ask for them again.
	err := tx.Exec(ctx, `
		UPDATE {sync}.tasks SET rejected = rejected + size - settled + gone + extra, settled = size, gone = 0, extra = 0
		WHERE run_id = $1 AND number = $2`, s.run.ID, number)
	if err != nil || !s.run.writes() {
		return err
	}
	for after := -1; ; {
		c, found, err := s.nextChunk(ctx, tx.Conn, number, after, unsettled, gone, extra)
		if err != nil || !found {
			return err
		}
		var failures []compensation.Failure
		for _, index := range c.indexes(unsettled, gone, extra) {
			failures = append(failures, compensation.Failure{
				HotelID: c.IDs[index], Stage: compensation.Partition,
				Cause: "its partition kept failing", Error: firstLine(cause), Attempts: 1 + partitionRetries,
			})
		}
		if err := failuresIn(tx.Conn).Record(ctx, s.run.ID, failures); err != nil {
			return err
		}
		after = c.Number
	}
}

// firstLine leaves out a panic's stack, which is for the log.
func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return strings.ToValidUTF8(line, "\uFFFD")
}
