package worker

import (
	"context"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/tables"
)

// writer is the pipeline's consumer.
type writer struct {
	lease    *lease
	stopper  *stopper
	meter    *meter
	tuner    *tuner
	store    *tables.Store
	inPlace  *tables.Store // for translations: passes side by side could not share one hotel's shadow rows
	emptying *emptyingGuard
	changes  *changeGuard
	settler  *settler
	observe  func(hotels int, took time.Duration)
}

// write compares a batch, writes what differs and settles every hotel. After an error none is settled.
func (w *writer) write(_ context.Context, hotels []fetched) error {
	ctx, began := w.stopper.writing, time.Now()
	defer w.meter.during(&w.meter.storing)()
	w.tuner.logChoices()

	store := w.store
	if hotels[0].partition.translates { // a worker has one pass at a time
		store = w.inPlace
	}
	diff := newDiff(w.lease, hotels)
	defer w.emptying.compare(len(diff.supplied.Items))()
	if err := w.lease.retry.Do(ctx, func() error { return w.compareAndWrite(ctx, store, diff) }); err != nil {
		return err
	}
	w.settler.settle(ctx, hotels, diff.verdicts(store))

	took := time.Since(began)
	w.lease.log.WithFields(logrus.Fields{"hotels": len(hotels), "seconds": took.Seconds()}).Debug("batch done")
	if w.observe != nil {
		w.observe(len(hotels), took)
	}
	return nil
}

func (w *writer) compareAndWrite(ctx context.Context, store *tables.Store, d *diff) error {
	if err := store.Compare(ctx, d.gone); err != nil {
		return err
	}
	if err := d.gone.Locked(); err != nil {
		return err
	}
	if err := store.Compare(ctx, d.supplied); err != nil {
		return err
	}
	// A second try finds mended what the first has written, so a table is examined only once.
	if unseen := d.supplied.Compared() &^ d.examined; unseen != 0 {
		if err := w.examine(ctx, d, unseen); err != nil {
			return err
		}
		d.examined |= unseen
	}
	if !w.lease.run.Writes() {
		return d.supplied.Locked()
	}
	if w.lease.run.Kind != ledger.Undo {
		if err := w.emptying.check(ctx, d.supplied); err != nil {
			return err
		}
	}
	return store.Write(ctx, d.supplied)
}

// examine notes what the diff changes, and shows that to the change guard.
func (w *writer) examine(ctx context.Context, d *diff, unseen model.Set) error {
	if d.noteEffects(w.lease.model, unseen); d.verifies && d.findings == nil {
		if err := d.takeExamples(ctx, w.lease); err != nil {
			return err
		}
	}
	if w.lease.run.Kind == ledger.Undo {
		return nil
	}
	return w.changes.check(ctx, d, unseen)
}
