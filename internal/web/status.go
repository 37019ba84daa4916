package web

import (
	"net/http"
	"time"
)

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
	status := serviceStatus{Version: s.Version, Supplier: s.Profile, Schema: s.Schema, Now: time.Now(), overview: overview}
	if s.NextRun != nil {
		status.NextSyncAt = new(s.NextRun(status.Now))
		if last := overview.LastSuccess; last != nil {
			status.SyncDueAt = new(s.NextRun(*last.StoppedAt))
		}
	}
	return status, err
}
