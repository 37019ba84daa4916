//go:build browser

package web

import (
	"testing"

	"github.com/chromedp/chromedp"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
)

func TestBrowserDismissesNoMoreThanWasConfirmedAndKeepsItsPlace(t *testing.T) {
	s := newSite(t, setup{})
	failures := manyFailures(32)
	s.record(failures[:28]...)
	b := s.openTab()
	b.press("#causes", "Dismiss cause 0")
	b.sees("#question", "Dismiss 7 failures?")
	s.record(failures[28:]...)
	b.confirm("Dismiss")
	b.sees("#notice", "Dismissed 7 failures.")
	b.sees("#shown", "of 25")
	b.fits("failures")

	s.exec(`UPDATE public_sync.compensation SET parked = true WHERE hotel_id <= '` + simulator.ID(28) + `'`)
	b.do(chromedp.Reload())
	b.press("#failures", "Parked only")
	b.sees("#shown", "of 21")
	b.typeInto("#search", "no reply")
	b.until(`location.hash.includes("search=no+reply")`)
	b.press("#entries", "Next")
	b.sees("#shown", "11–20 of 21")
	b.press("#entries", "Next")
	b.sees("#shown", "21–21 of 21")
	b.do(chromedp.Reload())
	b.sees("#shown", "21–21 of 21")
	b.until(`document.querySelector("#search").value === "no reply"`)
	b.press("#entries", "Dismiss")
	b.confirm("Dismiss")
	b.sees("#shown", "11–20 of 20")
	b.keepsFocus()
}

func TestBrowserSendsEachActionOnceAndSaysHowAReplayEnded(t *testing.T) {
	s := loadedSite(t, 20)
	s.record(manyFailures(3)...)
	release := s.hold(simulator.ID(1))
	b := s.openTab()
	b.sees("#shown", "of 3")

	// The page's requests for changes wait at a gate, so that the first is still pending when the next is confirmed.
	b.run(`const send = fetch, gate = new Promise((open) => (window.openGate = open));
		window.posts = 0;
		window.fetch = async (url, options) => (options.method && (posts++, await gate), send(url, options));
		window.failuresAt = () => document.querySelector("#failures").offsetTop;
		window.before = failuresAt()`)
	b.press("#entries", "Replay hotel "+simulator.ID(1))
	b.press("#entries", "Replay hotel "+simulator.ID(1))
	b.press("#entries", "Dismiss hotel "+simulator.ID(2))
	b.confirm("Dismiss")
	b.run(`openGate()`)
	b.sees("#shown", "of 2")
	b.sees("#run-2", "running")
	b.until(`posts === 2 && !document.querySelector("#notice .bad") && failuresAt() === before`)

	b.press("#run-2", "Details")
	b.sees("#details", "running")
	release()
	b.sees("#details", "succeeded", "Replay of hotel "+simulator.ID(1)+", run 2, succeeded: 1 mended")
}

func TestBrowserIsNotGreenAfterABadNightIsDismissed(t *testing.T) {
	s := newSite(t, setup{})
	s.supplier.Mark(simulator.Broken, simulator.ID(3), simulator.ID(4))
	release := s.hold(simulator.ID(20))
	b := s.openTab()
	b.press("#verdict", "Sync now")
	b.sees("#run-1", "Failed 2")
	b.sees("#shown", "of 2")
	release()
	s.await(ledger.Partial, 1)
	b.press("#failures", "Dismiss all…")
	b.confirm("Dismiss", "2 failures")
	b.sees("#verdict .warn", "failed for 2 of 20 hotels")
}
