package run

import (
	"context"
	"fmt"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
)

// otherSupplier names the supplier whose hotels or workers the schema has, if that is not the profile's.
func (c Config) otherSupplier(ctx context.Context, conn pg.Conn) (string, error) {
	bound, err := ledger.BoundSupplier(ctx, conn)
	if err != nil || bound == "" || bound == c.Profile.Name() {
		return "", err
	}
	spec, err := ledger.LastModel(ctx, conn)
	if err != nil {
		return "", err
	}
	spec.Translated = false
	if whole, err := dbschema.HasTables(ctx, conn, spec); err != nil || !whole {
		return "", err
	}
	m, err := model.New(spec, model.Binding{})
	if err != nil {
		return "", err
	}
	if inUse, err := ledger.InUse(ctx, conn, m, c.Timing.Lease); err != nil || !inUse {
		return "", err
	}
	return bound, nil
}

// forSchema leaves out another supplier's profile, whose tables must not be made here.
func (c Config) forSchema(ctx context.Context, conn pg.Conn) (Config, error) {
	if c.Profile == nil {
		return c, nil
	}
	other, err := c.otherSupplier(ctx, conn)
	if other != "" {
		c.Profile = nil
	}
	if pg.Missing(err) {
		return c, nil
	}
	return c, err
}

func (s *steering) bindSupplier(ctx context.Context, p policy.Policy) error {
	if !p.NeedsProfile() && p.Source != policy.StoredRows {
		return nil
	}
	name := s.config.Profile.Name()
	other, err := s.config.otherSupplier(ctx, s.tx.Conn)
	if err != nil {
		return err
	}
	if other == "" {
		return ledger.BindSupplier(ctx, s.tx, name)
	}
	return &MismatchError{fmt.Sprintf(
		"schema %s holds the hotels of supplier %q, not of %q; one schema serves one supplier, so set another HOTELSYNC_SCHEMA or correct HOTELSYNC_SUPPLIER",
		s.tx.Schema, other, name)}
}
