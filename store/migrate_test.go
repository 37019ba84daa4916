package store_test

import (
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/nine"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
	"hotelsync/store/migrations"
)

// connect makes the smallest pool that Migrate says it needs.
func connect(t *testing.T, url, schema string) pg.DB {
	t.Helper()
	pool, err := pg.Connect(t.Context(), url, "migrate test", 2)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pg.NewDB(pool, schema)
}

func migrate(t *testing.T, db pg.DB) {
	t.Helper()
	if err := store.Migrate(t.Context(), db.Pool, db.Schema); err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, db pg.DB, script string) {
	t.Helper()
	if err := db.Exec(t.Context(), script); err != nil {
		t.Fatal(err)
	}
}

func texts(t *testing.T, db pg.DB, query string, args ...any) []string {
	t.Helper()
	values, err := pg.Values[string](db.Query(t.Context(), query, args...))
	if err != nil {
		t.Fatal(err)
	}
	return values
}

// createPromisedTables makes, in the schema public, the nine tables as users are promised them.
func createPromisedTables(t *testing.T, db pg.DB) {
	t.Helper()
	script, err := os.ReadFile("../hotel/testdata/schema.sql")
	if err != nil {
		t.Fatal(err)
	}
	execute(t, db, string(script))
}

func TestMigrationsMakeThePromisedTables(t *testing.T) {
	t.Parallel()
	db := connect(t, pgtest.URL(t), "order") // a reserved word
	migrate(t, db)
	createPromisedTables(t, db)
	const describe = `
		SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, collation_name, is_nullable, column_default)
		FROM information_schema.columns WHERE table_schema = $1::text
		UNION ALL
		SELECT conname || ' ' || pg_get_constraintdef(c.oid)
		FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace WHERE nspname = $1::text
		ORDER BY 1`
	if got, want := texts(t, db, describe, "order"), texts(t, db, describe, "public"); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTableDescriptionsMatchTheMigratedDatabase(t *testing.T) {
	t.Parallel()
	db := connect(t, pgtest.URL(t), "public")
	migrate(t, db)
	for table := range nine.Each(nine.All) {
		var described []string
		keyLength := 1
		if table.Many() {
			keyLength = 2
		}
		for i, column := range table.Columns() {
			described = append(described, fmt.Sprintf("%s %s key=%t", column.Name, column.Type, i < keyLength))
		}
		stored := texts(t, db, `
			SELECT format('%s %s key=%s', attname, atttypid::regtype, (attnum = ANY(conkey))::text)
			FROM pg_attribute JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
			WHERE attrelid = $1::text::regclass AND attnum > 0 ORDER BY attnum`, table.String())
		if !slices.Equal(described, stored) {
			t.Errorf("%s is described as %q, and is %q", table, described, stored)
		}
	}
}

func TestProcessesMigrateAtOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	var group errgroup.Group
	for range 4 {
		db := connect(t, url, "shop")
		group.Go(func() error { return store.Migrate(t.Context(), db.Pool, db.Schema) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	got := texts(t, connect(t, url, "shop"), `SELECT DISTINCT count(*)::text FROM {sync}.migrations GROUP BY version_id`)
	if !slices.Equal(got, []string{"1"}) {
		t.Errorf("migrations were applied %q times", got)
	}
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	db := connect(t, pgtest.URL(t), "public")
	migrate(t, db)
	execute(t, db, `INSERT INTO {sync}.migrations (version_id, is_applied) VALUES (999, true)`)
	err := store.Migrate(t.Context(), db.Pool, db.Schema)
	if err == nil || !strings.Contains(err.Error(), "version 999") || !strings.Contains(err.Error(), "upgrade hotelsync") {
		t.Errorf("got %v", err)
	}
}

func TestTablesMadeBeforehandKeepTheirRowsAndColumns(t *testing.T) {
	t.Parallel()
	db := connect(t, pgtest.URL(t), "public")
	createPromisedTables(t, db)
	execute(t, db, `ALTER TABLE hotel_ratings ADD note text; INSERT INTO hotel_ratings VALUES ('H1', 3, 9.5, 'ours')`)
	migrate(t, db)
	migrate(t, db)
	if got := texts(t, db, `SELECT r::text FROM hotel_ratings r`); !slices.Equal(got, []string{"(H1,3,9.5,ours)"}) {
		t.Errorf("got %q", got)
	}
}

func TestRoleWithoutTheRightToCreateSchemasUsesThoseMadeForIt(t *testing.T) {
	t.Parallel()
	server := pgtest.Private(t) // roles belong to the whole server
	admin := connect(t, server.URL(), "shop")
	execute(t, admin, `CREATE ROLE syncer LOGIN PASSWORD 'test'`)
	address, err := url.Parse(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	address.User = url.UserPassword("syncer", "test")
	db := connect(t, address.String(), "shop")

	if err := store.Migrate(t.Context(), db.Pool, db.Schema); err == nil || !strings.Contains(err.Error(), "create them by hand") {
		t.Errorf("got %v", err)
	}
	execute(t, admin, `CREATE SCHEMA shop AUTHORIZATION syncer; CREATE SCHEMA shop_sync AUTHORIZATION syncer`)
	migrate(t, db)
}

func TestOneSitesTablesAreKeptOutOfAnothersBookkeeping(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	for first, second := range map[string]string{"hotel_sync": "hotel", "site": "site_sync"} {
		db := connect(t, url, first)
		migrate(t, db)
		execute(t, db, `INSERT INTO {live}.hotels VALUES ('H1', 'Inn')`)
		wantError(t, store.Migrate(t.Context(), db.Pool, second), "another's bookkeeping", "HOTELSYNC_SCHEMA")
		equal(t, "hotels", texts(t, db, `SELECT hotel_id FROM {live}.hotels`), []string{"H1"})
	}
}

func TestAnUnrelatedTableOfTheSameNameIsRefused(t *testing.T) {
	t.Parallel()
	db := connect(t, pgtest.URL(t), "public")
	execute(t, db, `CREATE TABLE hotels (hotel_id bigint PRIMARY KEY, name text)`)
	wantError(t, store.Migrate(t.Context(), db.Pool, db.Schema), "table public.hotels has no column hotel_id of type text", "HOTELSYNC_SCHEMA")
	equal(t, "tables", texts(t, db, `SELECT tablename::text FROM pg_tables WHERE schemaname LIKE 'public%'`), []string{"hotels"})
}

func TestBookkeepingAloneLeavesTheNineToALaterMigration(t *testing.T) {
	t.Parallel()
	db := connect(t, pgtest.URL(t), "public")
	const tables = `SELECT count(*)::text FROM pg_tables WHERE schemaname = 'public'`
	bookkeeping := func() {
		t.Helper()
		if err := migrations.Apply(t.Context(), db, false); err != nil {
			t.Fatal(err)
		}
	}
	execute(t, db, `CREATE TABLE hotels (id bigint)`)
	bookkeeping()
	equal(t, "tables", texts(t, db, tables), []string{"1"})
	equal(t, "newer than the first release knows", texts(t, db, `SELECT (max(version_id) > 2)::text FROM {sync}.migrations`), []string{"true"})
	wantError(t, store.Migrate(t.Context(), db.Pool, db.Schema), "table public.hotels has no column")
	execute(t, db, `DROP TABLE hotels`)
	migrate(t, db)
	bookkeeping()
	equal(t, "tables", texts(t, db, tables), []string{"9"})
}
