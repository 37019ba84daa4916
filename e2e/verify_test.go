package e2e

import (
	"testing"

	"hotelsync/internal/simulator"
)

func TestVerifyFindsEveryKindAndRepairMendsIt(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 100}, func(t *testing.T, s *site, _ string) {
		equal(t, "a good copy", s.run(0, "verify").counts, counts{Listed: 100, Unchanged: 100})
		for _, table := range nine {
			s.exec(`DELETE FROM ` + table + ` WHERE hotel_id = 'H0000001'`)
		}
		s.exec(`UPDATE hotel_locations SET city = 'Atlantis' WHERE hotel_id = 'H0000002'; INSERT INTO hotel_amenities VALUES ('orphan', 'wifi', NULL)`)
		s.sim.Mark(simulator.Gone, "H0000003")
		s.sim.Mark(simulator.Broken, "H0000004")
		supplied, _ := s.sim.Hotel("H0000002")
		before := s.versions()

		found := s.run(3, "verify")
		equal(t, "found", found.Verify, verification{Missing: 1, Extra: 2, Different: 1, Unreachable: 1})
		equal(t, "examples", len(found.Findings), 5)
		equal(t, "the difference", found.Findings[0], finding{"H0000002", "different", []string{"hotel_locations"},
			[]difference{{Table: "hotel_locations", Column: "city", Stored: "Atlantis", Supplied: supplied.Address.City}}})
		equal(t, "the orphan", found.Findings[2], finding{HotelID: "orphan", Kind: "extra", Tables: []string{"hotel_amenities"}})
		contains(t, s.startPlain("verify").exits(3).stdout.String(), `hotel_locations.city: stored "Atlantis"`, "1 missing", "--repair")
		equal(t, "rows", s.versions(), before)
		equal(t, "entries", s.number(`SELECT count(*) FROM public_sync.compensation`), 0)

		equal(t, "repair with a hotel out of reach", s.run(3, "verify", "--repair").counts, counts{Listed: 99, Written: 2, Unchanged: 96, Failed: 1, Removed: 2})
		s.sim.Mark(simulator.Unmarked, "H0000004")
		s.exec(`DELETE FROM hotel_images WHERE hotel_id = 'H0000004'`)
		s.run(0, "verify", "--repair")
		s.inStep()
		equal(t, "failed hotels", s.failedHotels(), nil)
		s.run(0, "verify")
	})
}

func TestVerifyTakesAScope(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 200, ChurnPercent: 25})
	equal(t, "ids", s.run(0, "verify", "H0000001", "nowhere").Verify, verification{NotFound: 1})
	s.sim.ResetStats()
	equal(t, "sample", s.run(0, "verify", "--sample", "15").Unchanged, 15)
	equal(t, "calls for the sample", s.sim.Stats().HotelCalls, 30)

	s.nextNight()
	since := s.run(3, "verify", "--since", "24h")
	equal(t, "since", since.Verify, verification{Different: 50})
	equal(t, "examples", len(since.Findings), 20)
	equal(t, "calls since", s.sim.Stats().HotelCalls, 100)
}

func TestRepairIsUnderTheRemovalGuard(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 100})
	s.sim.Mark(simulator.Gone, ids(1, 50)...)
	before := s.versions()
	equal(t, "found", s.run(3, "verify").Verify, verification{Extra: 50})
	contains(t, s.run(1, "verify", "--repair").Message, "--allow-removals")
	equal(t, "rows", s.versions(), before)
	s.run(0, "verify", "--repair", "--allow-removals")
	s.inStep()
}

func TestChangesListsOneRunOrAllAfterOne(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20})
	s.sim.Edit(func(h *simulator.Hotel) { h.Phone = "+1 555 0100" }, "H0000005")
	s.run(0, "sync")
	s.run(0, "remove", "H0000006")
	s.run(3, "verify")

	equal(t, "of the first run", len(s.changes("1")), 20)
	equal(t, "of the latest run that wrote", s.changedHotels("removed"), []string{"H0000006"})
	after := s.changes("--after", "1")
	equal(t, "after the first", len(after), 2)
	equal(t, "the oldest", after[0], change{2, "H0000005", "changed", []string{"hotels"}})
	equal(t, "after the last", s.changes("--after", "4"), []change{})
	equal(t, "text", s.startPlain("changes", "2").exits(0).stdout.String(), "2\tchanged\tH0000005\thotels\n")
	equal(t, "the view", column[string](s, `SELECT concat_ws(' ', run_id, hotel_id, change) FROM public_sync.hotel_changes WHERE run_id > 1 ORDER BY changed_at`),
		[]string{"2 H0000005 changed", "3 H0000006 removed"})
	contains(t, s.refusal(1, "changes", "99"), "no run 99")
}
