package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/due"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/upstream"
)

// planner finds the run's ids and has them cut into partitions.
type planner struct {
	db           *database
	run          ledger.Run
	model        *model.Model
	log          logrus.FieldLogger
	lister       lister
	bulk         bulkSource
	meter        *meter
	tuner        *tuner
	shadow       *shadow
	judge        *judge
	dictionaries *dictionaries
	timing       Timing
	profile      *upstream.Profile
	dispatchNow  signal
}

func (p *planner) plan(ctx context.Context) error {
	run := p.run
	if run.Swaps() {
		if err := p.shadow.prepare(ctx); err != nil {
			return err
		}
	}
	if run.IsNight && !run.Swaps() {
		if err := p.judge.writeFree(ctx, held.LeftOver); err != nil {
			return err
		}
	}
	if err := p.dictionaries.use(ctx); err != nil {
		return fmt.Errorf("nothing was written, as names would have been lost: %w", err)
	}
	if run.Route == policy.Bulk {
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
	return p.db.transact(ctx, func(tx pg.Tx) error { return ledger.CutPlan(ctx, tx, p.run, task, p.model, p.tuner.partitionCount) })
}

func (p *planner) planPasses(ctx context.Context) error {
	defer p.meter.during(&p.meter.calling)()
	passes := []ledger.Pass{{}} // a local file is one pass, in the first language
	if p.run.Source != policy.LocalFile {
		found, err := p.bulk.Passes(ctx)
		if err != nil {
			return fmt.Errorf("the supplier's hotels could not be listed, so nothing was removed: %w", err)
		}
		passes = nil
		for _, pass := range found {
			passes = append(passes, ledger.Pass{Value: pass.Value, Language: pass.Language})
		}
	}
	return p.db.transact(ctx, func(tx pg.Tx) error {
		if p.run.FromListing {
			if err := ledger.RestartListing(ctx, tx, p.run, p.model); err != nil {
				return err
			}
		}
		return ledger.CutPasses(ctx, tx, p.run.ID, passes)
	})
}

// list starts from the first page every time, because cursors expire.
func (p *planner) list(ctx context.Context) error {
	run := p.run
	if err := p.db.transact(ctx, func(tx pg.Tx) error { return ledger.RestartListing(ctx, tx, run, p.model) }); err != nil {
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
	all, err := p.readListing(ctx, since, head.offer, ledger.AddListed)
	if err != nil {
		return err
	}
	var shortfalls []cause.Notice
	for _, shortfall := range []string{all.Shortfall, reported.Shortfall} {
		if shortfall != "" {
			p.log.Warn(shortfall)
			shortfalls = append(shortfalls, cause.Notice{Text: shortfall})
		}
	}
	return p.db.transact(ctx, func(tx pg.Tx) error {
		if p.profile.GoneIfUnlisted() && run.CoversCatalogue() {
			if err := ledger.DoubtListing(ctx, tx, run.ID, all.Shortfall == ""); err != nil {
				return err
			}
		}
		return ledger.NoteListing(ctx, tx, run.ID, shortfalls, reported.Shortfall != "")
	})
}

func (p *planner) listChanges(ctx context.Context) (upstream.Listed, error) {
	if p.run.RefreshNights <= 1 || !p.profile.ListsChanges() {
		return upstream.Listed{}, nil
	}
	baseline, err := pg.Retry(ctx, p.db.retry, func() (due.Baseline, error) { return due.ReadBaseline(ctx, p.db.Conn) })
	if err != nil || baseline.Profile != p.run.Profile {
		return upstream.Listed{}, err
	}
	return p.readListing(ctx, baseline.Since.Add(-p.profile.ChangeOverlap()), func(context.Context, []string) error { return nil }, ledger.AddReported)
}

// readListing shows each page to offer at once, and has keep save a few pages at a time.
func (p *planner) readListing(ctx context.Context, since time.Time, offer func(context.Context, []string) error,
	keep func(ctx context.Context, tx pg.Tx, runID int64, ids []string) error) (upstream.Listed, error) {
	var unsaved []string
	savedAt := time.Now()
	save := func() error {
		page := unsaved
		unsaved, savedAt = nil, time.Now()
		if len(page) == 0 {
			return nil
		}
		return p.db.transact(ctx, func(tx pg.Tx) error { return keep(ctx, tx, p.run.ID, page) })
	}
	defer p.meter.during(&p.meter.calling)()
	listed, err := p.lister.ReadListing(ctx, since, func(ids []string) error {
		if err := offer(ctx, ids); err != nil {
			return err
		}
		unsaved = append(unsaved, ids...)
		if len(unsaved) < ledger.IDsPerPage && time.Since(savedAt) < time.Second {
			return nil
		}
		return save()
	})
	if err != nil {
		return listed, err
	}
	return listed, save()
}
