package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

// showStatuses is status without a run. Its JSON for several suppliers has their states too.
func (a *app) showStatuses(ctx context.Context, limit int) error {
	commands, err := a.chooseSuppliers(0)
	showRecent := func(c *supplierCommand) error { return c.showRecent(ctx, limit) }
	switch {
	case err != nil:
		return err
	case !a.several():
		return a.runAlone(commands[0], showRecent)
	case !a.json:
		return a.fanOut(commands, asListed, showRecent)
	}
	runs, states := make([][]report.Run, len(commands)), make([]report.State, len(commands))
	results := sideBySide(commands, func(c *supplierCommand) (err error) {
		i := slices.Index(commands, c)
		runs[i], states[i], err = c.readStatus(ctx, limit)
		return err
	}, func(result) {})
	document := report.NewSuppliers()
	for i, r := range results {
		var problem error
		if r.err != nil {
			problem = errors.New(r.problem)
		}
		document.Add(r.name, runs[i], states[i], problem)
	}
	return errors.Join(gravestOf(results), printJSON(a.printer, document))
}

func (c *supplierCommand) readStatus(ctx context.Context, limit int) (runs []report.Run, state report.State, err error) {
	state = report.Judge(report.Facts{Calling: ledger.Calling{Zone: time.UTC}}) // for a schema that is not there yet
	err = c.reading(ctx, func(engine *run.Engine) (err error) {
		runs, err = engine.Reports.Recent(ctx, limit)
		if err != nil {
			return err
		}
		state, err = engine.Reports.State(ctx, c.settings.Run.NextRun)
		return err
	})
	return runs, state, err
}
