//go:build browser

package web

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
)

// loadedSite has had one full sync, keeps history and pauses for bad content.
func loadedSite(t *testing.T, hotels int) *site {
	t.Helper()
	s := newSite(t, setup{hotels: hotels, configure: func(c *run.Config) { c.History, c.ChangeGuard, c.BatchSize = time.Hour, guard.Pause, 20 }})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	return s
}

func (s *site) inStep() {
	s.t.Helper()
	s.check(simcheck.Compare(s.t.Context(), s.databaseURL, "public", s.supplier))
}

func TestBrowserTellsWhatHappenedToAHotelAndUndoesIt(t *testing.T) {
	const markup = `<b class=injected>Inn</b>`
	s, id := loadedSite(t, 20), simulator.ID(7)
	before, _ := s.supplier.Hotel(id)
	s.supplier.Edit(func(h *simulator.Hotel) { h.Name = markup }, id)
	b := s.openTab()
	b.sees("#verdict", "Calls today", "Longest unchecked")
	b.typeInto("#hotel-id", id+"\r")
	b.sees("#hotel", before.Name, "Last checked just now", "hotel_rooms")
	b.press("#hotel", "Sync now")
	b.sees("#hotel .change", "Run 2", "hotels.name "+before.Name+" "+markup)
	b.sees("#notice", "Targeted sync of hotel "+id+", run 2, succeeded: 1 written")
	b.until(`!document.querySelector(".injected")`)
	b.fits("hotel")

	b.do(chromedp.Reload())
	b.press("#hotel", "Run 2")
	b.sees("#details", "hotels.name 1 0")
	b.press("#details", id)
	b.press("#hotel", "Undo run 2")
	b.confirm("Undo", "It gives 1 hotel")
	b.sees("#hotel .change", "Run 3", "hotels.name "+markup+" "+before.Name)
	b.press("#hotel", "← Overview")
	b.sees("#runs", "3 · Undo")
	b.keepsFocus()

	b.run(`document.querySelector("#hotel-id").value = ""`)
	b.typeInto("#hotel-id", "no/such?one\r")
	b.sees("#hotel", "no/such?one", "No stored hotel has this id")
}

func TestBrowserGoesAheadWithARunThatAFindingPaused(t *testing.T) {
	s := loadedSite(t, 200)
	s.supplier.Update(func(o *simulator.Options) { o.Spoil = "placeholders" })
	s.finish(ledger.Paused, "POST /api/runs", "")
	b := s.openTab()
	b.sees("#verdict", "Did the supplier mean these changes?", "paused run 2", "hotels.name", "TEST", "Cancel…")
	b.lacks("main", "--allow")
	b.until(`document.querySelector("#verdict .why a")`)
	b.fits("guard")
	b.press("#verdict", "Go ahead…")
	b.confirm("Go ahead", "Run 2 carries on")
	b.sees("#runs", "2 · Full sync succeeded")
	s.inStep()
}

func TestBrowserAcceptsHeldHotels(t *testing.T) {
	s := newSite(t, setup{})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.loseHotels()
	b := s.openTab()
	b.sees("#verdict", "Have these hotels really left?", "15 of 20")
	b.sees("#runs", "15 held")
	b.lacks("main", "hotelsync accept")
	b.press("#verdict", "Accept…")
	b.confirm("Accept", "removes 15 hotels")
	b.sees("#runs", "3 · Accept succeeded")
	b.sees("#verdict", "nothing is held any more")
	s.inStep()
}

func TestBrowserRepairsAllThatAVerifyFound(t *testing.T) {
	s := loadedSite(t, 40)
	s.exec(`UPDATE hotels SET name = name || ' damaged' WHERE hotel_id <= '` + simulator.ID(30) + `';
		DELETE FROM hotel_locations WHERE hotel_id = '` + simulator.ID(1) + `'`)
	s.finish(ledger.Partial, "POST /api/runs", `{"kind": "verify"}`)
	b := s.openTab()
	b.sees("#runs", "30 out of step")
	b.press("#run-2", "Details")
	b.sees("#details", "there are 10 more", "hotels.name 30", "hotel_locations: the row is missing")
	b.fits("findings")
	b.press("#details", "Repair 30 hotels…")
	b.confirm("Repair")
	b.sees("#notice", "30 repaired")
	s.inStep()
}
