package worker

import (
	"context"
	"sync"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/upstream"
)

// dictionaries sees to it that a run's dictionaries are read once, and that every worker maps with the same.
type dictionaries struct {
	db     *database
	run    ledger.Run
	client *upstream.Client // nil if the run maps no hotels
	meter  *meter

	mu    sync.Mutex
	inUse bool
}

// use must be called before a hotel is mapped. A run that has just begun or resumed has none saved, and reads them.
func (d *dictionaries) use(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.inUse || d.client == nil {
		return nil
	}
	content, err := pg.Retry(ctx, d.db.retry, func() ([]byte, error) { return ledger.Dictionaries(ctx, d.db.Conn, d.run.ID) })
	if err == nil && content == nil {
		content, err = d.read(ctx)
	}
	if err == nil {
		err = d.client.UseDictionaries(content)
	}
	d.inUse = err == nil
	return err
}

// read returns those that were saved first, which may be another worker's.
func (d *dictionaries) read(ctx context.Context) ([]byte, error) {
	defer d.meter.during(&d.meter.calling)()
	content, err := d.client.ReadDictionaries(ctx, d.run.Route == policy.Bulk)
	if err != nil || content == nil {
		return nil, err
	}
	err = d.db.transact(ctx, func(tx pg.Tx) (err error) {
		if err := ledger.SaveDictionaries(ctx, tx, d.run.ID, content); err != nil {
			return err
		}
		content, err = ledger.Dictionaries(ctx, tx.Conn, d.run.ID)
		return err
	})
	return content, err
}
