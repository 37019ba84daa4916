package web

import (
	"net/http"
	"time"
)

type serviceStatus struct {
	Version    string     `json:"version"`
	Supplier   string     `json:"supplier"`
	Schema     string     `json:"schema"`
	NextSyncAt *time.Time `json:"next_sync_at"`
	// SyncDueAt is the first scheduled time after the last successful sync ended.
	SyncDueAt *time.Time `json:"sync_due_at"`
	overview
}

func (s *server) status(r *http.Request) (serviceStatus, error) {
	overview, err := s.views.overview(r.Context())
	status := serviceStatus{Version: s.Version, Supplier: s.Profile, Schema: s.Schema, NextSyncAt: overview.State.NextSyncAt, overview: overview}
	if last := overview.LastSuccess; last != nil && s.NextRun != nil {
		status.SyncDueAt = new(s.NextRun(*last.StoppedAt))
	}
	return status, err
}
