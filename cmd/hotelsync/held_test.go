package main

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/held"
	"hotelsync/internal/testkit/runtest"
)

func TestABadNightIsListedAndAcceptedWithOnlyTheDatabase(t *testing.T) {
	defer func(usual int) { heldPageSize = usual }(heldPageSize)
	heldPageSize = 7
	supplier := simulator.New(simulator.Options{Hotels: 20})
	server := httptest.NewServer(supplier)
	defer server.Close()
	database := runtest.Migrated.URL(t)
	onlySettings(t, "DATABASE_URL="+database, "UPSTREAM_URL="+server.URL, "API_KEY=the-supplier-key", "RATE=5000")
	invoke(t, exitOK, "sync")
	for n := 1; n <= 20; n++ {
		supplier.Edit(func(h *simulator.Hotel) { h.Name = "TEST\u009b2J\tX" }, simulator.ID(n))
	}
	summary := invoke(t, exitOutOfStep, "sync").stdout
	wantText(t, summary, "0 written", "20 held", "finding 1: hotels.name", "hotelsync accept")
	if strings.Contains(summary, "not reached") || strings.Contains(summary, "replay") {
		t.Errorf("the summary speaks of more than the hold:\n%s", summary)
	}

	onlySettings(t, "DATABASE_URL="+database)
	hotels := invoke(t, exitOK, "held", "1").stdout
	if strings.Count(hotels, "\n") != 20 || strings.Count(hotels, "\t") != 40 {
		t.Errorf("want 20 lines of three cells:\n%s", hotels)
	}
	for _, printed := range []string{summary, hotels, invoke(t, exitOK, "held").stdout, invoke(t, exitOK, "status").stdout} {
		wantText(t, printed, `TEST\u009b2J`)
	}
	var findings []held.Finding
	if err := json.Unmarshal([]byte(invoke(t, exitOK, "held", "--json").stdout), &findings); err != nil || len(findings) == 0 || findings[0].Hotels != 20 {
		t.Fatalf("got %+v, %v", findings, err)
	}
	wantText(t, invoke(t, exitOK, "status", "--json").stdout, `"held": 20`, `"open_findings"`)

	wantText(t, invoke(t, exitFailed, "accept", "99").stderr, "no such finding")
	wantText(t, invoke(t, exitOK, "accept", "--dry-run").stdout, "would write: 20")
	wantText(t, invokeWith(t.Context(), t, simulator.ID(3), exitOK, "accept", "--ids-file", "-").stdout, "1 written")
	wantText(t, invoke(t, exitOK, "status", "--limit", "1").stdout, "Held by finding 1")
	wantText(t, invoke(t, exitOK, "accept").stdout, "19 written")
	if err := simcheck.Compare(t.Context(), database, "public", supplier); err != nil {
		t.Error(err)
	}
	wantText(t, invoke(t, exitOK, "held").stdout, "Nothing is held")
	wantText(t, invoke(t, exitFailed, "held", "1").stderr, "no such finding")
	if after := invoke(t, exitOK, "status").stdout + invoke(t, exitOK, "status", "2").stdout; strings.Contains(after, "finding") {
		t.Errorf("an ended finding still shows:\n%s", after)
	}
}
