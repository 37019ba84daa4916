package main

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

func TestOneSchemaOwnsATableAndScope(t *testing.T) {
	url, ctx := pgtest.URL(t), t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	supplier := httptest.NewServer(simulator.New(simulator.Options{Hotels: 1}))
	defer supplier.Close()
	pool, err := pg.Connect(ctx, url, "owner test", 1)
	must(err)
	defer pool.Close()
	db := pg.NewDB(pool, "live")
	must(db.Exec(ctx, `CREATE TABLE inn (hotel_id text, source integer DEFAULT 0, name text, PRIMARY KEY (hotel_id, source));
		CREATE ROLE outsider LOGIN PASSWORD 'outsider'; GRANT ALL ON inn TO outsider`))
	use := func(schema, scope string) {
		path := filepath.Join(t.TempDir(), "acme.yaml")
		must(os.WriteFile(path, fmt.Appendf(nil, `
name: acme
listing: {path: /v1/hotels, ids: "hotels[*].id"}
model: {standard: false, tables: {public.inn: {%s columns: {name: text}}}}
calls: [{name: hotel, path: "/v1/hotels/{id}", id: id, tables: {public.inn: {name: name}}}]`, scope), 0o600))
		onlySettings(t, "DATABASE_URL="+url, "SCHEMA="+schema, "SUPPLIER="+path, "UPSTREAM_URL="+supplier.URL)
	}
	refusedBy := func(owner string, args ...string) {
		t.Helper()
		wantText(t, invoke(t, exitFailed, args...).stderr, "schema "+owner+" owns the rows of table public.inn", "--take-over")
	}
	const id, seven = "H0000001", "scope: {source: 7},"
	use("live", seven)
	invoke(t, exitOK, "sync", id)
	for _, scope := range []string{seven, `scope: {source: "07"},`, ""} {
		use("staging", scope)
		refusedBy("live", "sync", id)
	}
	if made, err := db.Found(ctx, `SELECT FROM pg_namespace WHERE nspname = 'staging_sync'`); made || err != nil {
		t.Errorf("the refused schema was made, or %v", err)
	}
	use("other", "scope: {source: 8},")
	invoke(t, exitOK, "sync", id)

	use("staging", seven)
	t.Setenv("HOTELSYNC_DATABASE_URL", url+"&user=outsider&password=outsider")
	refusedBy("live", "migrate")

	must(db.Exec(ctx, `UPDATE {sync}.state SET claims = NULL; COMMENT ON TABLE {sync}.state IS NULL`)) // as an earlier release leaves it
	use("staging", seven)
	refusedBy("live", "migrate")
	invoke(t, exitOK, "migrate", "--take-over")
	invoke(t, exitOK, "sync", id)
	use("live", seven)
	refusedBy("staging", "sync", id)
	refusedBy("staging", "remove", id)
	refusedBy("staging", "undo", "1")
}
