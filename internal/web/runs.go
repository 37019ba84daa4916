package web

import (
	"context"
	"net/http"
	"time"

	"hotelsync/internal/run"
)

const (
	defaultRuns = 20
	maxRuns     = 200
)

func (s *server) listRuns(r *http.Request) ([]run.Report, error) {
	query, err := readQuery(r, "kind", "limit")
	if err != nil {
		return nil, err
	}
	limit, err := intParameter(query, "limit", defaultRuns, 1, maxRuns)
	if err != nil {
		return nil, err
	}
	list := s.engine.Recent
	if query.Has("kind") {
		if run.Kind(query.Get("kind")) != run.Full {
			return nil, badRequest("kind can only be %s", run.Full)
		}
		list = s.engine.RecentSyncs
	}
	return inLane(r.Context(), s.views.runLane, func() ([]run.Report, error) { return list(r.Context(), limit) })
}

func (s *server) showRun(r *http.Request) (runDetail, error) {
	id, err := runID(r)
	if err != nil {
		return runDetail{}, err
	}
	return s.views.readDetail(r.Context(), id)
}

type startBody struct {
	Kind     run.Kind   `json:"kind"`
	HotelIDs []string   `json:"hotel_ids"`
	Since    *time.Time `json:"since"`
	Sample   int        `json:"sample"`
	Repair   bool       `json:"repair"`
	All      bool       `json:"all"`
	FoundBy  *int64     `json:"found_by"`
	permits
}

type permits struct {
	AllowRemovals bool `json:"allow_removals"`
	AllowChanges  bool `json:"allow_changes"`
}

func (b startBody) request() (run.Request, error) {
	request := run.Request{Kind: run.Full, IDs: b.HotelIDs, Sample: b.Sample, Repair: b.Repair, All: b.All, AllowRemovals: b.AllowRemovals, AllowChanges: b.AllowChanges}
	if b.Since != nil {
		request.Since = *b.Since
	}
	switch {
	case b.FoundBy != nil && (b.Kind != run.Verify || b.HotelIDs != nil || b.Since != nil || b.Sample != 0):
		return request, badRequest("found_by goes with the kind %s, and with no hotel_ids, since or sample", run.Verify)
	case b.Kind == run.Verify:
		request.Kind = run.Verify
	case b.Kind != run.Full && b.Kind != "":
		return request, badRequest("kind must be %s or %s", run.Full, run.Verify)
	case len(b.HotelIDs) > 0 || b.Since != nil:
		request.Kind = run.Targeted
	}
	return request, checkNotEmpty(b.HotelIDs)
}

func (s *server) startRun(r *http.Request) (run.Report, error) {
	body, err := readBody[startBody](r)
	if err != nil {
		return run.Report{}, err
	}
	request, err := body.request()
	if err == nil && body.FoundBy != nil {
		request.IDs, err = inLane(r.Context(), s.views.controlLane, func() ([]string, error) { return s.engine.FoundBy(r.Context(), *body.FoundBy) })
	}
	if err != nil {
		return run.Report{}, err
	}
	return s.start(r.Context(), request)
}

func (s *server) start(ctx context.Context, request run.Request) (run.Report, error) {
	request.Exclusive = true
	if err := s.engine.Check(request); err != nil {
		return run.Report{}, badRequest("%s", err)
	}
	return s.control(ctx, func() (int64, error) {
		started, err := s.engine.Start(ctx, request)
		return started.RunID, err
	})
}

func (s *server) resumeRun(r *http.Request) (run.Report, error) {
	id, err := runID(r)
	if err != nil {
		return run.Report{}, err
	}
	body, err := readBody[permits](r)
	if err != nil {
		return run.Report{}, err
	}
	return s.control(r.Context(), func() (int64, error) { return s.engine.GoAhead(r.Context(), id, run.Permits(body)) })
}

func (s *server) cancelRun(r *http.Request) (run.Report, error) {
	id, err := runID(r)
	if err != nil {
		return run.Report{}, err
	}
	return s.control(r.Context(), func() (int64, error) { return s.engine.Cancel(r.Context(), id) })
}

// control changes a run's state, and reports the run.
func (s *server) control(ctx context.Context, change func() (runID int64, err error)) (run.Report, error) {
	// The engine would wait out an outage. A caller is better told at once.
	if err := s.views.ping(ctx); err != nil {
		return run.Report{}, err
	}
	return inLane(ctx, s.views.controlLane, func() (run.Report, error) {
		id, err := change()
		if err != nil {
			return run.Report{}, err
		}
		s.views.forget()
		return s.engine.Report(ctx, id)
	})
}
