package run

import (
	"context"
	"errors"
	"slices"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/store"
)

// ErrNoHotel means that a hotel has no rows, no history and no open failure.
var ErrNoHotel = errors.New("there is no such hotel")

// Hotel is all that is known of one. Its JSON is public.
type Hotel struct {
	HotelID string `json:"hotel_id"`
	// Stored is false for a hotel that was removed, or never written.
	Stored    bool                       `json:"stored"`
	CheckedAt *time.Time                 `json:"checked_at"`
	ChangedAt *time.Time                 `json:"changed_at"`
	Tables    map[string][]model.JSONRow `json:"tables"`
	Failures  []compensation.Entry       `json:"failures"`
	// Changes are those that history has, the newest first.
	Changes []history.Edit `json:"changes"`

	Model *model.Model `json:"-"`
	Rows  []model.Rows `json:"-"`
}

// Hotel reads by index only, so the size of the catalogue does not matter.
func (e *Engine) Hotel(ctx context.Context, id string) (h Hotel, err error) {
	h = Hotel{HotelID: id, Tables: map[string][]model.JSONRow{}}
	if model.CheckID(id) != nil {
		return h, ErrNoHotel
	}
	if h.Model, err = e.config.bind(ctx, e.db.Conn, Undo); err != nil {
		return h, err
	}
	if h.Rows, err = store.New(e.db.Pool, e.db.Schema, store.Options{Model: h.Model}).Read(ctx, id); err != nil {
		return h, err
	}
	for _, t := range h.Model.Tables {
		h.Tables[t.Name] = t.JSONRows(id, h.Rows[t.Index])
	}
	if h.Changes, err = history.Edits(ctx, e.db.Conn, h.Model, id, h.Rows); err != nil {
		return h, err
	}
	h.Stored = h.Model.Main.Shows(h.Rows[h.Model.Main.Index])
	failures, err := e.Failures().List(ctx, compensation.Filter{HotelIDs: []string{id}}, 0, 0)
	if h.Failures = append([]compensation.Entry{}, failures...); err != nil {
		return h, err
	}
	if len(failures)+len(h.Changes) == 0 && !slices.ContainsFunc(h.Rows, func(rows model.Rows) bool { return len(rows) > 0 }) {
		return h, ErrNoHotel
	}
	check, err := ledger.CheckOf(ctx, e.db.Conn, id)
	h.CheckedAt, h.ChangedAt = check.CheckedAt, check.ChangedAt
	return h, err
}
