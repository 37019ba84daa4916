package main

import (
	"net/http/httptest"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
)

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 2, 1, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"36h": "2026-01-31 00:00:00", "2026-01-31": "2026-01-31 00:00:00", "2026-01-31T02:00:00+01:00": "2026-01-31 01:00:00",
	} {
		if got, err := parseSince(text, now); err != nil || got.UTC().Format(time.DateTime) != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0s", "-1h", "01/02/2026", "0001-01-01", "2026-02-02"} {
		if got, err := parseSince(text, now); err == nil {
			t.Errorf("%s was read as %v", text, got)
		}
	}
}

func TestIDsFromStandardInputJoinTheArgumentsAndCountOnce(t *testing.T) {
	supplier := httptest.NewServer(simulator.New(simulator.Options{Hotels: 10}))
	defer supplier.Close()
	onlySettings(t, "DATABASE_URL="+pgtest.URL(t), "UPSTREAM_URL="+supplier.URL, "API_KEY=test-key")
	const file = "\uFEFFName;Hotel ID\r\nRitz;H0000001\r\nSavoy;H0000002\r\n"
	out := invokeWith(t.Context(), t, file, exitOK, "sync", "H0000002", "H0000003", "--ids-file", "-")
	wantText(t, out.stdout, "3 listed: 3 written")
}
