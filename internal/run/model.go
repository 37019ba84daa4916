package run

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hotelsync/compensation"
	"hotelsync/internal/fit"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Migrate brings the bookkeeping up to date, and adds to hotelsync's own tables what the model has and they lack.
func (e *Engine) Migrate(ctx context.Context) error {
	return e.retry.Do(ctx, func() error {
		c, err := e.config.forSchema(ctx, e.db.Conn)
		if err != nil {
			return err
		}
		spec, err := c.spec(ctx, e.db.Conn, Full)
		if err != nil && !pg.Missing(err) {
			return err
		}
		migrate := store.Migrate
		if spec.WithoutStandard {
			migrate = store.MigrateBookkeeping
		}
		if err := migrate(ctx, e.db.Pool, c.Schema); err != nil || c.Profile == nil {
			return err
		}
		if err := fit.Grow(ctx, e.db, spec); err != nil {
			return err
		}
		return ledger.SetFirstModel(ctx, e.db.Conn, spec)
	})
}

// Upgrade migrates the bookkeeping that an earlier release has written, so that it can be read. It makes none that is not there.
func (e *Engine) Upgrade(ctx context.Context) error {
	if current, latest, err := store.Versions(ctx, e.db.Pool, e.db.Schema); err != nil || current == 0 || current >= latest {
		return err
	}
	return e.Migrate(ctx)
}

// spec is the profile's model. Where no supplier is called, it is the one that the schema last synced with.
func (c Config) spec(ctx context.Context, conn pg.Conn, kind Kind) (model.Spec, error) {
	if c.Profile != nil && kind.CallsSupplier() {
		return c.Profile.Model().Spec, nil
	}
	return ledger.LastModel(ctx, conn)
}

// bind returns the model of a run of this kind, as the database has its tables now.
func (c Config) bind(ctx context.Context, conn pg.Conn, kind Kind) (*model.Model, error) {
	spec, err := c.spec(ctx, conn, kind)
	if err != nil {
		return nil, err
	}
	return fit.Bind(ctx, conn, spec)
}

// TableNames returns the names of the model's tables, in order. With a profile it needs no database.
func (e *Engine) TableNames(ctx context.Context) ([]string, error) {
	spec, err := e.config.spec(ctx, e.db.Conn, Full)
	if err != nil {
		return nil, err
	}
	m, err := model.New(spec, model.Binding{})
	if err != nil {
		return nil, err
	}
	return m.Names(m.All()), nil
}

// CheckFilter is the filter's own Check, for a model with these tables.
func CheckFilter(filter compensation.Filter, tables []string) error {
	if filter.Table != "" && !slices.Contains(tables, filter.Table) {
		return fmt.Errorf("%q is no table; use one of %s", filter.Table, strings.Join(tables, ", "))
	}
	if filter.Table != "" {
		filter.Table = model.Standard().Main.Name // Check knows only the nine
	}
	return filter.Check()
}
