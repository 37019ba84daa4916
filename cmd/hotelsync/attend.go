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
func (a *app) carryOut(ctx context.Context, request run.Request) error {
	needs := settings.Database | settings.Supplier
	if request.Policy().Source == policy.StoredRows {
		needs = settings.Database | settings.Profile
	} else if !request.Policy().NeedsProfile() {
		needs = settings.Database
	} else if request.File != "" {
		needs |= settings.LocalFile
	}
	if err := a.load(needs); err != nil {
		return err
	}
	input := &singleInput{source: a.stdin}
	a.settings.Run.Supplier.Input = input.open
	return a.writing(ctx, func(engine *run.Engine) error {
		if err := engine.Check(request); err != nil {
			return usage(err)
		}
		started, err := engine.Start(ctx, request)
		if later, ok := errors.AsType[*run.LaterError](err); ok {
			return a.printLater(later)
		} else if err != nil {
			return err
		}
		a.log = a.logger.WithField("run_id", started.RunID)
		if started.Resumed {
			a.log.WithField("kind", request.Kind).Info("carrying on with an unfinished run")
		} else {
			a.log.WithField("kind", request.Kind).Info("run started")
		}
		stopProgress := a.showProgress(ctx, engine, started.RunID)
		err = engine.Attend(ctx, started.RunID)
		stopProgress()
		if err == nil && request.File == upstream.StandardInput && started.Resumed {
			err = input.checkRead(started.RunID)
		}
		return a.conclude(ctx, engine, started.RunID, err)
	})
}

func (a *app) printLater(later *run.LaterError) error {
	if a.json {
		return printJSON(a, struct {
			Status   string    `json:"status"`
			Message  string    `json:"message"`
			CallFrom time.Time `json:"may_call_at"`
		}{"waiting", later.Error(), later.From})
	}
	a.printf("No run: %s.\n", later)
	return nil
}

// conclude prints the run's summary, and turns its status into an exit code.
func (a *app) conclude(ctx context.Context, engine *run.Engine, id int64, stopped error) error {
	patience := a.settings.Run.Supplier.Patience
	if stopped != nil {
		patience = time.Second
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	report, findings, err := engine.Outcome(ctx, id)
	if err != nil {
		return errors.Join(stopped, fmt.Errorf("read the run's summary: %w", err))
	}
	if err := a.printRun(report, findings); err != nil {
		return err
	}
	switch {
	case stopped != nil:
		return stopped
	case report.Status == ledger.Succeeded:
		a.logEnd(report)
		return nil
	case report.Status == ledger.Partial:
		a.logEnd(report)
		return exitError{code: exitOutOfStep}
	}
	return fmt.Errorf("run %d %s: %s", id, report.Status, report.Message)
}
