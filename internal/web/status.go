package web

import (
	"context"
	"io"
	"net/http"
	"time"
)

const readyTimeout = 2 * time.Second

func healthy(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

func (s *server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if s.views.ping(ctx) != nil {
		http.Error(w, "the database does not answer, or is read-only", http.StatusServiceUnavailable)
		return
	}
	healthy(w, r)
}

type serviceStatus struct {
	Version  string `json:"version"`
	Supplier string `json:"supplier"`
	Schema   string `json:"schema"`
	// Now spares the dashboard from trusting the browser's clock.
	Now        time.Time  `json:"now"`
	NextSyncAt *time.Time `json:"next_sync_at"`
	// SyncDueAt is the first scheduled time after the last successful sync ended.
	SyncDueAt *time.Time `json:"sync_due_at"`
	overview
}

func (s *server) status(r *http.Request) (serviceStatus, error) {
	overview, err := s.views.overview(r.Context())
	status := serviceStatus{Version: s.Version, Supplier: s.Supplier, Schema: s.Schema, Now: time.Now(), overview: overview}
	if s.NextRun != nil {
		status.NextSyncAt = new(s.NextRun(status.Now))
		if last := overview.LastSuccess; last != nil {
			status.SyncDueAt = new(s.NextRun(*last.StoppedAt))
		}
	}
	return status, err
}
