package web

import (
	"context"
	"errors"

	"hotelsync/compensation"
	"hotelsync/internal/held"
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

	runLane, listLane, controlLane lane

	pings     shared[none, none]
	overviews shared[none, overview]
	causes    shared[none, causeSummary]
	details   shared[int64, runDetail]
}

type none struct{}

func newViews(lifetime context.Context, engine *run.Engine) *views {
	return &views{engine: engine, lifetime: lifetime, runLane: newLane(), listLane: newLane(), controlLane: newLane()}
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
	LastSuccess *report.Run `json:"last_success"`
	LastSync    *report.Run `json:"last_sync"`
	// Current holds the newest run and all that are unfinished.
	Current    []report.Run   `json:"current_runs"`
	Findings   []held.Finding `json:"findings"`
	HeldHotels int            `json:"held_hotels"`
	report.Upkeep
}

func (v *views) overview(ctx context.Context) (overview, error) {
	return v.overviews.get(ctx, v.lifetime, none{}, func(ctx context.Context) (overview, error) {
		return inLane(ctx, v.runLane, func() (overview, error) { return v.readOverview(ctx) })
	})
}

// readOverview reads the last success last, so that a sync which ends meanwhile
// is never shown as succeeded beside stale data.
func (v *views) readOverview(ctx context.Context) (o overview, err error) {
	if o.Current, err = v.engine.Reports.Recent(ctx, 1); err != nil {
		return o, err
	}
	if o.Upkeep, err = v.engine.Reports.Upkeep(ctx); err != nil {
		return o, err
	}
	if o.Findings, err = held.Findings(ctx, v.engine.DB.Conn); err != nil {
		return o, err
	}
	if o.HeldHotels, err = held.Count(ctx, v.engine.DB.Conn); err != nil {
		return o, err
	}
	syncs, err := v.engine.Reports.RecentSyncs(ctx, 1)
	if err != nil || len(syncs) == 0 {
		return o, err
	}
	o.LastSync = &syncs[0]
	success, err := v.engine.Reports.LastSuccess(ctx)
	if errors.Is(err, ledger.ErrNoRun) {
		return o, nil
	}
	o.LastSuccess = &success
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
