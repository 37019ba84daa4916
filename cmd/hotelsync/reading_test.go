package main

import (
	"fmt"
	"strings"
	"testing"

	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store/migrations"
)

func TestReadersLeaveAnOlderSchemaAsItIs(t *testing.T) {
	url, ctx := pgtest.URL(t), t.Context()
	onlySettings(t, "DATABASE_URL="+url)
	invoke(t, exitOK, "remove", "H1")
	pool, err := pg.Connect(ctx, url, "reading test", 1)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	exec := func(sql string) {
		t.Helper()
		if _, err := pool.Exec(ctx, sql); err != nil {
			t.Fatal(err)
		}
	}
	_, latest, err := migrations.Versions(ctx, pg.NewDB(pool, "public"))
	if err != nil {
		t.Fatal(err)
	}
	exec(`INSERT INTO hotels (hotel_id, name) VALUES ('H1', 'Inn'); DELETE FROM public_sync.migrations WHERE version_id > 10`)
	// From here on, any write by a command fails.
	exec(`ALTER DATABASE ` + pool.Config().ConnConfig.Database + ` SET default_transaction_read_only = on`)
	readers := []string{"status", "status 1", "failures", "failures --by-cause", "changes", "changes --after 0", "show H1", "undo 1 --dry-run"}
	for _, line := range append(readers, "model hotels") {
		invoke(t, exitOK, strings.Fields(line)...)
	}

	exec(`ALTER TABLE public_sync.runs RENAME TO old_runs; ALTER TABLE public_sync.compensation RENAME hotel_id TO old_id`)
	for _, line := range readers {
		wantText(t, invoke(t, exitFailed, strings.Fields(line)...).stderr, "at version 10", fmt.Sprintf("needs version %d", latest), "hotelsync migrate")
	}
	exec(`INSERT INTO public_sync.migrations (version_id, is_applied) VALUES (999, true)`)
	wantText(t, invoke(t, exitFailed, "status").stderr, "at version 999", "upgrade hotelsync")
}

func TestASchemaThatWasNeverMigratedHasNoRun(t *testing.T) {
	onlySettings(t, "DATABASE_URL="+pgtest.URL(t))
	wantText(t, invoke(t, exitFailed, "status", "1").stderr, "there is no run 1")
}
