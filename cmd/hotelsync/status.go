package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func statusCommand(a *app) *cobra.Command {
	var limit uint16
	command := &cobra.Command{
		Use:   "status [RUN]",
		Short: "Show recent runs and live progress, or one run in full",
		Example: `  hotelsync status
  hotelsync status 42 --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			id, err := runArgument(args)
			if err != nil {
				return err
			}
			if id != 0 {
				return a.forEach("a run's number", asListed, func(c *supplierCommand) error { return c.showRun(command.Context(), id) })
			}
			return a.showStatuses(command.Context(), int(limit))
		},
	}
	command.Flags().Uint16Var(&limit, "limit", 10, "show this `many` runs")
	return command
}

func (c *supplierCommand) showRun(ctx context.Context, id int64) error {
	found := false
	err := c.reading(ctx, func(engine *run.Engine) error {
		summary, findings, err := engine.Outcome(ctx, id)
		if err != nil {
			return err
		}
		found = true
		if err := c.printRun(summary, findings); err != nil {
			return err
		}
		c.printUnfinished(summary)
		return nil
	})
	if err == nil && !found {
		err = ledger.ErrNoRun
	}
	return noSuchRun(id, err)
}

func noSuchRun(id int64, err error) error {
	if errors.Is(err, ledger.ErrNoRun) {
		return fmt.Errorf("there is no run %d; hotelsync status lists them", id)
	}
	return err
}

func (c *supplierCommand) showRecent(ctx context.Context, limit int) error {
	var reports []report.Run
	var upkeep report.Upkeep
	var state report.State
	var findings []held.Finding
	header := []string{"RUN", "KIND", "STATUS", "STARTED", "TOOK", "DONE", "WRITTEN", "UNCHANGED", "FAILED", "HELD", "REMOVED", "PARTITIONS"}
	err := list(ctx, c, "No runs yet.", header,
		func(engine *run.Engine) (_ []report.Run, err error) {
			if state, err = engine.Reports.State(ctx, c.settings.Run.NextRun); err != nil {
				return nil, err
			}
			if upkeep, err = engine.Reports.Upkeep(ctx); err != nil {
				return nil, err
			}
			if findings, err = held.Findings(ctx, engine.DB.Conn); err != nil {
				return nil, err
			}
			reports, err = engine.Reports.Recent(ctx, limit)
			return reports, err
		},
		func(r report.Run) []string {
			return []string{
				strconv.FormatInt(r.RunID, 10), r.Name(), r.Outcome, clock(r.StartedAt), span(r.WorkingSeconds), fmt.Sprintf("%d%%", int(r.Percent)),
				count(r.Written), count(r.Unchanged), count(r.Failed), count(r.Held), count(r.Removed), describePartitions(r.Partitions),
			}
		})
	if len(reports) > 0 && !c.json {
		c.printState(state)
		c.printUpkeep(upkeep)
		c.printOpenFindings(findings)
	}
	for i, r := range reports {
		for _, warning := range otherWarnings(r) {
			if i == 0 && r.Status != ledger.Paused && !c.json {
				c.printf("\nRun %d warns: %s\n", r.RunID, plain(warning))
			}
		}
		if i == 0 && r.Status == ledger.Failed && !c.json {
			c.printf("\nRun %d failed: %s\n", r.RunID, plain(r.Message))
		}
		c.printUnfinished(r)
	}
	return err
}

func (p printer) printUpkeep(u report.Upkeep) {
	calls, age := count(u.CallsToday), "not known yet"
	if u.DailyCalls > 0 {
		calls += " of " + count(u.DailyCalls)
	}
	if u.LongestUnchecked != nil {
		age = span(*u.LongestUnchecked)
	}
	p.printf("\n")
	p.printTable([][]string{{"Calls today", calls}, {"Longest unchecked", age}, {"History", fmt.Sprintf("%.1f MB", float64(u.HistoryBytes)/1e6)}})
}

func describePartitions(p report.PartitionCounts) string {
	if p.Pending+p.Running+p.Failed == 0 {
		return fmt.Sprintf("%d done", p.Done)
	}
	return fmt.Sprintf("%d pending, %d running, %d done, %d failed", p.Pending, p.Running, p.Done, p.Failed)
}

func (p printer) printUnfinished(r report.Run) {
	switch {
	case p.json:
	case r.Status == ledger.Paused:
		p.printf("\nRun %d is paused: %s\n", r.RunID, plain(r.Message))
	case r.Status == ledger.Running && len(r.Workers) == 0:
		p.printf("\nNo process is at work on run %d: %s\n", r.RunID, nextStep(r))
	case r.Status == ledger.Running:
		p.printf("\nRun %d: %s; partitions: %s\n", r.RunID, describeProgress(r), describePartitions(r.Partitions))
		rows := [][]string{{"", "WORKER", "REQUESTS/S", "SHARE OF THE RATE"}}
		for _, w := range r.Workers {
			share := "no ceiling"
			if r.RateLimit > 0 {
				share = fmt.Sprintf("%.4g of %g", w.RateShare, r.RateLimit)
			}
			rows = append(rows, []string{"", w.Name, fmt.Sprint(roundRate(w.RequestsPerSecond)), share})
		}
		p.printTable(rows)
	}
}
