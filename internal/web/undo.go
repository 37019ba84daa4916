package web

import (
	"net/http"

	"hotelsync/internal/history"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

type undoBody struct {
	HotelIDs []string `json:"hotel_ids"`
	DryRun   bool     `json:"dry_run"`
}

// undoRun has two replies: a dry run's count, or the run that it started.
func (s *server) undoRun(w http.ResponseWriter, r *http.Request) {
	request, dryRun, err := s.readUndo(r)
	switch {
	case err != nil:
		s.fail(w, r, err)
	case dryRun:
		endpoint(s.process, http.StatusOK, func(r *http.Request) (history.Preview, error) {
			return inLane(r.Context(), s.views.controlLane, func() (history.Preview, error) { return s.engine.PlanUndo(r.Context(), request) })
		})(w, r)
	default:
		endpoint(s.process, http.StatusAccepted, func(r *http.Request) (report.Run, error) { return s.start(r.Context(), request) })(w, r)
	}
}

func (s *server) readUndo(r *http.Request) (request run.Request, dryRun bool, err error) {
	id, err := runID(r)
	if err != nil {
		return request, false, err
	}
	body, err := readBody[undoBody](r)
	if err != nil {
		return request, false, err
	}
	request = run.Request{Kind: policy.Undo, UndoRun: id, IDs: body.HotelIDs}
	if err := s.engine.Check(request); err != nil {
		return request, false, badRequest("%s", err)
	}
	return request, body.DryRun, checkNotEmpty(body.HotelIDs)
}
