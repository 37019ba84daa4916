package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"hotelsync/internal/ledger"
)

// streamProgress sends a run's detail as server-sent events until the run stops.
// It reads the database, so it does not matter which process does the work.
func (s *server) streamProgress(w http.ResponseWriter, r *http.Request) {
	id, err := runID(r)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	detail, err := s.views.detail(r.Context(), id)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
	for s.sendEvent(w, detail) == nil && detail.Status == ledger.Running && r.Method != http.MethodHead {
		select {
		case <-time.After(sharedFor):
		case <-r.Context().Done():
			return
		}
		if detail, err = s.views.detail(r.Context(), id); err != nil {
			return // the client reconnects, and is then told why
		}
	}
}

// sendEvent renews the time limit, which so applies to each event and not to the stream.
func (s *server) sendEvent(w http.ResponseWriter, detail runDetail) error {
	data, err := json.Marshal(detail)
	if err != nil {
		return err
	}
	connection := http.NewResponseController(w)
	if err := connection.SetWriteDeadline(time.Now().Add(s.limits.reply)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil {
		return err
	}
	return connection.Flush()
}
