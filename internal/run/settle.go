package run

import (
	"context"
	"slices"

	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// tally counts hotels by outcome, for a task's row.
type tally struct {
	by      map[outcome]int
	settled int
	removed int
	dropped int
}

func (t tally) addTo(ctx context.Context, tx pg.Tx, runID int64, number int) (done bool, err error) {
	err = tx.QueryRow(ctx, `
		UPDATE {sync}.tasks SET settled = settled + $3, written = written + $4, unchanged = unchanged + $5,
			unreachable = unreachable + $6, rejected = rejected + $7, gone = gone + $8, missing = missing + $9,
			different = different + $10, extra = extra + $11, removed = removed + $12, dropped = dropped + $13,
			setbacks = 0, state = CASE WHEN settled + $3 = size THEN 'done' ELSE state END
		WHERE run_id = $1 AND number = $2 RETURNING state = 'done'`,
		runID, number, t.settled, t.by[written], t.by[unchanged], t.by[unreachable], t.by[rejected], t.by[gone],
		t.by[missing], t.by[different], t.by[extra], t.removed, t.dropped).Scan(&done)
	return done, err
}

// settle records the verdicts, in a transaction for each partition so that one
// that fails does not take the others with it.
func (s *shift) settle(ctx context.Context, verdicts []verdict) {
	byHold := map[*hold][]verdict{}
	for _, v := range verdicts {
		byHold[v.hold] = append(byHold[v.hold], v)
	}
	s.logFailures(verdicts)
	// The run may end with this batch, and its total should hold this worker's calls.
	if err := s.saveUsage(ctx, s.db.Conn); err != nil {
		s.log.WithError(err).Debug("the count of calls waits for the next heartbeat")
	}
	for h, own := range byHold {
		var done bool
		err := s.transact(ctx, func(tx pg.Tx) (err error) {
			done, err = s.record(ctx, tx, h.number, own)
			return err
		})
		if err == nil && slices.ContainsFunc(own, func(v verdict) bool { return len(v.failures) > 0 }) {
			err = s.checkBudget(ctx)
		}
		s.fail(h, err)
		s.vacate(h, int64(len(own)))
		if done {
			s.dispatchNow.send()
		}
	}
}

// record skips hotels that are already settled, so it is safe to repeat, and
// every hotel is counted once.
func (s *shift) record(ctx context.Context, tx pg.Tx, partition int, verdicts []verdict) (done bool, err error) {
	var numbers []int
	for _, v := range verdicts {
		if !slices.Contains(numbers, v.chunk) {
			numbers = append(numbers, v.chunk)
		}
	}
	chunks, err := pg.Structs[chunk](tx.Query(ctx, `
		SELECT number, outcomes FROM {sync}.chunks WHERE run_id = $1 AND partition = $2 AND number = ANY($3) ORDER BY number FOR UPDATE`,
		s.run.ID, partition, numbers))
	if err != nil {
		return false, err
	}
	counts := tally{by: map[outcome]int{}}
	var fresh []verdict
	for _, c := range chunks {
		outcomes := []outcome(c.Outcomes)
		for _, v := range verdicts {
			if v.chunk == c.Number && outcomes[v.index] == unsettled {
				outcomes[v.index] = v.outcome
				counts.by[v.outcome]++
				counts.dropped += v.dropped
				fresh = append(fresh, v)
			}
		}
		err := tx.Exec(ctx, `UPDATE {sync}.chunks SET outcomes = $4 WHERE run_id = $1 AND partition = $2 AND number = $3`,
			s.run.ID, partition, c.Number, string(outcomes))
		if err != nil {
			return false, err
		}
	}
	counts.settled = len(fresh)
	if err := s.saveFindings(ctx, tx, fresh); err != nil {
		return false, err
	}
	if s.run.writes() {
		if err := s.compensate(ctx, tx, fresh); err != nil {
			return false, err
		}
	}
	return counts.addTo(ctx, tx, s.run.ID, partition)
}

// compensate opens entries for what failed, and resolves those of hotels that
// are now in step. Gone hotels, and those in shadow tables, are not yet.
func (s *shift) compensate(ctx context.Context, tx pg.Tx, verdicts []verdict) error {
	var synced, reached, failed []string
	var failures []compensation.Failure
	for _, v := range verdicts {
		switch {
		case len(v.failures) > 0:
			failed, failures = append(failed, v.id), append(failures, v.failures...)
			if v.fetched {
				reached = append(reached, v.id)
			}
		case v.outcome == gone, v.outcome == extra, v.outcome == written && s.run.swaps():
		default:
			synced = append(synced, v.id)
		}
	}
	if err := store.Withdraw(ctx, tx.Raw, tx.Schema, failed); err != nil {
		return err
	}
	table := failuresIn(tx.Conn)
	if err := table.Resolve(ctx, synced); err != nil {
		return err
	}
	if err := table.Resolve(ctx, reached, compensation.Fetch, compensation.Partition); err != nil {
		return err
	}
	return table.Record(ctx, s.run.ID, failures)
}

// logFailures gives a line to each cause in the batch, not to each hotel.
func (s *shift) logFailures(verdicts []verdict) {
	byCause := map[string][]compensation.Failure{}
	for _, v := range verdicts {
		for _, f := range v.failures {
			byCause[f.Cause] = append(byCause[f.Cause], f)
		}
	}
	for cause, failures := range byCause {
		s.log.WithFields(logrus.Fields{"hotels": len(failures), "cause": cause, "example": failures[0].HotelID}).Warn("hotels failed")
	}
}
