package catalogue

import (
	"context"
	"fmt"

	"hotelsync/internal/pg"
)

// lock is held in the database until a transaction ends. Within a process its takers queue
// first, without a connection, or they would use up those that its holder needs.
type lock struct {
	name  string
	queue chan struct{}
}

func newLock(name string) lock { return lock{name, make(chan struct{}, 1)} }

// hold runs step in a transaction that has the lock.
func (l lock) hold(ctx context.Context, db pg.DB, step func(pg.Tx) error) error {
	select {
	case l.queue <- struct{}{}:
		defer func() { <-l.queue }()
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", ErrBusy, ctx.Err())
	}
	return db.Tx(ctx, func(tx pg.Tx) error {
		if err := waitForLock(ctx, tx, l.name); err != nil {
			return err
		}
		// Nearly all rows are sought by a list of keys, often in a table that has no statistics yet.
		if err := tx.Exec(ctx, `SET LOCAL enable_seqscan = off; SET LOCAL max_parallel_workers_per_gather = 0`); err != nil {
			return err
		}
		return step(tx)
	})
}

// waitForLock waits as long as ctx lets it. A holder may be silent while it weighs millions of hotels.
func waitForLock(ctx context.Context, tx pg.Tx, name string) error {
	if err := tx.Exec(ctx, `SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '20min'`); err != nil {
		return err
	}
	err := tx.Lock(ctx, name)
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("%w: %w", ErrBusy, ctx.Err())
	}
	return err
}
