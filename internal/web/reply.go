package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/held"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

// problem is an error as the API tells it.
type problem struct {
	status  int
	Message string `json:"error"`
	// RunID is the run that is in the way.
	RunID int64 `json:"run_id,omitempty"`
}

func (p *problem) Error() string { return p.Message }

func (p *problem) send(w http.ResponseWriter) { writeJSON(w, p.status, p) }

func refuse(status int, format string, args ...any) *problem {
	return &problem{status: status, Message: fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return refuse(http.StatusBadRequest, format, args...)
}

// endpoint answers with what answer returns, as JSON, within the time limit.
func endpoint[T any](p *process, status int, answer func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), p.limits.reply)
		defer cancel()
		reply, err := answer(r.WithContext(ctx))
		if err != nil {
			p.fail(w, r, err)
			return
		}
		writeJSON(w, status, reply)
	}
}

func writeJSON[T any](w http.ResponseWriter, status int, reply T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // it fails only if the client has left
}

func (p *process) fail(w http.ResponseWriter, r *http.Request, err error) { p.explain(r, err).send(w) }

// explain logs an error that the client is not told.
func (p *process) explain(r *http.Request, err error) *problem {
	told := classify(err)
	if told.status == http.StatusInternalServerError {
		p.Log.WithError(err).WithField("route", r.Pattern).Error("request failed")
	}
	return told
}

func classify(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if conflict, ok := errors.AsType[*run.ConflictError](err); ok {
		return &problem{status: http.StatusConflict, Message: conflict.Reason, RunID: conflict.RunID}
	}
	if mismatch, ok := errors.AsType[*run.MismatchError](err); ok {
		return refuse(http.StatusConflict, "%s", mismatch)
	}
	if later, ok := errors.AsType[*run.LaterError](err); ok {
		return refuse(http.StatusConflict, "%s", later)
	}
	switch {
	case errors.Is(err, ledger.ErrNoRun):
		return refuse(http.StatusNotFound, "%s", ledger.ErrNoRun)
	case errors.Is(err, held.ErrNoFinding), errors.Is(err, catalogue.ErrNotFound):
		return refuse(http.StatusNotFound, "%s", err)
	case errors.Is(err, report.ErrNoHotel):
		return refuse(http.StatusNotFound, "%s", report.ErrNoHotel)
	case errors.Is(err, history.ErrCursorUnknown):
		return refuse(http.StatusBadRequest, "%s", history.ErrCursorUnknown)
	case errors.Is(err, history.ErrCursorExpired):
		return refuse(http.StatusGone, "%s", history.ErrCursorExpired)
	case errors.Is(err, catalogue.ErrInvalid), errors.Is(err, catalogue.ErrCursorUnknown):
		return refuse(http.StatusBadRequest, "%s", err)
	case errors.Is(err, catalogue.ErrContradiction):
		return refuse(http.StatusConflict, "%s", err)
	case errors.Is(err, catalogue.ErrCursorExpired):
		return refuse(http.StatusGone, "%s", err)
	case errors.Is(err, catalogue.ErrSchema):
		return refuse(http.StatusServiceUnavailable, "%s", err)
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled), pg.Unavailable(err), pg.Contended(err):
		return refuse(http.StatusServiceUnavailable, "the database does not answer; try again")
	default:
		return refuse(http.StatusInternalServerError, "the request failed; the service's log says why")
	}
}
