package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
)

func TestSearchFindsWhatARunHasJustWritten(t *testing.T) {
	t.Parallel()
	s, id := newSite(t, setup{}), simulator.ID(7)
	if got := s.expect(http.StatusOK, "GET /api/hotels?search=etoile", "", nil).body; !strings.Contains(got, `"hotels":[]`) {
		t.Errorf("an empty schema gives %s", got)
	}
	s.supplier.Edit(func(h *simulator.Hotel) { h.Name = "L'Étoile du Nord" }, id)
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	h := call[report.Hotel](s, http.StatusOK, "GET /api/hotels/"+id, "")
	got := call[matchList](s, http.StatusOK, "GET /api/hotels?search="+url.QueryEscape(h.City+" nord ETOI"), "").Hotels
	if len(got) != 1 || got[0].HotelID != id || got[0].Name != h.Name || got[0].City == "" {
		t.Errorf("found %+v for %q in %q", got, h.Name, h.City)
	}
	for _, query := range []string{"", "search=+", "search=%00", "search=%ff", "search=" + strings.Repeat("a", 201)} {
		s.expect(http.StatusBadRequest, "GET /api/hotels?"+query, "", nil)
	}
}

func TestAHotelTellsWhoWroteIt(t *testing.T) {
	t.Parallel()
	s, id := newSite(t, setup{}), simulator.ID(7)
	read := func() report.Hotel { return call[report.Hotel](s, http.StatusOK, "GET /api/hotels/"+id, "") }
	s.supplier.Edit(func(h *simulator.Hotel) { h.Rooms = nil }, id)
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.supplier.Edit(nil, id)
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.exec(`INSERT INTO hotel_rooms (hotel_id, room_id, name) VALUES ('` + id + `', 'by hand', 'Attic')`)
	h, rooms := read(), 0
	for _, edit := range h.Changes {
		if edit.Table == "hotel_rooms" {
			rooms++
		}
		if edit.Key == "by hand" || edit.Undo {
			t.Errorf("history has %+v", edit)
		}
	}
	if rooms == 0 || h.Added.RunID != 1 || h.PrunedThrough != nil || h.Gone {
		t.Errorf("%d edits of rooms; added %+v, pruned through %v, gone %v", rooms, h.Added, h.PrunedThrough, h.Gone)
	}

	s.exec(`UPDATE public_sync.change_log SET changed_at = changed_at - interval '2 hours'`)
	s.supplier.Mark(simulator.Gone, id)
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	if gone := read(); !gone.Gone || gone.Name != h.Name || gone.PrunedThrough == nil || time.Since(*gone.PrunedThrough) < time.Hour {
		t.Errorf("gone %v, named %q, pruned through %v", gone.Gone, gone.Name, gone.PrunedThrough)
	}
	s.finish(ledger.Succeeded, "POST /api/runs/3/undo", "")
	if back := read(); back.Gone || !back.Changes[0].Undo || !back.Added.Undo {
		t.Errorf("gone %v after %+v", back.Gone, back.Changes[0])
	}
}

func TestADismissalCountsWhatAnotherTookFirst(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.record(failureOf("earlier"), failureOf("theirs"), failureOf("mended"), failureOf("ours"))
	s.expect(http.StatusOK, "POST /api/failures/dismiss", `{"hotel_ids": ["earlier"]}`, nil)
	asOf := call[failurePage](s, http.StatusOK, "GET /api/failures", "").AsOf.Format(time.RFC3339Nano)
	s.expect(http.StatusOK, "POST /api/failures/dismiss", `{"hotel_ids": ["theirs"]}`, nil)
	s.check(s.engine.Failures.Resolve(t.Context(), []string{"mended"}))
	if got := call[dismissal](s, http.StatusOK, "POST /api/failures/dismiss", `{"all": true, "as_of": "`+asOf+`"}`); got != (dismissal{Dismissed: 1, Already: 1}) {
		t.Errorf("got %+v", got)
	}
}
