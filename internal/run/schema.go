package run

import (
	"context"
	"errors"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store/migrations"
)

// Schema makes and checks a schema's tables.
type Schema struct {
	config Config
	db     pg.DB
	retry  pg.Retrier
}

// Migrate brings the bookkeeping up to date, and adds to hotelsync's own tables what the model has and they lack.
func (s Schema) Migrate(ctx context.Context) error {
	return s.retry.Do(ctx, func() error { return s.migrate(ctx, false) })
}

// TakeOver is Migrate, and makes the schema the owner of the model's tables. Their former owner is refused from then on.
func (s Schema) TakeOver(ctx context.Context) error {
	return s.retry.Do(ctx, func() error { return s.migrate(ctx, true) })
}

func (s Schema) migrate(ctx context.Context, takeOver bool) error {
	c, err := s.config.forSchema(ctx, s.db.Conn)
	if err != nil {
		return err
	}
	spec, err := c.spec(ctx, s.db.Conn, true)
	if err != nil && !pg.Missing(err) {
		return err
	}
	grows := c.Profile != nil
	if grows && !takeOver {
		if grows, err = s.mayGrow(ctx, c.Profile.Model()); err != nil {
			return err
		}
	}
	if err := migrations.Apply(ctx, s.db, !spec.WithoutStandard); err != nil {
		return err
	}
	err = s.db.Tx(ctx, func(tx pg.Tx) error {
		if takeOver {
			return dbschema.Claim(ctx, tx, spec, true)
		}
		return dbschema.PublishClaims(ctx, tx)
	})
	if err != nil || !grows {
		return err
	}
	if spec, err = dbschema.Spare(ctx, s.db.Conn, spec, c.Profile.BuiltInModel); err != nil {
		return err
	}
	if err := dbschema.Grow(ctx, s.db, spec); err != nil {
		return err
	}
	return ledger.SetFirstModel(ctx, s.db.Conn, spec)
}

// mayGrow is false if another schema owns the model's tables. A new schema is then refused, and
// so never made. One that exists is still migrated, so that its runs can be cancelled.
func (s Schema) mayGrow(ctx context.Context, m *model.Model) (bool, error) {
	refusal := dbschema.CheckOwner(ctx, s.db.Conn, m)
	if _, owned := errors.AsType[*dbschema.Error](refusal); !owned {
		return refusal == nil, refusal
	}
	current, _, err := migrations.Versions(ctx, s.db)
	if err == nil && current == 0 {
		return false, refusal
	}
	return false, err
}

// Check says what in the database would have a full sync refused.
func (s Schema) Check(ctx context.Context) error {
	night, _ := policy.Of(policy.Request{Kind: policy.Full})
	return s.retry.Do(ctx, func() error {
		c, err := s.config.forSchema(ctx, s.db.Conn)
		if err != nil {
			return err
		}
		_, err = c.checkTables(ctx, s.db.Conn, ledger.Run{Policy: night})
		return err
	})
}

// TableNames returns the names of the model's tables, in order. With a profile it needs no database.
func (s Schema) TableNames(ctx context.Context) ([]string, error) {
	spec, err := s.config.spec(ctx, s.db.Conn, true)
	if err != nil {
		return nil, err
	}
	m, err := model.New(spec, model.Binding{})
	if err != nil {
		return nil, err
	}
	return m.Names(m.All()), nil
}
