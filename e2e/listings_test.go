package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/simulator"
)

// page is a listing of the hotels, with next as its JSON cursor.
func page(ids []string, next string) string {
	entries := make([]string, len(ids))
	for i, id := range ids {
		entries[i] = fmt.Sprintf(`{"id":%q}`, id)
	}
	return `{"hotels":[` + strings.Join(entries, ",") + `],"next_cursor":` + next + `}`
}

// listPages serves pages by their cursor. Any other cursor gets a 500.
func (s *site) listPages(pages map[string]string) {
	s.answer(callsTo(simulator.Listing), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		if pages[call.Cursor] == "" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = io.WriteString(w, pages[call.Cursor])
	})
}

func TestABadListingFailsTheRunAndRemovesNothing(t *testing.T) {
	t.Parallel()
	for name, listing := range map[string]struct {
		pages map[string]string
		says  string
	}{
		"no hotels":         {map[string]string{"": page(nil, "null")}, "listing is empty"},
		"a tenth":           {map[string]string{"": page(ids(1, 10), "null")}, "90 of 100"},
		"HTML":              {map[string]string{"": "<html>busy</html>"}, "JSON"},
		"lasting 500s":      {map[string]string{"": page(ids(1, 95), `"b"`)}, "500"},
		"a repeated cursor": {map[string]string{"": page(ids(1, 95), `"b"`), "b": page(ids(96, 97), `"b"`)}, "cursor"},
		"a cycle":           {map[string]string{"": page(ids(1, 95), `"b"`), "b": page(ids(96, 97), `"c"`), "c": page(nil, `"b"`)}, "cursor"},
	} {
		t.Run(name, func(t *testing.T) {
			s := loadedSite(t, simulator.Options{Hotels: 100})
			before := s.versions()
			s.listPages(listing.pages)
			ended := s.run(1, "sync")
			equal(t, "status", ended.Status, "failed")
			contains(t, ended.Message, listing.says)
			equal(t, "rows", s.versions(), before)
			equal(t, "failed hotels", s.failedHotels(), nil)
		})
	}
}

func TestEmptyPagesAndRepeatedIDsAreReadOn(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 100})
	s.listPages(map[string]string{"": page(ids(1, 60), `"b"`), "b": page(nil, `"c"`), "c": page(ids(40, 100), "null")})
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 100, Written: 100})
	equal(t, "calls", s.sim.Stats(), simulator.Stats{ListingCalls: 3, HotelCalls: 200})
	s.inStep()
}

func TestAHotelThatTheListingSkipsIsAskedForAndStays(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 100})
	s.sim.Mark(simulator.Unlisted, "H0000042")
	s.sim.Edit(rework("new"), "H0000042")
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 99, Written: 1, Unchanged: 99})
	s.inStep()
}
