package web

import (
	"context"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

// views rations the engine's few connections, and shares what is asked for
// again and again: by open dashboards, streams, probes and scrapes.
type views struct {
	engine   *run.Engine
	lifetime context.Context
	nextRun  func(time.Time) time.Time

	runLane, listLane, controlLane lane

	pings     shared[none, none]
	overviews shared[none, overview]
	causes    shared[none, causeSummary]
	details   shared[int64, runDetail]
}

type none struct{}

func newViews(lifetime context.Context, engine *run.Engine, nextRun func(time.Time) time.Time) *views {
	return &views{engine: engine, lifetime: lifetime, nextRun: nextRun, runLane: newLane(), listLane: newLane(), controlLane: newLane()}
}

// forget lets whoever changed something see the change at once.
func (v *views) forget() {
	v.overviews.forget()
	v.causes.forget()
	v.details.forget()
}

func (v *views) ping(ctx context.Context) error {
	_, err := v.pings.get(ctx, v.lifetime, none{}, func(ctx context.Context) (none, error) { return none{}, v.engine.DB.Writable(ctx) })
	return err
}

type overview struct {
	State report.State `json:"state"`
	report.Facts
	report.Upkeep
}

func (v *views) overview(ctx context.Context) (overview, error) {
	return v.overviews.get(ctx, v.lifetime, none{}, func(ctx context.Context) (overview, error) {
		return inLane(ctx, v.runLane, func() (overview, error) { return v.readOverview(ctx) })
	})
}

func (v *views) readOverview(ctx context.Context) (o overview, err error) {
	if o.Facts, err = v.engine.Reports.Facts(ctx, v.nextRun); err != nil {
		return o, err
	}
	o.State = report.Judge(o.Facts)
	o.Upkeep, err = v.engine.Reports.Upkeep(ctx)
	return o, err
}

func (v *views) allCauses(ctx context.Context) (causeSummary, error) {
	return v.causes.get(ctx, v.lifetime, none{}, func(ctx context.Context) (causeSummary, error) {
		return v.readCauses(ctx, compensation.Filter{})
	})
}

func (v *views) readCauses(ctx context.Context, filter compensation.Filter) (causeSummary, error) {
	return inLane(ctx, v.listLane, func() (causeSummary, error) {
		asOf, err := v.engine.Failures.Now(ctx)
		if err != nil {
			return causeSummary{}, err
		}
		groups, err := v.engine.Failures.Causes(ctx, filter)
		return summarize(groups, asOf), err
	})
}

type runDetail struct {
	report.Run
	PartitionMap []report.Partition `json:"partition_map"`
	Findings     []ledger.Finding   `json:"findings,omitempty"`
	// ChangedExamples are some of the hotels that a stopped run changed.
	ChangedExamples []string `json:"changed_examples,omitempty"`
}

func (v *views) detail(ctx context.Context, id int64) (runDetail, error) {
	return v.details.get(ctx, v.lifetime, id, func(ctx context.Context) (runDetail, error) { return v.readDetail(ctx, id) })
}

func (v *views) readDetail(ctx context.Context, id int64) (runDetail, error) {
	return inLane(ctx, v.runLane, func() (d runDetail, err error) {
		if d.Run, err = v.engine.Reports.Run(ctx, id); err != nil {
			return d, err
		}
		if d.Status != ledger.Running {
			if d.ChangedExamples, err = report.ChangedExamples(ctx, v.engine.DB.Conn, id); err != nil {
				return d, err
			}
		}
		if d.PartitionMap, err = v.engine.Reports.Partitions(ctx, id); err != nil || d.Kind != policy.Verify {
			return d, err
		}
		d.Findings, err = v.engine.Reports.Findings(ctx, id)
		return d, err
	})
}
