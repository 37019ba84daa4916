package run

import (
	"context"
	"errors"
	"fmt"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// finish ends the run. An error that the operator can mend only pauses it: the
// night's calls have been spent, and in swap mode nothing is live yet.
func (s *shift) finish(ctx context.Context) error {
	err := s.conclude(ctx)
	_, guarded := errors.AsType[*guardError](err)
	if err == nil || guarded || errors.Is(err, store.ErrAltered) || s.absorb(err) || ctx.Err() != nil {
		return err
	}
	return &haltError{reason: fmt.Sprintf("it could not finish: %v. Once that is mended, the same command finishes it", err)}
}

// conclude removes the hotels that are gone, switches a swap run's tables in, and
// ends the run. Each step can be repeated after a crash; the last is fenced and
// guarded by the run's status, so it happens once.
func (s *shift) conclude(ctx context.Context) (err error) {
	state := store.Loading
	if s.run.swaps() {
		if state, err = s.shadowState(ctx); err != nil {
			return err
		}
	}
	if s.run.writes() && state == store.Loading {
		if proceed, err := s.guardRemoval(ctx); !proceed {
			return err
		}
		if err := s.removeGone(ctx); err != nil {
			return err
		}
	}
	if s.run.swaps() && state != store.NoShadow {
		if err := s.switchTables(ctx); err != nil {
			return err
		}
	}
	return s.end(ctx, Succeeded, "")
}

func (s *shift) shadowState(ctx context.Context) (state store.ShadowState, err error) {
	err = s.transact(ctx, func(tx pg.Tx) (err error) {
		state, err = store.Shadow(ctx, tx.Raw, tx.Schema)
		return err
	})
	return state, err
}

// compensateLate does for a batch of the finish what settling does for others.
func (s *shift) compensateLate(ctx context.Context, batch *store.Batch, staged bool) error {
	if len(batch.Items) == 0 {
		return nil
	}
	verdicts := make([]verdict, len(batch.Items))
	for i, item := range batch.Items {
		verdicts[i] = verdict{id: item.Record.ID, outcome: unchanged, fetched: true, failures: writeFailures(item)}
		if staged && item.Changed {
			verdicts[i].outcome = written
		}
	}
	s.logFailures(verdicts)
	return s.transact(ctx, func(tx pg.Tx) error { return s.compensate(ctx, tx, verdicts) })
}

func (s *shift) switchTables(ctx context.Context) error {
	err := s.patiently(ctx, func(ctx context.Context) error {
		// A switch whose answer was lost may have happened.
		if state, err := s.shadowState(ctx); err != nil || state != store.Loading {
			return err
		}
		s.log.Info("completing the shadow tables and switching them in")
		return s.store.Switch(ctx, s.engine.config.Supplier.Patience, func(refused *store.Batch) error {
			return s.compensateLate(ctx, refused, false)
		})
	})
	if errors.Is(err, store.ErrReaders) {
		return &haltError{reason: err.Error() + " for longer than HOTELSYNC_PATIENCE; end the long transactions and run the sync again"}
	}
	if err != nil {
		return fmt.Errorf("the live tables are as they were: %w", err)
	}
	return s.writeAggregates(ctx)
}

func (s *shift) writeAggregates(ctx context.Context) error {
	return s.patiently(ctx, func(ctx context.Context) error {
		return s.store.WriteAggregates(ctx, func(batch *store.Batch) error { return s.compensateLate(ctx, batch, false) })
	})
}
