package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/upstream"
)

func TestAPrintedModelLoadsAndFitsItsTables(t *testing.T) {
	url, ctx := pgtest.URL(t), t.Context()
	onlySettings(t, "DATABASE_URL="+url)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	pool, err := pg.Connect(ctx, url, "model test", 1)
	must(err)
	defer pool.Close()
	db := pg.NewDB(pool, "public")
	must(db.Exec(ctx, `CREATE TYPE "Mo od" AS ENUM ('calm');
		CREATE TABLE "My: Inn" (id serial PRIMARY KEY, "Hotel Code" integer UNIQUE, title varchar(9), "null" "Mo od"[], U&"a\000Ab\001B #" numeric(4,1), U&"x\000Ay" point);
		CREATE TABLE bed ("inn, id" integer NOT NULL REFERENCES "My: Inn", "1" text, PRIMARY KEY ("inn, id", "1"))`))

	printed := invoke(t, exitOK, "model", "bed", "public.My: Inn").stdout
	path := filepath.Join(t.TempDir(), "acme.yaml")
	must(os.WriteFile(path, []byte(printed+`
name: acme
listing: {path: /hotels, query: {page: "{page}"}, paging: page, page_size: 10, ids: "ids[*]"}
calls:
  - name: hotel
    path: /hotels/{id}
    id: id
    tables:
      "public.My: Inn": {title: name}
      public.bed: {each: beds, "1": kind}
`), 0o600))
	profile, err := upstream.LoadProfile(path)
	must(err)
	must(dbschema.Check(ctx, db.Conn, profile.Model(), dbschema.Sync))
	var names []string
	for _, column := range profile.Model().Main.Columns {
		names = append(names, column.Name)
	}
	if want := []string{"title", "null", "a\nb\x1b #"}; !slices.Equal(names, want) {
		t.Errorf("got the columns %q from\n%s", names, printed)
	}
	if migrated, err := db.Found(ctx, `SELECT FROM pg_namespace WHERE nspname = 'public_sync'`); migrated || err != nil {
		t.Errorf("the bookkeeping was made, or %v", err)
	}
	wantText(t, invoke(t, exitOK, "model", "pg_catalog.pg_db_role_setting").stderr, "cannot tell which column has the hotel's id")
	wantText(t, invoke(t, exitFailed, "model", "shop.absent").stderr, "there is no table shop.absent")
}
