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
	// Name and City are empty if it has none. A removed hotel has those that history knows.
	Name string `json:"name"`
	City string `json:"city"`
	// Stored is false for a hotel that was removed, or never written.
	Stored bool `json:"stored"`
	// Gone says that it is not stored because it was removed, or because the supplier no longer has it.
	Gone bool `json:"gone"`
	// Added is nil if the run that added it has been pruned.
	Added     *history.Event             `json:"added"`
	CheckedAt *time.Time                 `json:"checked_at"`
	ChangedAt *time.Time                 `json:"changed_at"`
	Tables    map[string][]model.JSONRow `json:"tables"`
	Failures  []compensation.Entry       `json:"failures"`
	// HeldBy has the findings that keep its new rows from being written.
	HeldBy []int64 `json:"held_by,omitempty"`
	// Changes are those that history has, the newest first.
	Changes []history.Edit `json:"changes"`
	// PrunedThrough is set if history may have forgotten changes of this hotel. It has all after that time.
	PrunedThrough *time.Time `json:"pruned_through"`

	Model *model.Model `json:"-"`
	Rows  []model.Rows `json:"-"`
}

// ReadHotel reads the hotels' tables by index only.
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
	h.Name, h.City = h.valueOf(model.Name), h.valueOf(model.City)
	if err := h.readOrigin(ctx, db.Conn); err != nil {
		return h, err
	}
	return h, h.readChecks(ctx, db.Conn)
}

// valueOf returns a role's stored value. For a hotel whose row was removed, it is the last one.
func (h *Hotel) valueOf(role model.Role) string {
	place, exists := h.Model.Roles[role]
	if !exists {
		return ""
	}
	if field := place.Field(h.Rows[place.Table.Index]); field != nil {
		return place.Column().Type.Format(field)
	}
	for _, edit := range h.Changes {
		if !h.Stored && edit.Row == "removed" && edit.Table == place.Table.Name && edit.Column == place.Column().Name {
			return *edit.Old
		}
	}
	return ""
}

func (h *Hotel) readOrigin(ctx context.Context, conn pg.Conn) (err error) {
	if h.Added, err = history.Added(ctx, conn, h.Model, h.HotelID); err != nil {
		return err
	}
	h.PrunedThrough, err = history.PrunedThrough(ctx, conn)
	if h.PrunedThrough != nil && h.Added != nil && h.Added.At.After(*h.PrunedThrough) {
		h.PrunedThrough = nil
	}
	return err
}

// readChecks also looks into the unfinished runs, whose checks are noted only as they close.
func (h *Hotel) readChecks(ctx context.Context, conn pg.Conn) error {
	noted, err := due.CheckOf(ctx, conn, h.HotelID)
	if err != nil {
		return err
	}
	h.Gone = noted.Gone && !h.Stored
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
