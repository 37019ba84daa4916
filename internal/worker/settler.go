package worker

import (
	"context"
	"fmt"
	"slices"

	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// settler takes hotels out of the pipeline, and tells the ledger what became of them.
type settler struct {
	db     *database
	run    ledger.Run
	log    logrus.FieldLogger
	meter  *meter
	feeder *feeder
}

// settle records a verdict for each hotel, in a transaction for each partition so
// that one that fails does not take the others with it.
func (s *settler) settle(ctx context.Context, hotels []fetched, verdicts []ledger.Verdict) {
	logFailures(s.log, verdicts)
	s.db.saveUsage(ctx, s.meter.sample())
	byPartition := map[*partition][]ledger.Verdict{}
	for i, h := range hotels {
		byPartition[h.partition] = append(byPartition[h.partition], verdicts[i])
	}
	for p, own := range byPartition {
		settle := ledger.Settle
		if p.translates {
			settle = ledger.SettleTranslations
		}
		err := s.db.transact(ctx, func(tx pg.Tx) error { return settle(ctx, tx, s.run, p.number, own) })
		if err == nil {
			p.progressed.Store(true)
			s.meter.transactions.Add(1)
			if slices.ContainsFunc(own, func(v ledger.Verdict) bool { return len(v.Failures) > 0 }) {
				err = checkFailureBudget(ctx, s.db, s.run)
			}
			if err == nil && s.run.Limits.ChangeGuard == guard.Pause && slices.ContainsFunc(own, func(v ledger.Verdict) bool { return v.Waits }) {
				err = pauseIfCertain(ctx, s.db, s.run)
			}
		}
		s.feeder.release(p, len(own), err)
	}
	s.feeder.backlog.remove(hotels)
}

// abandon leaves a batch unsettled. Its partitions are tried again.
func (s *settler) abandon(hotels []fetched, err error) {
	s.feeder.backlog.remove(hotels)
	for _, h := range hotels {
		s.feeder.release(h.partition, 1, err)
	}
}

// checkFailureBudget pauses a run in which too many hotels have failed since it
// was last resumed.
func checkFailureBudget(ctx context.Context, db *database, run ledger.Run) error {
	if !run.HasFailureBudget {
		return nil
	}
	return db.retry.Do(ctx, func() error {
		failed, hotels, err := ledger.CountFailures(ctx, db.Conn, run.ID)
		reason := guard.Failures(failed, hotels, run.Limits.FailureBudget)
		if err != nil || reason == "" {
			return err
		}
		causes, err := ledger.Failures(db.Conn).Causes(ctx, compensation.Filter{RunID: run.ID})
		if err != nil {
			return err
		}
		if len(causes) > 0 {
			reason += fmt.Sprintf(". The commonest cause, for %d of them, is %q", causes[0].Entries, causes[0].Cause)
		}
		return pauseFor(cause.FailureBudget, "%s", reason)
	})
}

// logFailures gives a line to each cause in the batch, not to each hotel.
func logFailures(log logrus.FieldLogger, verdicts []ledger.Verdict) {
	byCause := map[string][]compensation.Failure{}
	for _, v := range verdicts {
		for _, f := range v.Failures {
			byCause[f.Cause] = append(byCause[f.Cause], f)
		}
	}
	for problem, failures := range byCause {
		log.WithFields(logrus.Fields{"hotels": len(failures), "cause": problem, "example": failures[0].HotelID}).Warn("hotels failed")
	}
}
