package dbschema_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// database is one test's own, with public as hotelsync's schema.
type database struct {
	pg.DB
	t *testing.T
}

func open(t *testing.T, script string) database {
	t.Helper()
	t.Parallel()
	pool, err := pg.Connect(t.Context(), pgtest.URL(t), "fit test", 4)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	db := database{pg.NewDB(pool, "public"), t}
	db.exec(script)
	return db
}

func (db database) check(err error) {
	db.t.Helper()
	if err != nil {
		db.t.Fatal(err)
	}
}

func (db database) exec(script string) {
	db.t.Helper()
	_, err := db.Pool.Exec(db.t.Context(), script)
	db.check(err)
}

// after hands over a connection that sees the script's changes, and then undoes them.
func (db database) after(script string, use func(pg.Conn)) {
	db.t.Helper()
	tx, err := db.Pool.Begin(db.t.Context())
	db.check(err)
	defer func() { db.check(tx.Rollback(db.t.Context())) }()
	_, err = tx.Exec(db.t.Context(), script)
	db.check(err)
	use(pg.Conn{Querier: tx, Schema: db.Schema})
}

// newRole makes a role without privileges. Roles belong to the whole server.
func (db database) newRole() string {
	name := "role_of_" + db.Pool.Config().ConnConfig.Database
	db.exec(`CREATE ROLE ` + name)
	return name
}

// hasColumns wants a table's columns and primary key.
func (db database) hasColumns(table string, want ...string) {
	db.t.Helper()
	got, err := pg.Values[string](db.Query(db.t.Context(), `
		SELECT line FROM (
			SELECT attnum, concat_ws(' ', attname, format_type(atttypid, atttypmod),
				(SELECT collname FROM pg_collation WHERE oid = attcollation AND collname <> 'default'), CASE WHEN attnotnull THEN 'not null' END) AS line
			FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped
			UNION ALL SELECT 999, pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = to_regclass($1) AND contype = 'p'
		) AS lines ORDER BY attnum`, table))
	if db.check(err); !slices.Equal(got, want) {
		db.t.Errorf("%s has\n%q, want\n%q", table, got, want)
	}
}

func wantProblems(t *testing.T, what string, err error, sayings ...string) {
	t.Helper()
	if err == nil && len(sayings) == 0 {
		return
	}
	unfit, ok := errors.AsType[*dbschema.Error](err)
	if !ok || len(unfit.Problems) != len(sayings) {
		t.Errorf("%s: got %v, want %q", what, err, sayings)
		return
	}
	for i, saying := range sayings {
		if !strings.Contains(unfit.Problems[i], saying) {
			t.Errorf("%s: got %q, want %q", what, unfit.Problems[i], saying)
		}
	}
}

// columns reads pairs of a name and a type.
func columns(pairs ...string) (all []model.ColumnSpec) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, model.ColumnSpec{Name: pair[0], Type: pair[1]})
	}
	return all
}

const shopTables = `
	CREATE SCHEMA shop;
	CREATE TYPE shop.source AS ENUM ('acme', 'other');
	CREATE DOMAIN shop.title AS varchar(200);
	CREATE TABLE shop.property (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, supplier shop.source NOT NULL, code integer NOT NULL,
		title shop.title NOT NULL, lat numeric(9,6), listed boolean NOT NULL DEFAULT true, UNIQUE (supplier, code));
	CREATE TABLE shop.room (id serial PRIMARY KEY, property_id bigint NOT NULL REFERENCES shop.property ON DELETE CASCADE,
		code text NOT NULL, title text, UNIQUE (property_id, code));
	CREATE TABLE shop.photo (property_id integer NOT NULL REFERENCES shop.property, sort_order smallint NOT NULL, url text NOT NULL,
		CONSTRAINT ordered UNIQUE (property_id, sort_order));`

func shopSpec() model.Spec {
	parent := &model.ParentSpec{Table: "shop.property", Column: "property_id", References: "id"}
	return model.Spec{WithoutStandard: true, Tables: []model.TableSpec{
		{
			Name: "shop.property", HotelID: "code", Scope: []model.Constant{{Column: "supplier", Value: "acme"}}, Merge: true,
			KeepsRemoved: true, OnRemove: []model.Constant{{Column: "listed", Value: "false"}},
			Columns: columns("title", "varchar(200) not null", "lat", "numeric(9,6)", "listed", "boolean not null"),
		},
		{Name: "shop.room", Parent: parent, Key: []string{"code"}, Merge: true, Columns: columns("code", "text", "title", "text")},
		{Name: "shop.photo", Parent: parent, Position: "sort_order", Columns: columns("url", "text not null")},
	}}
}
