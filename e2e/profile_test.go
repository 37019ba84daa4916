package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hotelsync/internal/simulator"
)

// withEditedProfile uses a file made from the reference profile.
func (s *site) withEditedProfile(old, replacement string) *site {
	s.t.Helper()
	profile := s.startPlain("suppliers", "reference").exits(0).stdout.String()
	contains(s.t, profile, old)
	file := filepath.Join(s.t.TempDir(), "edited.yaml")
	if err := os.WriteFile(file, []byte(strings.Replace(profile, old, replacement, 1)), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return s.with("SUPPLIER=" + file)
}

func TestAnOptionalCallThatFailsLeavesWhatItFeeds(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 30}, func(t *testing.T, s *site, mode string) {
		s = s.withEditedProfile("- name: content", "- name: content\n    optional: true")
		failing, empty := simulator.ID(1), simulator.ID(2)
		fed := []string{"hotel_rooms", "hotel_images", "hotel_summaries", "hotel_ratings"}
		before := s.contents(fed, failing)
		s.sim.Edit(rework("new"), failing)
		s.sim.Edit(func(h *simulator.Hotel) { h.Rooms, h.Images, h.Reviews = nil, nil, nil }, empty)
		statuses := map[string]int{failing: http.StatusInternalServerError, empty: http.StatusNotFound}
		s.answer(func(call simulator.Call) bool {
			return call.Endpoint == simulator.Content && statuses[call.HotelID] != 0
		},
			func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
				w.WriteHeader(statuses[call.HotelID])
			})

		equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 30, Written: 1, Unchanged: 28, Failed: 1})
		s.inStep(failing)
		equal(t, "what the call feeds", s.contents(fed, failing), before)
		equal(t, "the rest was written", s.number(`SELECT count(*) FROM hotels WHERE name = 'new'`) == 1, mode == "table")
		equal(t, "failed hotels", s.failedHotels(), []string{failing})
		s.sim.Intercept(nil)
		s.run(0, "replay")
		s.inStep()
	})
}
