package worker

import (
	"context"
	"fmt"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// planner finds the run's ids and has them cut into partitions.
type planner struct {
	lease       *lease
	source      Source
	meter       *meter
	tuner       *tuner
	shadow      *shadow
	timing      Timing
	dispatchNow signal
}

func (p *planner) plan(ctx context.Context) error {
	run := p.lease.run
	if run.Kind == ledger.Full {
		if err := p.shadow.prepare(ctx); err != nil {
			return err
		}
	}
	if run.FromListing {
		if err := p.list(ctx); err != nil {
			return fmt.Errorf("the supplier's listing failed, so nothing was removed: %w", err)
		}
	}
	if err := p.lease.transact(ctx, func(tx pg.Tx) error { return ledger.CutPlan(ctx, tx, run, p.lease.model, p.tuner.partitionCount) }); err != nil {
		return err
	}
	return p.tuner.learnSize(ctx)
}

// list starts from the first page every time, because cursors expire.
func (p *planner) list(ctx context.Context) error {
	run := p.lease.run
	if err := p.lease.transact(ctx, func(tx pg.Tx) error { return ledger.RestartListing(ctx, tx, run, p.lease.model) }); err != nil {
		return err
	}
	head, err := p.newHeadStart(ctx)
	if err != nil {
		return err
	}
	var since time.Time
	if run.Since != nil {
		since = *run.Since
	}
	var unsaved []string
	savedAt := time.Now()
	save := func() error {
		page := unsaved
		if unsaved, savedAt = nil, time.Now(); len(page) == 0 {
			return nil
		}
		return p.lease.transact(ctx, func(tx pg.Tx) error { return ledger.AddIDs(ctx, tx, run.ID, page) })
	}
	defer p.meter.during(&p.meter.calling)()
	err = p.source.List(ctx, since, func(ids []string) error {
		if err := head.offer(ctx, ids); err != nil {
			return err
		}
		if unsaved = append(unsaved, ids...); len(unsaved) < ledger.IDsPerPage && time.Since(savedAt) < time.Second {
			return nil
		}
		return save()
	})
	if err != nil {
		return err
	}
	return save()
}
