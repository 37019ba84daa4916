package run

import (
	"context"
	"errors"
	"fmt"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// finish removes the hotels that are gone, switches a swap run's tables in, and
// ends the run. Each step can be repeated after a crash; the last is fenced and
// guarded by the run's status, so it happens once.
func (s *shift) finish(ctx context.Context) error {
	late := tally{by: map[outcome]int{}}
	state := store.Loading
	var err error
	if s.run.swaps() {
		if state, err = s.shadowState(ctx); err != nil {
			return err
		}
	}
	if s.run.writes() && state == store.Loading {
		var refusal string
		err := s.patiently(ctx, func(ctx context.Context) (err error) {
			refusal, err = s.guardRemoval(ctx)
			return err
		})
		if err != nil {
			return err
		}
		if refusal != "" {
			return errors.New(refusal)
		}
		if late.by[rejected], err = s.removeGone(ctx); err != nil {
			return err
		}
	}
	if s.run.swaps() && state != store.NoShadow {
		if err := s.switchTables(ctx, late.by); err != nil {
			return err
		}
	}
	if err := s.engine.prune(ctx, s.db); err != nil && ctx.Err() == nil {
		s.log.WithError(err).Warn("could not prune old runs")
	}
	return s.end(ctx, Succeeded, "", late)
}

func (s *shift) shadowState(ctx context.Context) (state store.ShadowState, err error) {
	err = s.transact(ctx, func(tx pg.Tx) (err error) {
		state, err = store.Shadow(ctx, tx.Raw, tx.Schema)
		return err
	})
	return state, err
}

// removeGone returns how many hotels the database refused to give up.
func (s *shift) removeGone(ctx context.Context) (refused int, err error) {
	var partitions []int
	err = s.patiently(ctx, func(ctx context.Context) (err error) {
		partitions, err = pg.Values[int](s.db.Query(ctx, `SELECT number FROM {sync}.tasks WHERE run_id = $1 AND gone + extra > 0 ORDER BY 1`, s.run.ID))
		return err
	})
	if err != nil {
		return 0, err
	}
	var ids []string
	remove := func() error {
		batch := store.NewRemoval(ids)
		ids = nil
		err := s.patiently(ctx, func(ctx context.Context) error {
			if err := s.store.Compare(ctx, batch); err != nil {
				return err
			}
			return s.store.Write(ctx, batch)
		})
		if err != nil {
			return err
		}
		failed, err := s.compensateLate(ctx, batch, s.run.swaps())
		refused += failed
		return err
	}
	for _, partition := range partitions {
		err := s.eachChunk(ctx, partition, []outcome{gone, extra}, func(c chunk) error {
			for _, index := range c.indexes(gone, extra) {
				ids = append(ids, c.IDs[index])
			}
			if len(ids) < maxBatch {
				return nil
			}
			return remove()
		})
		if err != nil {
			return 0, err
		}
	}
	err = remove()
	return refused, err
}

// compensateLate does for a batch of the finish what settling does for others.
func (s *shift) compensateLate(ctx context.Context, batch *store.Batch, staged bool) (failed int, err error) {
	if len(batch.Items) == 0 {
		return 0, nil
	}
	verdicts := make([]verdict, len(batch.Items))
	for i, item := range batch.Items {
		verdicts[i] = verdict{id: item.Record.ID, outcome: unchanged, fetched: true, failures: writeFailures(item)}
		if len(item.Failures) > 0 {
			failed++
		} else if staged && item.Changed {
			verdicts[i].outcome = written
		}
	}
	s.logFailures(verdicts)
	return failed, s.transact(ctx, func(tx pg.Tx) error { return s.compensate(ctx, tx, verdicts) })
}

func (s *shift) switchTables(ctx context.Context, late map[outcome]int) error {
	err := s.patiently(ctx, func(ctx context.Context) error {
		// A switch whose answer was lost may have happened.
		if state, err := s.shadowState(ctx); err != nil || state != store.Loading {
			return err
		}
		s.log.Info("completing the shadow tables and switching them in")
		return s.store.Switch(ctx, s.engine.config.Supplier.Patience)
	})
	if errors.Is(err, store.ErrReaders) {
		return &haltError{reason: err.Error() + " for longer than HOTELSYNC_PATIENCE; end the long transactions and run the sync again"}
	}
	if err != nil {
		return fmt.Errorf("the live tables are as they were: %w", err)
	}
	refused, err := s.writeAggregates(ctx)
	late[rejected] += refused
	late[written] -= refused
	return err
}

func (s *shift) writeAggregates(ctx context.Context) (refused int, err error) {
	failed := map[string]bool{}
	err = s.patiently(ctx, func(ctx context.Context) error {
		return s.store.WriteAggregates(ctx, func(batch *store.Batch) error {
			for _, item := range batch.Items {
				if len(item.Failures) > 0 {
					failed[item.Record.ID] = true
				}
			}
			_, err := s.compensateLate(ctx, batch, false)
			return err
		})
	})
	return len(failed), err
}
