package web

import (
	"context"
	"net/http"
	"time"

	"hotelsync/internal/guard"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

const (
	defaultRuns = 20
	maxRuns     = 200
)

func (s *server) listRuns(r *http.Request) ([]report.Run, error) {
	query, err := readQuery(r, "kind", "limit")
	if err != nil {
		return nil, err
	}
	limit, err := intParameter(query, "limit", defaultRuns, 1, maxRuns)
	if err != nil {
		return nil, err
	}
	list := s.engine.Reports.Recent
	if query.Has("kind") {
		if policy.Kind(query.Get("kind")) != policy.Full {
			return nil, badRequest("kind can only be %s", policy.Full)
		}
		list = s.engine.Reports.RecentSyncs
	}
	return inLane(r.Context(), s.views.runLane, func() ([]report.Run, error) { return list(r.Context(), limit) })
}

func (s *server) showRun(r *http.Request) (runDetail, error) {
	id, err := runID(r)
	if err != nil {
		return runDetail{}, err
	}
	return s.views.readDetail(r.Context(), id)
}

type startBody struct {
	Kind     policy.Kind `json:"kind"`
	HotelIDs []string    `json:"hotel_ids"`
	Since    *time.Time  `json:"since"`
	Sample   int         `json:"sample"`
	Repair   bool        `json:"repair"`
	All      bool        `json:"all"`
	FoundBy  *int64      `json:"found_by"`
	permits
}

type permits struct {
	AllowRemovals bool `json:"allow_removals"`
	AllowChanges  bool `json:"allow_changes"`
}

func (b startBody) request() (run.Request, error) {
	request := run.Request{Kind: policy.Full, IDs: b.HotelIDs, Sample: b.Sample, Repair: b.Repair, All: b.All, AllowRemovals: b.AllowRemovals, AllowChanges: b.AllowChanges}
	if b.Since != nil {
		request.Since = *b.Since
	}
	switch {
	case b.FoundBy != nil && (b.Kind != policy.Verify || b.HotelIDs != nil || b.Since != nil || b.Sample != 0):
		return request, badRequest("found_by goes with the kind %s, and with no hotel_ids, since or sample", policy.Verify)
	case b.Kind == policy.Verify:
		request.Kind = policy.Verify
	case b.Kind != policy.Full && b.Kind != "":
		return request, badRequest("kind must be %s or %s", policy.Full, policy.Verify)
	case len(b.HotelIDs) > 0 || b.Since != nil:
		request.Kind = policy.Targeted
	}
	return request, checkNotEmpty(b.HotelIDs)
}

func (s *server) startRun(r *http.Request) (report.Run, error) {
	body, err := readBody[startBody](r)
	if err != nil {
		return report.Run{}, err
	}
	request, err := body.request()
	if err == nil && body.FoundBy != nil {
		request.IDs, err = inLane(r.Context(), s.views.controlLane, func() ([]string, error) { return s.engine.FoundBy(r.Context(), *body.FoundBy) })
	}
	if err != nil {
		return report.Run{}, err
	}
	return s.start(r.Context(), request)
}

func (s *server) start(ctx context.Context, request run.Request) (report.Run, error) {
	request.Exclusive = true
	if err := s.engine.Check(request); err != nil {
		return report.Run{}, badRequest("%s", err)
	}
	return s.control(ctx, func() (int64, error) {
		started, err := s.engine.Start(ctx, request)
		return started.RunID, err
	})
}

func (s *server) resumeRun(r *http.Request) (report.Run, error) {
	id, err := runID(r)
	if err != nil {
		return report.Run{}, err
	}
	body, err := readBody[permits](r)
	if err != nil {
		return report.Run{}, err
	}
	return s.control(r.Context(), func() (int64, error) { return s.engine.GoAhead(r.Context(), id, guard.Permits(body)) })
}

func (s *server) cancelRun(r *http.Request) (report.Run, error) {
	id, err := runID(r)
	if err != nil {
		return report.Run{}, err
	}
	return s.control(r.Context(), func() (int64, error) { return s.engine.Cancel(r.Context(), id) })
}

// control changes a run's state, and reports the run.
func (s *server) control(ctx context.Context, change func() (runID int64, err error)) (report.Run, error) {
	// The engine would wait out an outage. A caller is better told at once.
	if err := s.views.ping(ctx); err != nil {
		return report.Run{}, err
	}
	return inLane(ctx, s.views.controlLane, func() (report.Run, error) {
		id, err := change()
		if err != nil {
			return report.Run{}, err
		}
		s.views.forget()
		return s.engine.Reports.Run(ctx, id)
	})
}
