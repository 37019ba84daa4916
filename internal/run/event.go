package run

import (
	"context"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
)

// EventType says what happened.
type EventType string

// The events.
const (
	RunStopped      EventType = "run_stopped" // it ended or paused; its status says which
	RunInterrupted  EventType = "run_interrupted"
	PartitionFailed EventType = "partition_failed"
)

// Event is something that an operator may want to be told. The process that
// brings it about reports it, so it is reported once.
type Event struct {
	Type EventType
	Run  report.Run
	// State is that of the data after a run has stopped, if it could be read.
	State *report.State
	// Partition is set for PartitionFailed.
	Partition int
	// Reason says why a partition failed or a run was interrupted.
	Reason string
}

func (e *Engine) announce(ctx context.Context, event Event, runID int64) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	var err error
	if event.Run, err = e.Reports.Run(ctx, runID); err != nil {
		// That the database is away is the very thing to tell.
		event.Run = report.Run{RunID: runID, Status: ledger.Running, Message: event.Reason}
	}
	if event.Type == RunStopped && event.Run.Status == ledger.Cancelled {
		e.log(runID).Info("run " + event.Run.Message)
	}
	if e.config.Notify == nil {
		return
	}
	if event.Type == RunStopped {
		if state, err := e.Reports.State(ctx, e.config.NextRun); err == nil {
			event.State = new(state.Worded(e.config.zone()))
		}
	}
	e.config.Notify(event)
}
