package report

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/compensation"
	"hotelsync/internal/dbschema"
	"hotelsync/internal/due"
	"hotelsync/internal/held"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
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
	// HeldBy has the findings that keep its new rows from being written.
	HeldBy []int64 `json:"held_by,omitempty"`
	// Changes are those that history has, the newest first.
	Changes []history.Edit `json:"changes"`

	Model *model.Model `json:"-"`
	Rows  []model.Rows `json:"-"`
}

// ReadHotel reads by index only, so the size of the catalogue does not matter.
func ReadHotel(ctx context.Context, db pg.DB, id string) (h Hotel, err error) {
	h = Hotel{HotelID: id, Tables: map[string][]model.JSONRow{}}
	if model.CheckID(id) != nil {
		return h, ErrNoHotel
	}
	spec, err := ledger.LastModel(ctx, db.Conn)
	if err != nil {
		return h, err
	}
	if h.Model, err = dbschema.Bind(ctx, db.Conn, spec); err != nil {
		return h, err
	}
	if h.Rows, err = store.New(db.Pool, db.Schema, store.Options{Model: h.Model}).Read(ctx, id); err != nil {
		return h, err
	}
	for _, t := range h.Model.Tables {
		h.Tables[t.Name] = t.JSONRows(id, h.Rows[t.Index])
	}
	if h.Changes, err = history.Edits(ctx, db.Conn, h.Model, id, h.Rows); err != nil {
		return h, err
	}
	h.Stored = h.Model.Main.IsActive(h.Rows[h.Model.Main.Index])
	failures, err := ledger.Failures(db.Conn).List(ctx, compensation.Filter{HotelIDs: []string{id}}, 0, 0)
	if err != nil {
		return h, err
	}
	h.Failures = append([]compensation.Entry{}, failures...)
	if h.HeldBy, err = held.FindingsOf(ctx, db.Conn, id); err != nil {
		return h, err
	}
	if len(failures)+len(h.Changes)+len(h.HeldBy) == 0 && !slices.ContainsFunc(h.Rows, func(rows model.Rows) bool { return len(rows) > 0 }) {
		return h, ErrNoHotel
	}
	return h, h.readChecks(ctx, db.Conn)
}

// readChecks also looks into the unfinished runs, whose checks are noted only as they close.
func (h *Hotel) readChecks(ctx context.Context, conn pg.Conn) error {
	noted, err := due.CheckOf(ctx, conn, h.HotelID)
	if err != nil {
		return err
	}
	unfinished, err := ledger.UnfinishedRuns(ctx, conn)
	if err != nil {
		return err
	}
	var all, checking []int64
	for _, r := range unfinished {
		all = append(all, r.ID)
		if r.Proves == policy.InStep || r.Proves == policy.EqualRows {
			checking = append(checking, r.ID)
		}
	}
	return conn.QueryRow(ctx, `
		SELECT greatest(@checked_at, (
				SELECT max(least(started_at, content_as_of)) FROM {sync}.chunks JOIN {sync}.runs ON id = run_id
				WHERE run_id = ANY(@checking) AND substr(outcomes, array_position(ids, @hotel), 1) IN ('u', 'w'))),
			greatest(@changed_at, (SELECT max(changed_at) FROM {sync}.change_log WHERE run_id = ANY(@all) AND @hotel = ANY(hotel_ids)))`,
		pgx.NamedArgs{"hotel": h.HotelID, "all": all, "checking": checking, "checked_at": noted.CheckedAt, "changed_at": noted.ChangedAt}).Scan(&h.CheckedAt, &h.ChangedAt)
}
