package worker

import (
	"context"
	"errors"
	"fmt"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// shadow takes a swap run's tables from their making to the switch.
type shadow struct {
	late   *lateFailures
	db     *database
	run    ledger.Run
	log    logrus.FieldLogger
	tables *store.Store
}

func (s *shadow) isLoading(ctx context.Context) (loading bool, err error) {
	err = s.db.transact(ctx, func(tx pg.Tx) (err error) {
		loading, err = store.IsLoading(ctx, tx.Conn)
		return err
	})
	return loading, err
}

func (s *shadow) prepare(ctx context.Context) error {
	return s.db.retry.Do(ctx, func() error {
		// The shadow of an earlier try holds what its head start settled.
		if progress, err := ledger.ProgressOf(ctx, s.db.Conn, s.run.ID); err != nil || progress.Partitions > 0 {
			return err
		}
		return s.tables.CreateShadow(ctx)
	})
}

func (s *shadow) switchIn(ctx context.Context) error {
	switching := store.Switching{
		Patience: s.db.retry.Patience,
		Refused:  func(items []*store.Item) error { return s.late.record(ctx, items, false) },
		Done: func(tx pg.Tx, ids []string) error {
			verdicts := make([]ledger.Verdict, len(ids))
			for i, id := range ids {
				verdicts[i] = ledger.Verdict{Hotel: ledger.Hotel{ID: id}, Outcome: ledger.Unchanged}
			}
			return ledger.CompensateLate(ctx, tx, s.run, verdicts)
		},
	}
	err := s.db.retry.Do(ctx, func() error {
		// A switch whose answer was lost may have happened.
		if loading, err := s.isLoading(ctx); err != nil || !loading {
			return err
		}
		s.log.Info("completing the shadow tables and switching them in")
		return s.tables.Switch(ctx, switching)
	})
	if errors.Is(err, store.ErrReaders) {
		return pauseFor(cause.Readers, "%v for longer than HOTELSYNC_PATIENCE", err)
	}
	if err != nil {
		return fmt.Errorf("the live tables are as they were: %w", err)
	}
	return nil
}
