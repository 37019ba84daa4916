package pg_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func open(t *testing.T, url string) pg.DB {
	t.Helper()
	pool, err := pg.Connect(t.Context(), url, "pg test", 2)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pg.NewDB(pool, "public")
}

// wantClass checks that the error, wrapped, is in the one class, or in none.
func wantClass(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil {
		t.Fatal("got no error")
	}
	err = fmt.Errorf("wrapped: %w", err)
	for class, holds := range map[string]func(error) bool{
		"unavailable": pg.Unavailable, "contended": pg.Contended, "rejected": pg.Rejected, "missing": pg.Missing,
	} {
		if got := holds(err); got != (class == want) {
			t.Errorf("%s is %t for %v", class, got, err)
		}
	}
}

func TestStatementsErrorsAreClassed(t *testing.T) {
	db := open(t, pgtest.URL(t))
	if err := db.Exec(t.Context(), `CREATE TABLE things (id text PRIMARY KEY CHECK (id <> 'bad'))`); err != nil {
		t.Fatal(err)
	}
	raise := func(condition string) string { return `DO $$ BEGIN RAISE ` + condition + `; END $$` }
	for name, c := range map[string]struct{ sql, class string }{
		"check":             {`INSERT INTO things VALUES ('bad')`, "rejected"},
		"repeated key":      {`INSERT INTO things VALUES ('a'), ('a')`, "rejected"},
		"bad value":         {`SELECT 'x'::integer`, "rejected"},
		"key too long":      {`INSERT INTO things SELECT string_agg(md5(n::text), '') FROM generate_series(1, 200) n`, "rejected"},
		"trigger":           {raise(`'no'`), "rejected"},
		"no table":          {`SELECT FROM {sync}.runs`, "missing"},
		"no schema":         {`CREATE TABLE {sync}.runs ()`, "missing"},
		"deadlock":          {raise("deadlock_detected"), "contended"},
		"disk full":         {raise("disk_full"), "unavailable"},
		"read-only":         {`SET TRANSACTION READ ONLY; DELETE FROM things`, "unavailable"},
		"terminated":        {`SELECT pg_terminate_backend(pg_backend_pid())`, "unavailable"},
		"no column":         {`SELECT colour FROM things`, ""},
		"no privilege":      {`SET LOCAL ROLE pg_monitor; DELETE FROM things`, ""},
		"statement timeout": {`SET LOCAL statement_timeout = 1; SELECT pg_sleep(10)`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			wantClass(t, db.Tx(t.Context(), func(tx pg.Tx) error { return tx.Exec(t.Context(), c.sql) }), c.class)
		})
	}
}

func TestLockTimeoutIsContention(t *testing.T) {
	db, ctx := open(t, pgtest.URL(t)), t.Context()
	wantClass(t, db.Tx(ctx, func(holder pg.Tx) error {
		if err := holder.Lock(ctx, "one"); err != nil {
			return err
		}
		return db.Tx(ctx, func(waiter pg.Tx) error {
			if err := waiter.Exec(ctx, `SET LOCAL lock_timeout = 1`); err != nil {
				return err
			}
			return waiter.Lock(ctx, "one")
		})
	}), "contended")
}

func TestCrashedServerIsUnavailableUntilItIsBack(t *testing.T) {
	server, ctx := pgtest.Private(t), t.Context()
	db := open(t, server.URL())
	failedCommit := db.Tx(ctx, func(pg.Tx) error { return server.Crash() })
	wantClass(t, failedCommit, "unavailable")
	wantClass(t, db.Exec(ctx, `SELECT 1`), "unavailable")
	if err := server.Restart(ctx); err != nil {
		t.Fatal(err)
	}
	if err := db.Exec(ctx, `SELECT 1`); err != nil {
		t.Error(err)
	}
}

func TestOtherErrorsHaveNoClass(t *testing.T) {
	wantClass(t, errors.New("connection refused, deadlock detected"), "")
	wantClass(t, context.Canceled, "")
}

func TestCheckSchema(t *testing.T) {
	for name, usable := range map[string]bool{
		"public": true, "_a1": true, strings.Repeat("a", 41): true,
		"": false, "Hotels": false, "1a": false, "a-b": false, `a"b`: false, "pg_temp": false, strings.Repeat("a", 42): false,
	} {
		if err := pg.CheckSchema(name); (err == nil) != usable {
			t.Errorf("%q: got %v", name, err)
		}
	}
}
