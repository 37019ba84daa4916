//go:build browser

package web

import (
	"fmt"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/store"
)

func TestBrowserSaysThatTheSupplierIsDown(t *testing.T) {
	s := newSite(t, setup{hotels: 60, configure: func(c *run.Config) { c.Mode, c.Supplier.Patience = store.Swap, 10*time.Minute }})
	s.supplier.Update(func(o *simulator.Options) { o.Outage = simulator.Details })
	b := s.openTab()
	b.press("#verdict", "Sync now")
	b.sees("#verdict", "The supplier is down", "Calls have failed since", "and then pauses")
	b.sees("#run-1", "Time left –")
	b.fits("outage")
	b.press("#run-1", "Cancel…")
	b.confirm("Cancel the run", "the tables stay as they were")
	b.sees("#verdict", "was cancelled")
}

func TestBrowserShowsTheCallsSpentAndTheHotelsDeferred(t *testing.T) {
	s := newSite(t, setup{configure: func(c *run.Config) { c.DailyCalls = 26 }})
	night := s.finish(ledger.Succeeded, "POST /api/runs", "")
	b := s.openTab()
	b.sees("#verdict .warn", fmt.Sprintf("deferred %d hotels", night.Deferred))
	b.sees("#verdict .facts", "of 26", fmt.Sprintf("%d hotels deferred", night.Deferred))
}

func TestBrowserOffersNoResumeThatWouldBeRefused(t *testing.T) {
	s := newSite(t, setup{})
	s.setSupplierKey("another")
	s.finish(ledger.Paused, "POST /api/runs", "")
	s.setSupplierKey(testKey)
	s.exec(`UPDATE public_sync.runs SET started_at = started_at - interval '2 hours'`)
	b := s.openTab()
	b.sees("#run-1", "is older than")
	b.lacks("main", "Resume")
	b.press("#verdict", "Start a new sync")
	b.sees("#verdict", "The last sync succeeded", "run 2")
}

func TestBrowserJudgesStalenessByTheSchedule(t *testing.T) {
	s := newSite(t, setup{nextRun: func(after time.Time) time.Time { return after.Add(time.Hour) }})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	b := s.openTab()
	b.sees("#verdict", "The last sync succeeded")
	s.exec(`UPDATE public_sync.runs SET started_at = started_at - interval '2 hours', stopped_at = stopped_at - interval '2 hours'`)
	b.sees("#verdict .bad", "was missed")

	b.run(`import("./assets/format.js").then(({ rate, duration }) => (window.figures = [rate(0.4), duration(71 * 3600)].join()))`)
	b.until(`window.figures === "0.4,2 days 23 h"`)
}
