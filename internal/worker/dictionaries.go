package worker

import (
	"context"
	"fmt"
	"sync"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// dictionaries sees to it that a run's dictionaries are read once, and that every worker maps with the same.
type dictionaries struct {
	lease  *lease
	source Source
	meter  *meter

	mu    sync.Mutex
	inUse bool
}

// read is the plan's first step.
func (d *dictionaries) read(ctx context.Context) error {
	l := d.lease
	if saved, err := d.saved(ctx); err != nil || saved != nil {
		return err
	}
	defer d.meter.during(&d.meter.calling)()
	content, err := d.source.ReadDictionaries(ctx, l.run.Route == ledger.Bulk)
	if err != nil {
		return fmt.Errorf("nothing was written, as names would have been lost: %w", err)
	}
	if content == nil {
		return nil
	}
	return l.transact(ctx, func(tx pg.Tx) error { return ledger.SaveDictionaries(ctx, tx, l.run.ID, content) })
}

// use must be called before the source maps a hotel.
func (d *dictionaries) use(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.inUse {
		return nil
	}
	content, err := d.saved(ctx)
	if err == nil && content != nil {
		err = d.source.UseDictionaries(content)
	}
	d.inUse = err == nil
	return err
}

func (d *dictionaries) saved(ctx context.Context) ([]byte, error) {
	l := d.lease
	return pg.Retry(ctx, l.retry, func() ([]byte, error) { return ledger.Dictionaries(ctx, l.db.Conn, l.run.ID) })
}
