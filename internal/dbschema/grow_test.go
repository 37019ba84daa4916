package dbschema_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

func (db database) grow(spec model.Spec) {
	db.t.Helper()
	db.check(dbschema.Grow(db.t.Context(), db.DB, spec))
	m, err := dbschema.Bind(db.t.Context(), db.Conn, spec)
	db.check(err)
	db.check(dbschema.Check(db.t.Context(), db.Conn, m, dbschema.Sync))
}

func own(pairs ...string) model.Spec {
	return model.Spec{WithoutStandard: true, Tables: []model.TableSpec{{Name: "inns", Columns: columns(pairs...)}}}
}

func TestProcessesMakeOwnTablesAtOnce(t *testing.T) {
	db := open(t, shopTables)
	spec := shopSpec()
	spec.Translated = true
	spec.Tables = append(spec.Tables, model.TableSpec{
		Name: `Be"ds; --`, Parent: spec.Tables[1].Parent, Scope: spec.Tables[0].Scope, Key: []string{"kind", "source"}, Translate: []string{"{sync}"},
		Columns: columns("kind", "varchar(9)", "source", "shop.source", "{sync}", "text not null"),
	})
	var group errgroup.Group
	for range 3 {
		group.Go(func() error { return dbschema.Grow(t.Context(), db.DB, spec) })
	}
	db.check(group.Wait())
	db.grow(spec)
	key := []string{"property_id bigint not null", "supplier text C not null", "kind character varying(9) C not null", "source shop.source not null"}
	db.hasColumns(`"Be""ds; --"`, append(key, "{sync} text not null", "PRIMARY KEY (property_id, supplier, kind, source)")...)
	db.hasColumns(`"Be""ds; --_translations"`,
		append(key, "language text C not null", "{sync} text", "PRIMARY KEY (property_id, supplier, kind, source, language)")...)
}

func TestGrowAddsColumnsAndTakesNothingAway(t *testing.T) {
	db := open(t, ``)
	db.grow(own("name", "text"))
	db.grow(own("stars", "real not null"))
	db.exec(`INSERT INTO inns VALUES ('H1', 'Inn', 3)`)
	db.grow(own("stars", "real", "opened", "date not null"))
	db.check(dbschema.Grow(t.Context(), db.DB, own("name", "integer")))
	wantProblems(t, "an unknown type", dbschema.Grow(t.Context(), db.DB, own("mood", "mood")), "does not exist")
	db.exec(`CREATE DOMAIN wait AS interval`)
	wantProblems(t, "an unsupported type", dbschema.Grow(t.Context(), db.DB, own("wait", "wait")), "is not supported")
	db.hasColumns("inns", "hotel_id text C not null", "name text", "stars real not null", "opened date", "PRIMARY KEY (hotel_id)")
}

func TestGrowLeavesUsersTablesAndTheNineAsTheyWereLeft(t *testing.T) {
	db := open(t, `CREATE TABLE mine (hotel_id text PRIMARY KEY)`)
	db.check(store.Migrate(t.Context(), db.Pool, db.Schema))
	db.exec(`DROP TABLE hotel_images; ALTER TABLE hotels DROP phone`)
	spec := model.Spec{Translated: true, Tables: []model.TableSpec{
		{Name: "hotels", Columns: columns("giata_id", "bigint")}, {Name: "public.mine", Columns: columns("note", "text")}, {Name: "public.absent"},
	}}
	db.check(dbschema.Grow(t.Context(), db.DB, spec))
	_, err := dbschema.Bind(t.Context(), db.Conn, spec)
	wantProblems(t, "bind", err, "no column phone", "hotel_images does not exist", "no column note", "absent does not exist", "hotel_images_translations does not exist")
	db.hasColumns("hotel_rooms_translations", "hotel_id text C not null", "room_id text C not null", "language text C not null",
		"name text", "description text", "PRIMARY KEY (hotel_id, room_id, language)")
}

func TestGrowNeedsALockAndPrivilegesOnlyForAChange(t *testing.T) {
	db := open(t, ``)
	db.grow(own("name", "text"))
	config := db.Pool.Config()
	config.ConnConfig.RuntimeParams["role"] = db.newRole()
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	db.check(err)
	defer pool.Close()
	stranger := pg.NewDB(pool, db.Schema)

	db.after(`LOCK inns`, func(pg.Conn) { db.check(dbschema.Grow(t.Context(), stranger, own("name", "text"))) })
	wantProblems(t, "a stranger", dbschema.Grow(t.Context(), stranger, own("stars", "real")), `have its owner run ALTER TABLE public.inns ADD "stars" real`)
	db.after(`SELECT FROM inns`, func(pg.Conn) {
		if err := dbschema.Grow(t.Context(), db.DB, own("stars", "real")); !pg.Contended(err) {
			t.Errorf("behind a reader: got %v", err)
		}
	})
}
