package run

import (
	"context"
	"slices"

	"hotelsync/compensation"
	"hotelsync/internal/due"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/policy"
)

// create stores a new run, and the ids of its hotels where the request gives them.
func (s *steering) create(ctx context.Context, request Request, m *model.Model) (int64, error) {
	r, err := s.describe(ctx, request)
	if err != nil {
		return 0, err
	}
	switch r.Source {
	case policy.History:
		return s.createUndo(ctx, r, request)
	case policy.HeldRows:
		return s.createAccept(ctx, r, request)
	}
	if r.FirstLoad, err = ledger.IsFirstLoad(ctx, s.tx.Conn, m); err != nil {
		return 0, err
	}
	if r.Writes && r.NeedsProfile() {
		spec := m.Spec
		spec.StoredTranslations = nil // they are found afresh each time
		if err := ledger.SetModel(ctx, s.tx, spec); err != nil {
			return 0, err
		}
	}
	id, err := ledger.CreateRun(ctx, s.tx, r)
	if spared := m.Spec.SparedColumns(); err == nil && spared != nil && r.NeedsProfile() {
		err = ledger.NoteSpared(ctx, s.tx, id, spared)
	}
	switch {
	case err != nil:
		return 0, err
	case r.Hotels == policy.Sample && !r.FromListing:
		return id, ledger.AddStoredSample(ctx, s.tx, id, m, r.Sample)
	case r.Hotels == policy.Stored && len(request.IDs) == 0:
		return id, ledger.AddStoredIDs(ctx, s.tx, id, m)
	case r.Hotels == policy.Failing:
		return id, s.addFailing(ctx, id, request.Entries)
	}
	for page := range slices.Chunk(request.IDs, ledger.IDsPerPage) {
		if err := ledger.AddIDs(ctx, s.tx, id, page); err != nil {
			return 0, err
		}
	}
	return id, nil
}

func (s *steering) describe(ctx context.Context, request Request) (ledger.Run, error) {
	c, p := s.config, request.Policy()
	r := ledger.Run{
		Kind: request.Kind, Policy: p, Scope: request.scope(), Sample: request.Sample, Repair: request.Repair, File: request.File,
		FromListing: p.ReadsListing() && (p.Hotels != policy.Sample || c.Profile.HasListing()), Route: c.route(p),
		Profile: c.fingerprint(), Host: c.host(), WriteMode: c.Mode, Terms: c.terms(request.permits(), p.KeepsHours),
	}
	if !request.Since.IsZero() {
		r.Since = &request.Since
	}
	switch {
	case p.IsNight && r.Route == policy.ByID && !request.All:
		baseline, err := due.ReadBaseline(ctx, s.tx.Conn)
		if baseline.Profile == r.Profile {
			r.RefreshNights = c.RefreshNights
		}
		return r, err
	case p.Hotels == policy.Failing && r.Route == policy.Bulk:
		some, err := ledger.Failures(s.tx.Conn).Hotels(ctx, request.Entries, "", 1)
		if len(some) == 0 {
			r.Route = policy.ByID // no source need be read for no hotel
		}
		return r, err
	}
	return r, nil
}

func (s *steering) addFailing(ctx context.Context, runID int64, entries compensation.Filter) error {
	for after := ""; ; {
		page, err := ledger.Failures(s.tx.Conn).Hotels(ctx, entries, after, ledger.IDsPerPage)
		if err != nil || len(page) == 0 {
			return err
		}
		if err := ledger.AddIDs(ctx, s.tx, runID, page); err != nil {
			return err
		}
		after = page[len(page)-1]
	}
}
