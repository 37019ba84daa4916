package web

import (
	"net/http"
	"strconv"

	"hotelsync/internal/held"
	"hotelsync/internal/model"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

const (
	defaultHeldHotels = 1000
	maxHeldHotels     = 10_000
)

func (s *server) listFindings(r *http.Request) ([]held.Finding, error) {
	return inLane(r.Context(), s.views.listLane, func() ([]held.Finding, error) { return held.Findings(r.Context(), s.engine.DB.Conn) })
}

type heldPage struct {
	Hotels []held.Hotel `json:"hotels"`
	Next   string       `json:"next,omitempty"`
}

func (s *server) listHeldHotels(r *http.Request) (heldPage, error) {
	query, err := readQuery(r, "after", "limit")
	if err != nil {
		return heldPage{}, err
	}
	limit, err := intParameter(query, "limit", defaultHeldHotels, 1, maxHeldHotels)
	if err != nil {
		return heldPage{}, err
	}
	after := query.Get("after")
	if after != "" && model.CheckID(after) != nil {
		return heldPage{}, badRequest("after must be a hotel's id, such as an earlier reply's next")
	}
	finding, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return heldPage{}, held.ErrNoFinding
	}
	hotels, err := inLane(r.Context(), s.views.listLane, func() ([]held.Hotel, error) {
		return held.HotelsOf(r.Context(), s.engine.DB.Conn, finding, after, limit+1)
	})
	if len(hotels) > limit {
		return heldPage{Hotels: hotels[:limit], Next: hotels[limit-1].HotelID}, err
	}
	return heldPage{Hotels: hotels}, err
}

type acceptBody struct {
	Findings []int64  `json:"findings"`
	HotelIDs []string `json:"hotel_ids"`
	DryRun   bool     `json:"dry_run"`
}

// acceptHeld has two replies: a dry run's count, or the run that it started.
func (s *server) acceptHeld(w http.ResponseWriter, r *http.Request) {
	request, dryRun, err := s.readAccept(r)
	switch {
	case err != nil:
		s.fail(w, r, err)
	case dryRun:
		endpoint(s.process, http.StatusOK, func(r *http.Request) (held.Preview, error) {
			return inLane(r.Context(), s.views.controlLane, func() (held.Preview, error) { return s.engine.PlanAccept(r.Context(), request) })
		})(w, r)
	default:
		endpoint(s.process, http.StatusAccepted, func(r *http.Request) (report.Run, error) { return s.start(r.Context(), request) })(w, r)
	}
}

func (s *server) readAccept(r *http.Request) (request run.Request, dryRun bool, err error) {
	body, err := readBody[acceptBody](r)
	if err != nil {
		return request, false, err
	}
	if body.Findings != nil && len(body.Findings) == 0 {
		return request, false, badRequest("findings is empty; leave it out to mean all findings")
	}
	request = run.Request{Kind: policy.Accept, Findings: body.Findings, IDs: body.HotelIDs}
	if err := s.engine.Check(request); err != nil {
		return request, false, badRequest("%s", err)
	}
	return request, body.DryRun, checkNotEmpty(body.HotelIDs)
}
