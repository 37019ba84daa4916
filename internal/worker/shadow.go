package worker

import (
	"context"
	"errors"
	"fmt"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/tables"
)

// shadow takes a swap run's tables from their making to the switch.
type shadow struct {
	lease *lease
	store *tables.Store
}

func (s *shadow) state(ctx context.Context) (state tables.ShadowState, err error) {
	err = s.lease.transact(ctx, func(tx pg.Tx) (err error) {
		state, err = tables.Shadow(ctx, tx.Conn)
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
	if state == tables.Switched {
		// If the model has changed since, its rows no longer fit. This run compares them all anyway.
		if err := s.writeLate(ctx); pg.Missing(err) || pg.Code(err) == undefinedColumn {
			return s.dropAndPrepare(ctx)
		} else if err != nil {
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
		return s.store.CreateShadow(ctx)
	})
}

const undefinedColumn = "42703"

func (s *shadow) dropAndPrepare(ctx context.Context) error {
	if err := s.lease.transact(ctx, func(tx pg.Tx) error { return tables.DropShadow(ctx, tx.Conn) }); err != nil {
		return err
	}
	return s.prepare(ctx)
}

func (s *shadow) switchIn(ctx context.Context) error {
	err := s.lease.retry.Do(ctx, func() error {
		// A switch whose answer was lost may have happened.
		if state, err := s.state(ctx); err != nil || state != tables.Loading {
			return err
		}
		s.lease.log.Info("completing the shadow tables and switching them in")
		return s.store.Switch(ctx, s.lease.retry.Patience, func(refused *tables.Batch) error {
			return compensateLate(ctx, s.lease, refused, false)
		})
	})
	if errors.Is(err, tables.ErrReaders) {
		return &pauseError{err.Error() + " for longer than HOTELSYNC_PATIENCE; end the long transactions and run the sync again"}
	}
	if err != nil {
		return fmt.Errorf("the live tables are as they were: %w", err)
	}
	return s.writeLate(ctx)
}

func (s *shadow) writeLate(ctx context.Context) error {
	return s.lease.retry.Do(ctx, func() error {
		return s.store.WriteLate(ctx, func(batch *tables.Batch) error { return compensateLate(ctx, s.lease, batch, false) })
	})
}
