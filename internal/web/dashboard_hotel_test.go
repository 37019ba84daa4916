//go:build browser

package web

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
)

func TestBrowserFindsAHotelByNameAndTellsItsStanding(t *testing.T) {
	s, id := newSite(t, setup{}), simulator.ID(19)
	s.supplier.Edit(func(h *simulator.Hotel) { h.Name = "Hôtel <b>Étoile</b> du Nord " + h.Name }, id, simulator.ID(1), simulator.ID(2))
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	b := s.openTab()
	find := func(text string) {
		b.run(`document.querySelector("#hotel-id").value = ""`)
		b.typeInto("#hotel-id", text+"\r")
	}
	find("nord etoile nowhere")
	b.sees("#hotel", "No stored hotel")
	b.lacks("#hotel", "Sync now")
	b.press("#hotel", "Fetch a hotel by its id…")
	b.until(`document.querySelector("#question input").value === ""`)
	b.press("#question", "Go back")
	find("nord etoile")
	b.sees("#hotel", "3 hotels", "<b>Étoile</b>")
	b.fits("matches")

	s.loseHotels()
	b.press("#hotel", id)
	b.sees("#hotel h2", "du Nord", id)
	b.sees("#hotel", "Added by Run 1", "Held")
	b.until(`document.querySelector("#hotel .why a").hash === "#held=1"`)
	b.fits("hotel-held")
	s.finish(ledger.Succeeded, "POST /api/held/accept", "{}")
	b.sees("#hotel", "Gone", "du Nord")
	s.exec(`UPDATE public_sync.state SET history_pruned_through = now() + interval '1 hour'`)
	s.finish(ledger.Succeeded, "POST /api/runs/3/undo", "")
	b.sees("#hotel .change", "Run 4", "an undo")
	b.sees("#hotel", "have been pruned")
	b.fits("hotel-undone")
	b.press("#hotel", "← Matches")
	b.until(`document.activeElement.hash?.includes("hotel=` + id + `") && document.querySelector("#hotel").innerText.includes("3 hotels")`)
}

func TestBrowserKeepsUpWithAQuickOperatorAmongFailures(t *testing.T) {
	s := loadedSite(t, 20)
	s.record(manyFailures(44)...)
	s.record(compensation.Failure{HotelID: simulator.ID(3), Stage: compensation.Write, Table: "hotel_rooms", Cause: "refused", Error: "value too long"})
	b := s.openTab()
	b.do(chromedp.EmulateViewport(1200, 500))
	b.sees("#shown", "of 45")
	b.run(`for (let taps = 0; taps < 3; taps++) document.querySelector("#next").click()`)
	b.sees("#shown", "31–40")
	b.press("#entries", simulator.ID(38))
	b.sees("#hotel", "Open failures")
	b.run(`history.back()`)
	b.until(`document.activeElement.innerText === "` + simulator.ID(38) + `" && scrollY > 0`)

	b.typeInto("#search", "hotel_rooms: value too\t\r")
	b.sees("#question", "Replay 1 failure?", "match “hotel_rooms: value too”")
	b.press("#question", "Go back")

	b.press("#entries", "Dismiss hotel "+simulator.ID(3))
	s.expect(http.StatusOK, "POST /api/failures/dismiss", `{"stage": "write"}`, nil)
	b.confirm("Dismiss")
	b.sees("#notice", "Someone else had just dismissed 1.")
	b.lacks("#notice", "mended")

	s.exec(`UPDATE public_sync.compensation SET parked = true`)
	b.run(`location.hash = ""`)
	b.until(`document.querySelector("#failure-actions button")?.innerText === "Parked only"`)
	b.run(`document.querySelector("#failure-actions button").focus()`)
	s.exec(`UPDATE public_sync.compensation SET parked = false`)
	b.until(`(dispatchEvent(new Event("hashchange")), document.activeElement.id === "failures")`)

	b.press("#failures", "Replay all…")
	b.sees("#question", "Replay 44 failures?")
	release := s.hold(simulator.ID(1))
	s.expect(http.StatusAccepted, "POST /api/runs", "", nil)
	b.confirm("Replay")
	b.until(`document.querySelector("#notice .bad")`)
	release()
	b.until(`!document.querySelector("#notice .bad")`)
}
