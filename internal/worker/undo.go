package worker

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// undoer takes back a batch's changes, each under the model that it was written with.
type undoer struct {
	db      *database
	run     ledger.Run
	options store.Options

	mu   sync.Mutex
	undo history.Undo // with the models, once they are read
}

func (u *undoer) apply(ctx context.Context, hotels []fetched) ([]ledger.Verdict, error) {
	verdicts, byID := make([]ledger.Verdict, len(hotels)), map[string]*ledger.Verdict{}
	var ids []string
	for i, h := range hotels {
		verdicts[i] = ledger.Verdict{Hotel: h.hotel, Outcome: ledger.Unchanged}
		byID[h.ID], ids = &verdicts[i], append(ids, h.ID)
	}
	sizes, err := pg.Retry(ctx, u.db.retry, func() (map[string]int, error) { return history.Sizes(ctx, u.db.Conn, u.run.ID, ids) })
	if err != nil {
		return nil, err
	}
	for _, part := range store.CutBySize(ids, func(id string) int { return sizes[id] }, u.options.MaxStoredBytes, len(ids)) {
		if err := u.takeBack(ctx, part, byID); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

func (u *undoer) models(ctx context.Context) (history.Undo, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.undo.Models != nil {
		return u.undo, nil
	}
	undo, err := history.OfRun(ctx, u.db.Conn, u.run.ID, u.run.UndoFrom)
	if err == nil {
		u.undo = undo
	}
	return undo, err
}

// takeBack takes each hotel's steps in order, and together those that share a model.
func (u *undoer) takeBack(ctx context.Context, ids []string, verdicts map[string]*ledger.Verdict) error {
	undo, err := pg.Retry(ctx, u.db.retry, func() (history.Undo, error) { return u.models(ctx) })
	if err != nil {
		return err
	}
	steps, err := pg.Retry(ctx, u.db.retry, func() (map[string][]*history.Step, error) { return undo.Steps(ctx, u.db.Conn, u.run.ID, ids) })
	for round := 0; err == nil; round++ {
		byModel := map[string][]*history.Step{}
		for id, own := range steps {
			if round < len(own) && len(verdicts[id].Failures) == 0 {
				byModel[own[round].ModelID] = append(byModel[own[round].ModelID], own[round])
			}
		}
		if len(byModel) == 0 {
			break
		}
		for id, together := range byModel {
			err = errors.Join(err, store.InParts(together, func(s *history.Step) string { return s.HotelID }, func(part []*history.Step) error {
				return u.write(ctx, undo.Models[id], part, verdicts)
			}))
		}
	}
	return err
}

func (u *undoer) write(ctx context.Context, m *model.Model, steps []*history.Step, verdicts map[string]*ledger.Verdict) error {
	options, byID := u.options, map[string]*history.Step{}
	options.Model = m
	tables := store.New(u.db.Pool, u.db.Schema, options)
	for _, step := range steps {
		byID[step.HotelID] = step
	}
	batch := store.NewRevision(m, slices.Collect(maps.Keys(byID)), func(item *store.Item) model.Set {
		step := byID[item.Record.ID]
		item.Revise, item.Removes = step.Reverse, step.Removes
		return step.Tables
	})
	batch.Committing = func(ctx context.Context, tx pg.Tx, items []*store.Item) error {
		var done []*history.Step
		for _, item := range items {
			done = append(done, byID[item.Record.ID])
		}
		return history.NoteDone(ctx, tx, u.run.ID, done)
	}
	effects := map[*store.Item][]store.Effect{}
	err := u.db.retry.Do(ctx, func() error {
		if err := tables.Compare(ctx, batch); err != nil {
			return err
		}
		// An earlier try may have committed, and a step must not be taken twice.
		done, err := history.AlreadyDone(ctx, u.db.Conn, u.run.ID, steps)
		if err != nil {
			return err
		}
		for _, item := range batch.Items {
			if slices.Contains(done, item.Record.ID) {
				item.Differs = 0
			} else if item.WasStored && !item.Removes {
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
