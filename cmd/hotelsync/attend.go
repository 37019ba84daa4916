package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
	"hotelsync/upstream"
)

// carryOut starts, joins or resumes a run, works on it to its end and reports it.
func (c *supplierCommand) carryOut(ctx context.Context, request run.Request) error {
	needs := settings.Database | settings.Supplier
	if request.Policy().Source == policy.StoredRows {
		needs = settings.Database | settings.Profile
	} else if !request.Policy().NeedsProfile() {
		needs = settings.Database
	} else if request.File != "" {
		needs |= settings.LocalFile
	}
	if err := c.load(needs); err != nil {
		return err
	}
	input := &singleInput{source: c.stdin}
	c.settings.Run.Supplier.Input = input.open
	return c.writing(ctx, func(engine *run.Engine) error {
		if err := engine.Check(request); err != nil {
			return usage(err)
		}
		started, err := engine.Start(ctx, request)
		if later, ok := errors.AsType[*run.LaterError](err); ok {
			return c.printLater(later)
		} else if err != nil {
			return err
		}
		c.log = c.log.WithField("run_id", started.RunID)
		if started.Resumed {
			c.log.WithField("kind", request.Kind).Info("carrying on with an unfinished run")
		} else {
			c.log.WithField("kind", request.Kind).Info("run started")
		}
		stopProgress := c.progress().follow(ctx, engine, started.RunID)
		err = engine.Attend(ctx, started.RunID)
		stopProgress()
		if err == nil && request.File == upstream.StandardInput && started.Resumed {
			err = input.checkRead(started.RunID)
		}
		return c.conclude(ctx, engine, started.RunID, err)
	})
}

func (p printer) printLater(later *run.LaterError) error {
	if p.json {
		return printJSON(p, struct {
			Status   string    `json:"status"`
			Message  string    `json:"message"`
			CallFrom time.Time `json:"may_call_at"`
		}{"waiting", later.Error(), later.From})
	}
	p.printf("No run: %s.\n", later)
	return nil
}

// conclude prints the run's summary, and turns its status into an exit code.
func (c *supplierCommand) conclude(ctx context.Context, engine *run.Engine, id int64, stopped error) error {
	patience := c.settings.Run.Supplier.Patience
	if stopped != nil {
		patience = time.Second
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	report, findings, err := engine.Outcome(ctx, id)
	if err != nil {
		return errors.Join(stopped, fmt.Errorf("read the run's summary: %w", err))
	}
	if err := c.printRun(report, findings); err != nil {
		return err
	}
	switch {
	case stopped != nil:
		return stopped
	case report.Status == ledger.Succeeded:
		c.progress().logEnd(report)
		return nil
	case report.Status == ledger.Partial:
		c.progress().logEnd(report)
		return exitError{code: exitOutOfStep}
	}
	return fmt.Errorf("run %d %s: %s", id, report.Status, report.Message)
}
