package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

func TestFailuresOfASchemaThatWasNeverMigratedAreNone(t *testing.T) {
	onlySettings(t, "DATABASE_URL="+pgtest.URL(t))
	out := invoke(t, exitOK, "failures", "--json")
	wantText(t, out.stderr, "has no hotelsync tables yet")
	if out.stdout != "[]\n" {
		t.Errorf("got %q", out.stdout)
	}
}

func TestFailuresAreListedGroupedAndDismissed(t *testing.T) {
	url := pgtest.URL(t)
	onlySettings(t, "DATABASE_URL="+url)
	wantText(t, invoke(t, exitOK, "migrate").stdout, "Schema public is up to date.")
	pool, err := pg.Connect(t.Context(), url, "failures test", 1)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	err = compensation.In(pool, "public").Record(t.Context(), 1, []compensation.Failure{
		{HotelID: "H1", Stage: compensation.Fetch, Cause: "HTTP 500", Error: "busy\x1b[2J", Attempts: 4},
		{HotelID: "H2", Stage: compensation.Fetch, Cause: "HTTP 500", Error: "down", Attempts: 4},
		{HotelID: "H2", Stage: compensation.Write, Table: "hotel_rooms", Cause: "too long", Error: "no room", Attempts: 1},
	})
	if err != nil {
		t.Fatal(err)
	}
	wantListed := func(line, want string) {
		t.Helper()
		var entries []struct {
			HotelID             string `json:"hotel_id"`
			Stage, Table, Error string
			Attempts            int
		}
		err := json.Unmarshal([]byte(invoke(t, exitOK, strings.Fields("failures --json "+line)...).stdout), &entries)
		if got := fmt.Sprint(entries); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", line, got, err, want)
		}
	}
	wantListed("--table hotel_rooms", "[{H2 write hotel_rooms no room 1}]")
	wantListed("--search DOWN", "[{H2 fetch  down 4}]")
	wantListed("H2 --limit 1", "[{H2 fetch  down 4}]")
	wantText(t, invoke(t, exitOK, "failures").stdout, `busy\x1b[2J`)
	wantText(t, strings.Join(strings.Fields(invoke(t, exitOK, "failures", "--by-cause").stdout), " "), "CAUSE 2 fetch H1", "HTTP 500 1 write H2")

	wantText(t, invoke(t, exitOK, "failures", "dismiss", "H1", "H2", "--stage", "fetch").stdout, "Entries dismissed: 2")
	wantListed("", "[{H2 write hotel_rooms no room 1}]")
}
