package worker

import (
	"cmp"
	"context"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// judge has the run's verdict given, and writes the waiting hotels that it leaves free.
type judge struct {
	db       *database
	run      ledger.Run
	model    *model.Model
	log      logrus.FieldLogger
	releaser *releaser
	audit    func(context.Context) error
	writers  int
}

// giveVerdict reports whether it holds the gone hotels. Departures is nil if none is to be removed.
func (j *judge) giveVerdict(ctx context.Context, departures *guard.Departures) (holdsGone bool, err error) {
	var verdicts []held.Verdict
	err = j.db.transact(ctx, func(tx pg.Tx) (err error) {
		verdicts, err = ledger.GiveVerdict(ctx, tx, j.run, j.model, departures)
		return err
	})
	for _, v := range verdicts {
		j.log.WithFields(logrus.Fields{"sign": v.Sign.Kind, "column": v.Sign.Name(), "held": v.Holds}).Warn("the change guard found: " + v.Text)
		holdsGone = holdsGone || v.Holds && v.Sign == guard.Departure
	}
	return holdsGone, err
}

// writeFree writes the rows from a run that no finding holds.
func (j *judge) writeFree(ctx context.Context, runID int64) error {
	writing, ctx := errgroup.WithContext(ctx)
	writing.SetLimit(j.writers)
	for after := ""; ; {
		ids, err := pg.Retry(ctx, j.db.retry, func() ([]string, error) { return held.NextFree(ctx, j.db.Conn, runID, after, maxBatch/2) })
		if err == nil && len(ids) > 0 {
			err = j.audit(ctx) // the plan may come here before it is done
		}
		if err != nil || len(ids) == 0 {
			return cmp.Or(writing.Wait(), err)
		}
		writing.Go(func() error { return j.write(ctx, ids) })
		after = ids[len(ids)-1]
	}
}

func (j *judge) write(ctx context.Context, ids []string) error {
	verdicts := make([]ledger.Verdict, len(ids))
	for i, id := range ids {
		verdicts[i] = ledger.Verdict{Hotel: ledger.Hotel{ID: id}, Outcome: ledger.Unchanged}
	}
	if err := j.releaser.release(ctx, verdicts); err != nil {
		return err
	}
	logFailures(j.log, verdicts)
	return j.db.transact(ctx, func(tx pg.Tx) error { return ledger.NoteFreed(ctx, tx, j.run, verdicts) })
}
