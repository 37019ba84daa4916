package run

import (
	"context"
	"errors"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// spec is the profile's model, if there is one and it is wanted. Otherwise it is the one that the schema last synced with.
func (c Config) spec(ctx context.Context, conn pg.Conn, fromProfile bool) (model.Spec, error) {
	if c.Profile != nil && fromProfile {
		return c.Profile.Model().Spec, nil
	}
	return ledger.LastModel(ctx, conn)
}

// runSpec is spec for a run, without the profile's columns that are a user's.
func (c Config) runSpec(ctx context.Context, conn pg.Conn, r ledger.Run) (model.Spec, error) {
	spec, err := c.spec(ctx, conn, r.NeedsProfile())
	if err != nil || c.Profile == nil || !r.NeedsProfile() {
		return spec, err
	}
	return dbschema.Spare(ctx, conn, spec, c.Profile.BuiltInModel)
}

// checkTables refuses a run for what in the database affects it, or returns its model.
func (c Config) checkTables(ctx context.Context, conn pg.Conn, r ledger.Run) (*model.Model, error) {
	use := dbschema.Sync
	switch {
	case !r.Writes:
		use = dbschema.Read
	case r.Source == policy.Nowhere:
		use = dbschema.Remove
	case r.NeedsProfile() && c.Mode == store.Swap:
		use = dbschema.Swap
	}
	spec, err := c.runSpec(ctx, conn, r)
	if err != nil {
		return nil, asConflict(r, err)
	}
	m, err := dbschema.BindFor(ctx, conn, spec, use)
	if err == nil && r.Writes {
		err = dbschema.CheckOwner(ctx, conn, m)
	}
	if err == nil && c.Profile != nil && r.NeedsProfile() {
		_, err = c.Profile.BoundTo(m)
	}
	return m, asConflict(r, err)
}

// claimTables is checkTables for a run that is about to work. One that writes makes the schema its tables' owner.
func (s *steering) claimTables(ctx context.Context, r ledger.Run) (*model.Model, error) {
	m, err := s.config.checkTables(ctx, s.tx.Conn, r)
	if err != nil || !r.Writes {
		return m, err
	}
	return m, asConflict(r, dbschema.Claim(ctx, s.tx, m.Spec, false))
}

func asConflict(r ledger.Run, err error) error {
	if unfit, ok := errors.AsType[*dbschema.Error](err); ok {
		return conflict(r, "%v", unfit)
	}
	return err
}
