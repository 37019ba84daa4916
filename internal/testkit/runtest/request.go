package runtest

import (
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
)

// Sync asks for a full sync, or for one of the given hotels.
func Sync(ids ...string) run.Request {
	if len(ids) > 0 {
		return run.Request{Kind: policy.Targeted, IDs: ids}
	}
	return run.Request{Kind: policy.Full}
}

// Replay asks for a replay of all open failures, or of the given hotels'.
func Replay(ids ...string) run.Request {
	return run.Request{Kind: policy.Replay, Entries: compensation.Filter{HotelIDs: ids}}
}

// Verify asks for a check of all hotels, or of the given ones.
func Verify(ids ...string) run.Request { return run.Request{Kind: policy.Verify, IDs: ids} }

// Repair asks for a check of all hotels that mends what it finds.
func Repair() run.Request { return run.Request{Kind: policy.Verify, Repair: true} }

// Remove asks for the hotels to be removed.
func Remove(ids ...string) run.Request { return run.Request{Kind: policy.Remove, IDs: ids} }

// Undo asks for a run and all later ones to be taken back, perhaps for some hotels only.
func Undo(runID int64, ids ...string) run.Request {
	return run.Request{Kind: policy.Undo, UndoRun: runID, IDs: ids}
}

// Since asks for a run over the hotels that changed within the lookback.
func Since(kind policy.Kind, lookback time.Duration) run.Request {
	return run.Request{Kind: kind, Since: time.Now().Add(-lookback), Lookback: lookback}
}

// AllowingRemovals lifts the guards for a request.
func AllowingRemovals(request run.Request) run.Request {
	request.AllowRemovals = true
	return request
}

// Accept asks for what the findings hold to be written, or what all do.
func Accept(findings ...int64) run.Request {
	return run.Request{Kind: policy.Accept, Findings: findings}
}
