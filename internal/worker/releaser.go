package worker

import (
	"context"
	"maps"
	"slices"
	"sync"

	"hotelsync/compensation"
	"hotelsync/hotel"
	"hotelsync/internal/held"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// releaser writes the rows that have waited or been held, each under the model that they were made for.
type releaser struct {
	db      *database
	run     ledger.Run
	options store.Options

	mu     sync.Mutex
	models map[string]*model.Model
}

// apply is an accept's work on a batch. The rows of a hotel that the database refuses stay held.
func (r *releaser) apply(ctx context.Context, hotels []fetched) ([]ledger.Verdict, error) {
	verdicts := make([]ledger.Verdict, len(hotels))
	for i, h := range hotels {
		verdicts[i] = ledger.Verdict{Hotel: h.hotel, Outcome: ledger.Unchanged}
	}
	if err := r.release(ctx, verdicts); err != nil {
		return nil, err
	}
	var written []string
	for _, v := range verdicts {
		if len(v.Failures) == 0 {
			written = append(written, v.ID)
		}
	}
	return verdicts, r.db.transact(ctx, func(tx pg.Tx) error { return held.ForgetAccepted(ctx, tx, written) })
}

// release notes in each verdict what came of its hotel. It can be repeated.
func (r *releaser) release(ctx context.Context, verdicts []ledger.Verdict) error {
	byID := map[string]*ledger.Verdict{}
	for i := range verdicts {
		byID[verdicts[i].ID] = &verdicts[i]
	}
	sizes, err := pg.Retry(ctx, r.db.retry, func() (map[string]int, error) { return held.Sizes(ctx, r.db.Conn, slices.Collect(maps.Keys(byID))) })
	if err != nil {
		return err
	}
	for _, part := range store.CutBySize(slices.Sorted(maps.Keys(sizes)), func(id string) int { return sizes[id] }, r.options.MaxStoredBytes, maxBatch) {
		groups, err := pg.Retry(ctx, r.db.retry, func() ([]held.Group, error) { return held.Read(ctx, r.db.Conn, part) })
		if err != nil {
			return err
		}
		for _, group := range groups {
			if err := r.writeGroup(ctx, group, byID); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *releaser) model(ctx context.Context, id string) (m *model.Model, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.run.Source != policy.HeldRows {
		return r.options.Model, nil
	}
	if r.models[id] == nil {
		r.models[id], err = pg.Retry(ctx, r.db.retry, func() (*model.Model, error) { return history.Model(ctx, r.db.Conn, id) })
	}
	return r.models[id], err
}

func (r *releaser) writeGroup(ctx context.Context, group held.Group, verdicts map[string]*ledger.Verdict) error {
	m, err := r.model(ctx, group.Model)
	if err != nil {
		return err
	}
	records, err := group.Records()
	if err != nil {
		return err
	}
	// A further language must not follow a first that was refused.
	ids := slices.DeleteFunc(slices.Clone(group.HotelIDs), func(id string) bool { return len(verdicts[id].Failures) > 0 })
	if !group.Removes && group.Layout != history.Layout(m) {
		const cause = "its tables have been altered since its rows were set aside, so it must be fetched again"
		for _, id := range ids {
			verdicts[id].Outcome = ledger.Rejected
			verdicts[id].Failures = []compensation.Failure{{HotelID: id, Stage: compensation.Write, Table: m.Main.Name, Cause: cause, Error: cause, Attempts: 1}}
		}
		return nil
	}
	return store.InParts(ids, func(id string) string { return id }, func(part []string) error {
		if group.Removes {
			return r.write(ctx, m, store.NewRemoval(m, part), verdicts)
		}
		var some []*hotel.Record
		for _, id := range part {
			some = append(some, records[id])
		}
		return r.write(ctx, m, store.NewBatch(some), verdicts)
	})
}

func (r *releaser) write(ctx context.Context, m *model.Model, batch *store.Batch, verdicts map[string]*ledger.Verdict) error {
	options := r.options
	options.Model, options.TakesPartial = m, true // that was decided as the hotels were set aside
	tables := store.New(r.db.Pool, r.db.Schema, options)
	effects := map[*store.Item][]store.Effect{}
	err := r.db.retry.Do(ctx, func() error {
		if err := tables.Compare(ctx, batch); err != nil {
			return err
		}
		for _, item := range batch.Items {
			if effects[item] == nil && item.WasStored && !item.Removes {
				effects[item] = effectsOf(m, item)
			}
		}
		return tables.Write(ctx, batch)
	})
	if err != nil {
		return err
	}
	for _, item := range batch.Items {
		noteWrite(verdicts[item.Record.ID], item, effects[item])
	}
	return nil
}

// noteWrite puts into a verdict what came of writing kept rows.
func noteWrite(v *ledger.Verdict, item *store.Item, effects []store.Effect) {
	v.Failures = writeFailures(item)
	noteColumns(v, item, effects, true)
	switch {
	case len(v.Failures) > 0:
		v.Outcome = ledger.Rejected
	case item.Removes:
		v.Outcome = ledger.Gone
	case item.Changed:
		v.Outcome = ledger.Written
	}
}
