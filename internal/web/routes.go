package web

import (
	"net/http"

	"hotelsync/internal/run"
)

// server answers the routes of one supplier that has an engine.
type server struct {
	Supplier
	*process
	engine *run.Engine
	tables []string // the model's
	views  *views
	routes map[string]http.Handler
}

// described returns the supplier's routes that openapi.yaml describes.
func (s *server) described() map[string]http.Handler {
	return map[string]http.Handler{
		"GET /api/status":             endpoint(s.process, http.StatusOK, s.status),
		"GET /api/runs":               endpoint(s.process, http.StatusOK, s.listRuns),
		"POST /api/runs":              endpoint(s.process, http.StatusAccepted, s.startRun),
		"GET /api/runs/{id}":          endpoint(s.process, http.StatusOK, s.showRun),
		"GET /api/runs/{id}/progress": http.HandlerFunc(s.streamProgress),
		"POST /api/runs/{id}/resume":  endpoint(s.process, http.StatusAccepted, s.resumeRun),
		"POST /api/runs/{id}/cancel":  endpoint(s.process, http.StatusOK, s.cancelRun),
		"POST /api/runs/{id}/undo":    http.HandlerFunc(s.undoRun),
		"GET /api/held":               endpoint(s.process, http.StatusOK, s.listFindings),
		"GET /api/held/{id}":          endpoint(s.process, http.StatusOK, s.listHeldHotels),
		"POST /api/held/accept":       http.HandlerFunc(s.acceptHeld),
		"GET /api/hotels":             endpoint(s.process, http.StatusOK, s.findHotels),
		"GET /api/hotels/{id}":        endpoint(s.process, http.StatusOK, s.showHotel),
		"GET /api/changes":            endpoint(s.process, http.StatusOK, s.listChanges),
		"GET /api/failures":           endpoint(s.process, http.StatusOK, s.listFailures),
		"GET /api/failures/causes":    endpoint(s.process, http.StatusOK, s.listCauses),
		"POST /api/failures/replay":   endpoint(s.process, http.StatusAccepted, s.replayFailures),
		"POST /api/failures/dismiss":  endpoint(s.process, http.StatusOK, s.dismissFailures),
	}
}
