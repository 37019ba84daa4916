package worker

import (
	"context"
	"errors"
	"fmt"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// shadow takes a swap run's tables from their making to the switch.
type shadow struct {
	lease  *lease
	tables *store.Store
}

func (s *shadow) state(ctx context.Context) (state store.ShadowState, err error) {
	err = s.lease.transact(ctx, func(tx pg.Tx) (err error) {
		state, err = store.Shadow(ctx, tx.Raw, tx.Schema)
		return err
	})
	return state, err
}

// prepare completes the switch of an earlier run, and makes a swap run's shadow tables.
func (s *shadow) prepare(ctx context.Context) error {
	state, err := s.state(ctx)
	if err != nil {
		return err
	}
	if state == store.Switched {
		if err := s.writeAggregates(ctx); err != nil {
			return fmt.Errorf("complete the switch of an earlier run: %w", err)
		}
	}
	if !s.lease.run.Swaps() {
		return nil
	}
	return s.lease.retry.Do(ctx, func() error {
		// The shadow of an earlier try holds what its head start settled.
		if progress, err := ledger.ProgressOf(ctx, s.lease.db.Conn, s.lease.run.ID); err != nil || progress.Partitions > 0 {
			return err
		}
		return s.tables.CreateShadow(ctx)
	})
}

func (s *shadow) switchIn(ctx context.Context) error {
	err := s.lease.retry.Do(ctx, func() error {
		// A switch whose answer was lost may have happened.
		if state, err := s.state(ctx); err != nil || state != store.Loading {
			return err
		}
		s.lease.log.Info("completing the shadow tables and switching them in")
		return s.tables.Switch(ctx, s.lease.retry.Patience, func(refused *store.Batch) error {
			return compensateLate(ctx, s.lease, refused, false)
		})
	})
	if errors.Is(err, store.ErrReaders) {
		return &pauseError{err.Error() + " for longer than HOTELSYNC_PATIENCE; end the long transactions and run the sync again"}
	}
	if err != nil {
		return fmt.Errorf("the live tables are as they were: %w", err)
	}
	return s.writeAggregates(ctx)
}

func (s *shadow) writeAggregates(ctx context.Context) error {
	return s.lease.retry.Do(ctx, func() error {
		return s.tables.WriteAggregates(ctx, func(batch *store.Batch) error { return compensateLate(ctx, s.lease, batch, false) })
	})
}
