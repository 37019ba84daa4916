package web

import (
	"fmt"
	"net/http"
	"testing"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
)

// loseHotels has a loaded site's 20 hotels become 5, which finding 1 then holds.
func (s *site) loseHotels() runDetail {
	s.t.Helper()
	s.supplier.Update(func(o *simulator.Options) { o.Hotels = 5 })
	return s.finish(ledger.Partial, "POST /api/runs", "")
}

func TestHeldHotelsAreListedMeasuredAndAccepted(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	wantMetrics := func(hotels, findings float64) {
		t.Helper()
		got := s.scrape()
		if got["hotelsync_held_hotels"] != hotels || got["hotelsync_open_findings"] != findings || got["hotelsync_last_warnings"] != findings {
			t.Errorf("want %v hotels in %v findings, got %v", hotels, findings, got)
		}
	}
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	if night := s.loseHotels(); night.Held != 15 || len(night.OpenFindings) != 1 {
		t.Errorf("got %+v", night.Run)
	}
	if findings := call[[]held.Finding](s, http.StatusOK, "GET /api/held", ""); len(findings) != 1 || findings[0].Hotels != 15 {
		t.Errorf("got %+v", findings)
	}
	first := call[heldPage](s, http.StatusOK, "GET /api/held/1?limit=10", "")
	rest := call[heldPage](s, http.StatusOK, "GET /api/held/1?limit=5&after="+first.Next, "")
	if len(first.Hotels) != 10 || len(rest.Hotels) != 5 || rest.Hotels[0].HotelID != simulator.ID(16) || rest.Next != "" {
		t.Errorf("got %+v and %+v", first, rest)
	}
	s.expect(http.StatusBadRequest, "GET /api/held/1?after=%00", "", nil)
	for _, body := range []string{`{"findings": []}`, `{"hotel_ids": []}`, `{"findings": ["1"]}`, `{"finding": 1}`} {
		s.expect(http.StatusBadRequest, "POST /api/held/accept", body, nil)
	}
	one := `{"dry_run": true, "hotel_ids": ["` + simulator.ID(6) + `"]}`
	if got := call[held.Preview](s, http.StatusOK, "POST /api/held/accept", one); got != (held.Preview{Removes: 1}) {
		t.Errorf("got %+v", got)
	}
	wantMetrics(15, 1)

	s.finish(ledger.Succeeded, "POST /api/held/accept", `{"findings": [1]}`)
	s.check(simcheck.Compare(t.Context(), s.databaseURL, "public", s.supplier))
	s.expect(http.StatusNotFound, "GET /api/held/1", "", nil)
	wantMetrics(0, 0)
}

// holdTwice loads 60 hotels. The finding on names then holds hotels 1 to 40, and the one on images 31 to 60.
func holdTwice(t *testing.T) (s *site, names, images int64) {
	t.Helper()
	s = newSite(t, setup{hotels: 60, configure: func(c *run.Config) { c.BatchSize = 20 }})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	for n := 1; n <= 60; n++ {
		s.supplier.Edit(func(h *simulator.Hotel) {
			if n <= 40 {
				h.Name = fmt.Sprintf("TEST%d", n)
			}
			if n > 30 {
				h.Images = nil
			}
		}, simulator.ID(n))
	}
	s.finish(ledger.Partial, "POST /api/runs", "")
	findings := call[[]held.Finding](s, http.StatusOK, "GET /api/held", "")
	ids := map[string]int64{}
	for _, f := range findings {
		ids[f.Column] = f.ID
	}
	if len(findings) != 2 {
		t.Fatalf("the findings are %+v", findings)
	}
	return s, ids["hotels.name"], ids["hotel_images"]
}

// wantLive checks how many hotels have the changes of holdTwice in the tables.
func (s *site) wantLive(renamed, withoutImages int) {
	s.t.Helper()
	var got [2]int
	s.check(s.connect().QueryRow(s.t.Context(), `
		SELECT count(*) FILTER (WHERE name LIKE 'TEST%'), count(*) FILTER (WHERE hotel_id NOT IN (SELECT hotel_id FROM hotel_images)) FROM hotels`).Scan(&got[0], &got[1]))
	if got != [2]int{renamed, withoutImages} {
		s.t.Errorf("%d hotels are renamed and %d have no images, want %d and %d", got[0], got[1], renamed, withoutImages)
	}
}

func TestAcceptingOneFindingLetsNoOtherThrough(t *testing.T) {
	t.Parallel()
	s, names, images := holdTwice(t)
	accept := func(scope string, want held.Preview, stillHeld int) {
		t.Helper()
		if got := call[held.Preview](s, http.StatusOK, "POST /api/held/accept", `{"dry_run": true, `+scope+`}`); got != want {
			t.Errorf("%s: counted %+v, want %+v", scope, got, want)
		}
		if got := s.finish(ledger.Succeeded, "POST /api/held/accept", `{`+scope+`}`); got.Written != want.Writes {
			t.Errorf("%s: wrote %d, want %d", scope, got.Written, want.Writes)
		}
		got, err := held.Count(t.Context(), s.engine.DB.Conn)
		if err != nil || got != stillHeld {
			t.Errorf("%s: %d hotels are still held (%v), want %d", scope, got, err, stillHeld)
		}
	}
	// One that only this finding holds, one that both hold, and one that only the other holds.
	accept(fmt.Sprintf(`"findings": [%d], "hotel_ids": [%q, %q, %q]`, names, simulator.ID(1), simulator.ID(31), simulator.ID(60)), held.Preview{Writes: 1, StayHeld: 1}, 59)
	s.wantLive(1, 0)
	accept(fmt.Sprintf(`"findings": [%d]`, images), held.Preview{Writes: 21, StayHeld: 9}, 38)
	s.wantLive(2, 21)
	accept(fmt.Sprintf(`"findings": [%d]`, names), held.Preview{Writes: 38}, 0)
	s.wantLive(40, 30)
}
