package dbschema_test

import (
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
	"hotelsync/store/migrations"
)

func TestOfTwoSchemasThatClaimAtOnceTheSecondIsRefused(t *testing.T) {
	db, ctx := open(t, shopTables), t.Context()
	staging := pg.NewDB(db.Pool, "staging")
	db.check(migrations.Apply(ctx, pg.NewDB(db.Pool, db.Schema), false))
	db.check(migrations.Apply(ctx, pg.NewDB(db.Pool, staging.Schema), false))
	second := make(chan error, 1)
	db.check(db.Tx(ctx, func(tx pg.Tx) error {
		err := dbschema.Claim(ctx, tx, shopSpec(), false)
		go func() {
			second <- staging.Tx(ctx, func(tx pg.Tx) error { return dbschema.Claim(ctx, tx, shopSpec(), false) })
		}()
		for waits := false; err == nil && !waits && len(second) == 0; {
			waits, err = db.Found(ctx, `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`)
		}
		return err
	}))
	wantProblems(t, "the second", <-second, "schema public owns the rows of table shop.property")
}

func TestTheNineTablesAreKnownAsOwnedWithoutReadingTheBookkeeping(t *testing.T) {
	db := open(t, ``)
	db.check(store.Migrate(t.Context(), db.Pool, "live"))
	spec := innSpec()
	spec.Tables[0].Name = "live.hotels"
	m, err := model.New(spec, model.Binding{})
	db.check(err)
	db.after(`SET LOCAL ROLE `+db.newRole(), func(conn pg.Conn) {
		wantProblems(t, "live.hotels", dbschema.CheckOwner(t.Context(), conn, m), "schema live owns the rows of table live.hotels")
	})
}
