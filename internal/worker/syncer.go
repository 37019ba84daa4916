package worker

import (
	"context"

	"hotelsync/compensation"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/store"
)

// syncer compares a batch of the supplier's hotels, and writes what differs.
type syncer struct {
	db      *database
	run     ledger.Run
	model   *model.Model
	tables  *store.Store
	lookout *lookout
}

func (w *syncer) apply(ctx context.Context, hotels []fetched) (verdicts []ledger.Verdict, err error) {
	err = store.InParts(hotels, func(h fetched) string { return h.ID }, func(part []fetched) error {
		diff := newDiff(w.run, w.model, part)
		if err := w.db.retry.Do(ctx, func() error { return w.compareAndWrite(ctx, diff) }); err != nil {
			return err
		}
		verdicts = append(verdicts, diff.verdicts(w.model, w.tables)...)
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
	// A table that could not be read may hide a sign.
	if err := d.supplied.Locked(); err != nil {
		return err
	}
	// A second try finds mended what the first has written, so a diff is examined only once.
	if !d.examined {
		if err := w.examine(ctx, d); err != nil {
			return err
		}
		d.examined = true
		d.supplied.LeaveOut(func(item *store.Item) bool { return d.waits[item.Record.ID] || d.unwritten[item.Record.ID] })
	}
	if !w.run.Writes {
		return nil
	}
	owed, err := owedCalls(ctx, w.db, w.model, d.suppliedIDs())
	if err != nil {
		return err
	}
	for _, id := range owed {
		d.items[id].OwesCall = true
	}
	for _, item := range d.supplied.Items {
		if item.Record.Source != 0 && len(item.Failures) == 0 {
			item.Memo = memoOf(w.model, item)
		}
	}
	return w.tables.Write(ctx, d.supplied)
}

// owedCalls returns those of the hotels that after_write may have missed. Equal rows alone must not resolve their failures.
func owedCalls(ctx context.Context, db *database, m *model.Model, ids []string) ([]string, error) {
	if m.AfterWrite == nil {
		return nil, nil
	}
	return ledger.Failures(db.Conn).OpenAmong(ctx, ids, compensation.AfterWrite, compensation.Partition)
}

func (w *syncer) examine(ctx context.Context, d *diff) error {
	d.noteEffects(w.model)
	if d.verifies {
		if err := d.takeExamples(ctx, w.db.Conn, w.run.ID, w.model); err != nil {
			return err
		}
	}
	return w.lookout.setAside(ctx, d)
}
