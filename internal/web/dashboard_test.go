//go:build browser

package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/testkit/pgtest"
)

func TestBrowserWatchesASyncAndReplaysItsFailure(t *testing.T) {
	s := newSite(t, setup{})
	s.supplier.Mark(simulator.Broken, simulator.ID(3))
	release := s.hold(simulator.ID(20))
	b := s.openTab()
	b.sees("#verdict", "No full sync yet")
	b.do(chromedp.Click(chromedp.CSS("#remedy")))
	b.sees("#verdict", "A full sync is running")
	b.sees("#run-1", "95%", "19 of 20", "of a quota of 5,000", "1 done", "1 running", "Worker")

	// The card changes every second, and the keyboard must not lose its place.
	b.until(`(document.querySelector("#run-1 button").focus(), window.before = document.querySelector("#run-1").innerText)`)
	b.until(`document.querySelector("#run-1").innerText !== before && document.activeElement.innerText === "Details"`)

	release()
	b.sees("#verdict", "1 failure is open", "19 written")
	b.sees("#entries", simulator.ID(3))
	b.until(`document.querySelectorAll("#charts rect").length === 3`)
	b.press("#runs", "1 · Full sync")
	b.sees("#details", "hotels 0 19", "hotel_summaries")
	b.press("#details", "Close")

	s.supplier.Mark(simulator.Unmarked, simulator.ID(3))
	b.until(`!document.querySelector("#entries .controls button").ariaDisabled`)
	b.run(`const replay = document.querySelector("#entries .controls button");
		for (const detail of [1, 2]) replay.dispatchEvent(new MouseEvent("click", { detail }))`)
	b.sees("#verdict", "no failures are open")
	b.sees("#run-2", "Replay", "succeeded")
	b.until(`!document.querySelector("#notice .bad")`)
	b.keepsFocus()
	s.check(simcheck.Compare(t.Context(), s.databaseURL, "public", s.supplier))

	s.exec(`UPDATE public_sync.runs SET stopped_at = stopped_at - interval '3 days 1 hour'`)
	b.sees("#verdict", "No sync for more than a day", "3 days 1 h ago")
}

func TestBrowserResumesCancelsAndVerifies(t *testing.T) {
	s := newSite(t, setup{})
	s.setSupplierKey("another")
	b := s.openTab()
	b.press("header", "Start a sync…")
	b.until(`document.activeElement.innerText === "Go back"`)
	b.press("#question", "Start")
	b.sees("#verdict", "The last sync paused")

	s.setSupplierKey(testKey)
	release := s.hold(simulator.ID(20))
	b.until(`document.querySelector("#charts rect")`)
	s.exec(`UPDATE public_sync.workers SET seen_at = seen_at - interval '30 minutes';
		UPDATE public_sync.runs SET started_at = started_at - interval '30 minutes',
			stopped_at = stopped_at - interval '30 minutes', worked_until = worked_until - interval '30 minutes'`)
	b.run(`new MutationObserver(() => (window.flashed ||= document.body.innerText.includes("waiting for a worker")))
		.observe(document.body, { subtree: true, childList: true, characterData: true })`)
	b.press("#run-1", "Resume…")
	b.press("#question", "Resume")
	b.sees("#run-1", "19 of 20")
	b.press("#run-1", "Cancel…")
	b.press("#question", "Cancel the run")
	b.sees("#verdict", "cancelled at 95%")
	b.sees("#runs", "19 of 20 hotels")
	b.until(`!window.flashed && !/\b3\d min/.test(document.querySelector("#history").innerText)`) // the pause is no part of its duration
	b.keepsFocus()
	release()

	s.exec(`UPDATE hotels SET name = 'damaged' WHERE hotel_id = '` + simulator.ID(1) + `'`)
	b.press("header", "Verify…")
	b.press("#question", "Verify")
	b.sees("#run-2", "differences", "Missing 1", "Different 1")
	b.press("#run-2", "Details")
	b.sees("#details", "hotels.name: stored damaged")
	b.press("#details", simulator.ID(1))
	b.sees("#hotel h2", "damaged", simulator.ID(1))
}

func TestBrowserMendsASyncThatAllHaveLeft(t *testing.T) {
	s := newSite(t, setup{})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.exec(`DELETE FROM public_sync.workers;
		UPDATE public_sync.runs SET status = 'running', stopped_at = NULL, attended_at = NULL, started_at = now() - interval '2 days'`)
	b := s.openTab()
	b.sees("#verdict", "waiting for a worker")
	b.press("#verdict", "Sync now")
	b.sees("#verdict", "The last sync succeeded", "run 2")
}

func TestBrowserSignsInAndOut(t *testing.T) {
	b := newSite(t, setup{token: testToken}).openTab()
	b.typeInto("#token", "wrong\r")
	b.sees("#hint", "That is not the token")
	b.typeInto("#token", testToken+"\r")
	b.press("#verdict", "Sync now")
	b.sees("#verdict", "The last sync succeeded")
	b.press("header", "Sign out")
	b.sees("main", "Admin token")
	b.do(chromedp.Navigate(b.url))
	b.sees("main", "Admin token")
}

func TestBrowserShowsASuppliersMarkupAsText(t *testing.T) {
	const markup = `<script>window.ran=1</script><img src=x onerror="window.ran=1"><b class=injected>`
	s := newSite(t, setup{})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.exec(`UPDATE public_sync.runs SET status = 'failed', message = '` + markup + `'`)
	s.record(compensation.Failure{HotelID: markup, Stage: compensation.Fetch, Cause: "cause " + markup, Error: "error " + markup})
	b := s.openTab()
	b.sees("#verdict", markup)
	b.sees("#causes", "cause "+markup)
	b.sees("#entries td.id", markup)
	b.sees("#entries", "error "+markup)

	b.do(chromedp.EmulateViewport(360, 740))
	b.until(`document.documentElement.scrollWidth <= 360`)

	b.press("#entries", markup)
	b.sees("#hotel", "Hotel "+markup, "error "+markup)
	b.press("#hotel", "← Overview")
	b.press("#entries", "Dismiss hotel "+markup)
	b.sees("#question", markup)
	b.until(`!window.ran && !document.querySelector("body script, .injected, img[src=x]")`)
	b.press("#question", "Dismiss")
	b.sees("#causes", "None.")
}

// manyFailures gives hotels from the first on the causes "cause 0" to "cause 3" in turn.
func manyFailures(hotels int) []compensation.Failure {
	failures := make([]compensation.Failure, hotels)
	for n := range failures {
		failures[n] = compensation.Failure{HotelID: simulator.ID(n + 1), Stage: compensation.Fetch, Cause: fmt.Sprint("cause ", n%4), Error: "no reply"}
	}
	return failures
}

func TestBrowserPagesSearchesAndDismissesAmongManyFailures(t *testing.T) {
	s := newSite(t, setup{})
	s.record(manyFailures(100_000)...)
	b := s.openTab()
	b.sees("#shown", "1–10 of 100,000")
	b.until(`document.querySelectorAll("*").length < 1000`)
	b.press("#entries", "Next")
	b.sees("#entries", "11–20 of 100,000", simulator.ID(11))
	b.press("#causes", "cause 2")
	b.sees("#entries", "1–10 of 25,000", simulator.ID(3))

	b.press("#causes", "Dismiss cause 2")
	b.press("#question", "Go back")
	b.typeInto("#search", simulator.ID(99_990)[:7])
	b.press("#failures", "Dismiss 10 results…")
	b.press("#question", "Dismiss")
	b.sees("#causes", "No failure matches")
	b.sees("#verdict", "99,990")
}

func TestBrowserSaysWhenTheDatabaseIsAwayAndRecovers(t *testing.T) {
	database := pgtest.Private(t)
	s := newSite(t, setup{databaseURL: database.URL()})
	s.record(manyFailures(12)...)
	b := s.openTab()
	b.sees("#shown", "of 12")
	s.check(database.Crash())
	b.sees("#offline", "The database does not answer")
	b.do(chromedp.EmulateViewport(360, 300))
	b.until(`(scrollTo(0, 1e4), scrollY > 0 && document.querySelector("#offline").getBoundingClientRect().top > 0)`)
	b.typeInto("#search", "cause 1")
	s.check(database.Restart(t.Context()))
	b.until(`document.querySelector("#offline").hidden`)
	b.sees("#shown", "of 3")
}
