package worker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/upstream"
)

// planner finds the run's ids and has them cut into partitions.
type planner struct {
	lease        *lease
	source       Source
	meter        *meter
	tuner        *tuner
	shadow       *shadow
	dictionaries *dictionaries
	timing       Timing
	profile      *upstream.Profile
	dispatchNow  signal
}

func (p *planner) plan(ctx context.Context) error {
	run := p.lease.run
	if run.Swaps() {
		if err := p.shadow.prepare(ctx); err != nil {
			return err
		}
	}
	if err := p.dictionaries.read(ctx); err != nil {
		return err
	}
	if run.Route == ledger.Bulk {
		return p.planPasses(ctx)
	}
	if run.FromListing {
		if err := p.list(ctx); err != nil {
			return fmt.Errorf("the supplier's listing failed, so nothing was removed: %w", err)
		}
	}
	if err := p.cut(ctx, ledger.PlanTask); err != nil {
		return err
	}
	return p.tuner.learnSize(ctx)
}

// planAbsent makes partitions of the hotels that the passes lacked.
func (p *planner) planAbsent(ctx context.Context) error { return p.cut(ctx, ledger.AbsenceTask) }

func (p *planner) cut(ctx context.Context, task int) error {
	l := p.lease
	return l.transact(ctx, func(tx pg.Tx) error { return ledger.CutPlan(ctx, tx, l.run, task, l.model, p.tuner.partitionCount) })
}

func (p *planner) planPasses(ctx context.Context) error {
	defer p.meter.during(&p.meter.calling)()
	l, passes := p.lease, []ledger.Pass{{}} // a local file is one pass, in the first language
	if l.run.File == "" {
		found, err := p.source.Passes(ctx)
		if err != nil {
			return fmt.Errorf("the supplier's hotels could not be listed, so nothing was removed: %w", err)
		}
		passes = nil
		for _, pass := range found {
			passes = append(passes, ledger.Pass{Value: pass.Value, Language: pass.Language})
		}
	}
	return l.transact(ctx, func(tx pg.Tx) error {
		if l.run.FromListing {
			if err := ledger.RestartListing(ctx, tx, l.run, l.model); err != nil {
				return err
			}
		}
		return ledger.CutPasses(ctx, tx, l.run.ID, passes)
	})
}

// list starts from the first page every time, because cursors expire.
func (p *planner) list(ctx context.Context) error {
	run := p.lease.run
	if err := p.lease.transact(ctx, func(tx pg.Tx) error { return ledger.RestartListing(ctx, tx, run, p.lease.model) }); err != nil {
		return err
	}
	reported, err := p.listChanges(ctx)
	if err != nil {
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
	all, err := p.readListing(ctx, since, head.offer, ledger.AddIDs)
	if err != nil {
		return err
	}
	shortfalls := slices.DeleteFunc([]string{all.Shortfall, reported.Shortfall}, func(s string) bool { return s == "" })
	for _, shortfall := range shortfalls {
		p.lease.log.Warn(shortfall)
	}
	return p.lease.transact(ctx, func(tx pg.Tx) error { return ledger.NoteListing(ctx, tx, run.ID, shortfalls, reported.Shortfall != "") })
}

func (p *planner) listChanges(ctx context.Context) (upstream.Listed, error) {
	l := p.lease
	if l.run.RefreshNights <= 1 || !p.profile.ListsChanges() {
		return upstream.Listed{}, nil
	}
	since, err := pg.Retry(ctx, l.retry, func() (*time.Time, error) { return ledger.ChangesSince(ctx, l.db.Conn, l.run.Profile) })
	if err != nil || since == nil {
		return upstream.Listed{}, err
	}
	return p.readListing(ctx, since.Add(-p.profile.ChangeOverlap()), func(context.Context, []string) error { return nil }, ledger.AddReported)
}

// readListing shows each page to offer at once, and has keep save a few pages at a time.
func (p *planner) readListing(ctx context.Context, since time.Time, offer func(context.Context, []string) error,
	keep func(ctx context.Context, tx pg.Tx, runID int64, ids []string) error) (upstream.Listed, error) {
	var unsaved []string
	savedAt := time.Now()
	save := func() error {
		page := unsaved
		if unsaved, savedAt = nil, time.Now(); len(page) == 0 {
			return nil
		}
		return p.lease.transact(ctx, func(tx pg.Tx) error { return keep(ctx, tx, p.lease.run.ID, page) })
	}
	defer p.meter.during(&p.meter.calling)()
	listed, err := p.source.ReadListing(ctx, since, func(ids []string) error {
		if err := offer(ctx, ids); err != nil {
			return err
		}
		if unsaved = append(unsaved, ids...); len(unsaved) < ledger.IDsPerPage && time.Since(savedAt) < time.Second {
			return nil
		}
		return save()
	})
	if err != nil {
		return listed, err
	}
	return listed, save()
}
