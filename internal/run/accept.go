package run

import (
	"context"
	"slices"

	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

func (r Request) acceptance() held.Acceptance {
	return held.Acceptance{Findings: r.Findings, HotelIDs: r.IDs}
}

// PlanAccept counts what an Accept request would write, and changes nothing. Its error may wrap held.ErrNoFinding, as may Start's.
func (e *Engine) PlanAccept(ctx context.Context, request Request) (held.Preview, error) {
	return request.acceptance().Preview(ctx, e.DB.Conn)
}

func (s *steering) createAccept(ctx context.Context, r ledger.Run, request Request) (int64, error) {
	accepted := request.acceptance()
	preview, err := accepted.Preview(ctx, s.tx.Conn)
	switch {
	case err != nil:
		return 0, err
	case preview == held.Preview{}:
		s.config.Log.Warn("there is nothing to accept: no such hotel is held")
	case preview.StayHeld > 0:
		s.config.Log.Warnf("%d of the hotels stay held, as they are part of another finding too", preview.StayHeld)
	}
	r.WriteMode = store.Atomic
	id, err := ledger.CreateRun(ctx, s.tx, r)
	if err != nil {
		return 0, err
	}
	if err := ledger.AddAcceptedIDs(ctx, s.tx, id, accepted); err != nil {
		return 0, err
	}
	return id, accepted.Lift(ctx, s.tx)
}

// GoAhead resumes a paused run under the permits. For one that has ended, it accepts
// the findings of that run which they cover. It returns the run that is now running.
func (e *Engine) GoAhead(ctx context.Context, id int64, permits guard.Permits) (running int64, err error) {
	r, err := ledger.RunByID(ctx, e.DB.Conn, id)
	if err != nil {
		return 0, err
	}
	findings, err := held.Findings(ctx, e.DB.Conn)
	if err != nil {
		return 0, err
	}
	request := Request{Kind: policy.Accept, Exclusive: true}
	for _, f := range findings {
		if slices.Contains(f.Runs, id) && permits.Lets(f.Sign) {
			request.Findings = append(request.Findings, f.ID)
		}
	}
	if r.Status == ledger.Paused || len(request.Findings) == 0 {
		return id, e.Resume(ctx, id, permits)
	}
	started, err := e.Start(ctx, request)
	return started.RunID, err
}
