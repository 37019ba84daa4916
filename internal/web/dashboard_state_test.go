//go:build browser

package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
)

// openTabInKolkata has a browser five and a half hours ahead of the server. It gives a time as that shows it.
func (s *site) openTabInKolkata() (b *tab, shown func(time.Time) string) {
	s.t.Setenv("TZ", "Asia/Kolkata")
	return s.openTab(), func(t time.Time) string { return t.UTC().Add(330 * time.Minute).Format("15:04") }
}

func (b *tab) isGreyedOut(selector, reason string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
	b.until(`(window.greyed = document.querySelector("` + selector + `")).ariaDisabled && greyed.ariaDescription.includes("` + reason + `")`)
	b.photograph("greyed-out")
	b.until(`getComputedStyle(greyed, "::after").position === "fixed" && !document.querySelector("#question").open`)
}

func TestBrowserStateFollowsUndos(t *testing.T) {
	s := newSite(t, onlyWarning)
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.writeBadContent()
	b := s.openTab()
	b.sees("#verdict", "warning", "TEST")
	s.finish(ledger.Succeeded, "POST /api/runs/2/undo", "{}")
	b.sees("#verdict", "Run 2 was undone by run 3", "run 1")
	b.lacks("#verdict", "TEST")
	b.sees("#runs", "2 · Full sync undone", "Run 2 was undone by run 3")
	b.lacks("#runs", "warned")
	b.fits("undone")
	s.finish(ledger.Succeeded, "POST /api/runs/1/undo", "{}")
	b.sees("#verdict", "was undone by run 4", "Data last synced never")
}

func TestBrowserStateNamesTheDaysCalls(t *testing.T) {
	s := newSite(t, setup{configure: func(c *run.Config) { c.DailyCalls = 25 }})
	night := s.finish(ledger.Succeeded, "POST /api/runs", "")
	b, shown := s.openTabInKolkata()
	b.sees("#verdict", "The last sync deferred", "The day's 25 calls", "Calling goes on at", shown(night.Deferral.MayCallAt))
	b.sees("#runs", "Full sync deferred")
	b.isGreyedOut("#start", "used up")
	b.fits("calls-used-up")
	b.do(chromedp.Navigate(b.url + "/#hotel=" + simulator.ID(1)))
	b.press("#hotel", "Sync now")
	b.sees("#notice .warn", "stopped: 1 deferred", "HOTELSYNC_DAILY_CALLS", "05:30")
}

func TestBrowserStateWaitsForTheHours(t *testing.T) {
	opening := time.Now().UTC().Truncate(time.Hour).Add(2 * time.Hour)
	s := newSite(t, setup{})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.stop()
	s.exec(`UPDATE public_sync.runs SET started_at = now() - interval '24 hours 10 minutes', stopped_at = now() - interval '24 hours 10 minutes'`)
	s = newSite(t, setup{
		databaseURL: s.databaseURL, nextRun: func(after time.Time) time.Time { return after.Add(24 * time.Hour) },
		configure: func(c *run.Config) {
			c.Hours = hours.Hours{From: opening.Hour() * 60, Until: (opening.Hour() + 1) % 24 * 60}
		},
	})
	b, shown := s.openTabInKolkata()
	b.sees("#verdict .headline.idle", "waits for the calling hours")
	b.sees("#no-calls", "HOTELSYNC_HOURS", shown(opening))
	b.sees("#verdict .facts", shown(opening))
	b.fits("waiting")
	b.isGreyedOut("#start", "calling hours")
	b.until(`!document.querySelector("#verify").ariaDisabled`)
}

func TestBrowserStateNamesAnOutageThatUsedUpTheCalls(t *testing.T) {
	s := newSite(t, setup{configure: func(c *run.Config) { c.DailyCalls, c.Fetchers = 12, 1 }})
	s.supplier.Update(func(o *simulator.Options) { o.Outage = simulator.Details | simulator.Content })
	s.expect(http.StatusAccepted, "POST /api/runs", "", nil)
	b := s.openTab()
	b.sees("#verdict", "An outage of the supplier used up the day's calls", "Calling goes on at", "Data last synced never")
	b.fits("outage-used-calls")
}

func TestBrowserStateNamesRunsByWhatTheyDid(t *testing.T) {
	s := loadedSite(t, 5)
	s.exec(`UPDATE hotels SET name = 'damaged' WHERE hotel_id = '` + simulator.ID(1) + `'`)
	s.finish(ledger.Partial, "POST /api/runs", `{"kind": "verify"}`)
	s.finish(ledger.Succeeded, "POST /api/runs", `{"kind": "verify", "repair": true}`)
	s.finish(ledger.Succeeded, "POST /api/runs", `{"since": "`+time.Now().Format(time.RFC3339)+`"}`)
	s.openTab().sees("#runs", "2 · Verify differences", "3 · Repair succeeded", "Nothing to do")
}
