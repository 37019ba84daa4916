package web

import (
	"net/http"
	"testing"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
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
