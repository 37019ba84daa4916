package run

import (
	"context"
	"errors"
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
func (e *Engine) Migrate(ctx context.Context) error { return e.migrate(ctx, false) }

// TakeOver is Migrate, and makes the schema the owner of the model's tables. Their former owner is refused from then on.
func (e *Engine) TakeOver(ctx context.Context) error { return e.migrate(ctx, true) }

func (e *Engine) migrate(ctx context.Context, takeOver bool) error {
	return e.retry.Do(ctx, func() error {
		c, err := e.config.forSchema(ctx, e.db.Conn)
		if err != nil {
			return err
		}
		spec, err := c.spec(ctx, e.db.Conn, Full)
		if err != nil && !pg.Missing(err) {
			return err
		}
		grows := c.Profile != nil
		if grows && !takeOver {
			if grows, err = e.mayGrow(ctx, c.Profile.Model()); err != nil {
				return err
			}
		}
		migrate := store.Migrate
		if spec.WithoutStandard {
			migrate = store.MigrateBookkeeping
		}
		if err := migrate(ctx, e.db.Pool, c.Schema); err != nil {
			return err
		}
		err = e.db.Tx(ctx, func(tx pg.Tx) error {
			if takeOver {
				return fit.Claim(ctx, tx, spec, true)
			}
			return fit.PublishClaims(ctx, tx)
		})
		if err != nil || !grows {
			return err
		}
		if err := fit.Grow(ctx, e.db, spec); err != nil {
			return err
		}
		return ledger.SetFirstModel(ctx, e.db.Conn, spec)
	})
}

// mayGrow is false if another schema owns the model's tables. A new schema is then refused, and
// so never made. One that exists is still migrated, so that its runs can be cancelled.
func (e *Engine) mayGrow(ctx context.Context, m *model.Model) (bool, error) {
	refusal := fit.CheckOwner(ctx, e.db.Conn, m)
	if _, owned := errors.AsType[*fit.Error](refusal); !owned {
		return refusal == nil, refusal
	}
	current, _, err := e.Versions(ctx)
	if err == nil && current == 0 {
		return false, refusal
	}
	return false, err
}

// Versions returns the version that the schema is at, 0 if it has no bookkeeping, and the one that Migrate brings it to.
func (e *Engine) Versions(ctx context.Context) (current, latest int, err error) {
	return store.Versions(ctx, e.db.Pool, e.db.Schema)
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
