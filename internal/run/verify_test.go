package run_test

import (
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestVerifyFindsEveryKindAndRepairMendsIt(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 10}, func(t *testing.T, s *Site) {
		Equal(t, "a good copy", s.Run(ledger.Succeeded, Verify()).Counts(), Counts{Listed: 10, Unchanged: 10})
		for _, table := range Nine {
			s.Exec(`DELETE FROM ` + table + ` WHERE hotel_id = 'H0000001'`)
		}
		s.Exec(`UPDATE hotel_locations SET city = 'Atlantis' WHERE hotel_id = 'H0000002'; INSERT INTO hotel_amenities VALUES ('orphan', 'wifi', NULL)`)
		s.Sim.Mark(simulator.Gone, "H0000003")
		s.Sim.Mark(simulator.Broken, "H0000004")
		supplied, _ := s.Sim.Hotel("H0000002")
		before := s.Versions()

		found := s.Run(ledger.Partial, Verify())
		Equal(t, "found", *found.Verify, report.Verification{Missing: 1, Extra: 2, Different: 1, Unreachable: 1})
		Equal(t, "examples", len(found.Findings), 5)
		Equal(t, "the difference", found.Findings[0], ledger.Finding{HotelID: "H0000002", Kind: "different", Tables: []string{"hotel_locations"},
			Differences: []store.Difference{{Table: "hotel_locations", Column: "city", Stored: new("Atlantis"), Supplied: &supplied.Address.City}}})
		Equal(t, "the orphan", found.Findings[2], ledger.Finding{HotelID: "orphan", Kind: "extra", Tables: []string{"hotel_amenities"}})
		Equal(t, "rows", s.Versions(), before)
		Equal(t, "entries", s.Number(`SELECT count(*) FROM public_sync.compensation`), 0)

		Equal(t, "repair with a hotel out of reach", s.Run(ledger.Partial, Repair()).Counts(), Counts{Listed: 9, Written: 2, Unchanged: 6, Failed: 1, Removed: 2})
		s.Sim.Mark(simulator.Unmarked, "H0000004")
		s.Exec(`DELETE FROM hotel_images WHERE hotel_id = 'H0000004'`)
		s.Run(ledger.Succeeded, Repair())
		s.InStep()
		Equal(t, "failed hotels", s.FailedHotels(), nil)
		s.Run(ledger.Succeeded, Verify())
	})
}

func TestVerifyTakesAScope(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 50, ChurnPercent: 50})
	Equal(t, "ids", *s.Run(ledger.Succeeded, Verify("H0000001", "nowhere")).Verify, report.Verification{NotFound: 1})
	s.Sim.ResetStats()
	Equal(t, "sample", s.Run(ledger.Succeeded, run.Request{Kind: policy.Verify, Sample: 15}).Unchanged, 15)
	Equal(t, "calls for the sample", s.Sim.Stats().HotelCalls, 30)

	s.NextNight()
	since := s.Run(ledger.Partial, Since(policy.Verify, 24*time.Hour))
	Equal(t, "since", *since.Verify, report.Verification{Different: 25})
	Equal(t, "examples", len(since.Findings), 20)
	Equal(t, "calls since", s.Sim.Stats().HotelCalls, 50)
}
