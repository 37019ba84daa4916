package worker

import (
	"context"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// lateFailures keeps the compensation table in step with what is written after the hotels were settled.
type lateFailures struct {
	db  *database
	run ledger.Run
	log logrus.FieldLogger
}

func (f *lateFailures) record(ctx context.Context, items []*store.Item, staged bool) error {
	if len(items) == 0 {
		return nil
	}
	verdicts := make([]ledger.Verdict, len(items))
	for i, item := range items {
		verdicts[i] = ledger.Verdict{Hotel: ledger.Hotel{ID: item.Record.ID}, Outcome: ledger.Unchanged, Failures: writeFailures(item)}
		if staged && item.Changed {
			verdicts[i].Outcome = ledger.Written
		}
	}
	logFailures(f.log, verdicts)
	return f.db.transact(ctx, func(tx pg.Tx) error { return ledger.CompensateLate(ctx, tx, f.run, verdicts) })
}
