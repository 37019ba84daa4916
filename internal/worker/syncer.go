package worker

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/store"
)

// syncer compares a batch of the supplier's hotels, and writes what differs.
type syncer struct {
	db       *database
	run      ledger.Run
	model    *model.Model
	tables   *store.Store
	emptying *emptyingGuard
	changes  *changeGuard
}

func (w *syncer) apply(ctx context.Context, hotels []fetched) (verdicts []ledger.Verdict, err error) {
	defer w.emptying.compare(len(hotels))()
	err = store.InParts(hotels, func(h fetched) string { return h.ID }, func(part []fetched) error {
		diff := newDiff(w.run, w.model, part)
		if err := w.db.retry.Do(ctx, func() error { return w.compareAndWrite(ctx, diff) }); err != nil {
			return err
		}
		verdicts = append(verdicts, diff.verdicts(w.tables)...)
		return nil
	})
	return verdicts, err
}

func (w *syncer) compareAndWrite(ctx context.Context, d *diff) error {
	if err := w.tables.Compare(ctx, d.gone); err != nil {
		return err
	}
	if err := d.gone.Locked(); err != nil {
		return err
	}
	if err := w.tables.Compare(ctx, d.supplied); err != nil {
		return err
	}
	// A second try finds mended what the first has written, so a table is examined only once.
	if unseen := d.supplied.Compared() &^ d.examined; unseen != 0 {
		if err := w.examine(ctx, d, unseen); err != nil {
			return err
		}
		d.examined |= unseen
	}
	if !w.run.Writes {
		return d.supplied.Locked()
	}
	if err := w.emptying.check(ctx, d.supplied); err != nil {
		return err
	}
	return w.tables.Write(ctx, d.supplied)
}

// examine notes what the diff changes, and shows that to the change guard.
func (w *syncer) examine(ctx context.Context, d *diff, unseen model.Set) error {
	d.noteEffects(w.model, unseen)
	if d.verifies && d.findings == nil {
		if err := d.takeExamples(ctx, w.db.Conn, w.run.ID, w.model); err != nil {
			return err
		}
	}
	return w.changes.check(ctx, d, unseen)
}
