package run_test

import (
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestTheSameWordsAndOneNumberAreHeldWhileOtherNumbersDrift(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 70})
	countReviews := func(count int, ids ...string) {
		s.Sim.Edit(func(h *simulator.Hotel) {
			h.Reviews = []simulator.Review{{Source: "guests", Score: 4, Scale: 5, Count: count}}
		}, ids...)
	}
	for i, id := range IDs(1, 70) {
		countReviews(1000+i, id)
	}
	s.Load()
	for i, id := range IDs(1, 70) {
		countReviews(1001+i, id)
	}
	countReviews(1, IDs(1, 12)...)
	s.Sim.Edit(func(h *simulator.Hotel) { h.Name += " - TEST DO NOT BOOK" }, IDs(13, 24)...)
	warnings := s.Run(ledger.Partial, Sync()).Warnings
	Equal(t, "findings", len(warnings), 2)
	Contains(t, warnings[0]+warnings[1], `12 of 70 hotels take the same value, "1"`, "12 of 70 hotels gain the same words", `"… - TEST DO NOT BOOK"`)
	Equal(t, "spoilt names", s.Number(`SELECT count(*) FROM hotels WHERE name LIKE '%TEST%'`), 0)
	s.Run(ledger.Succeeded, Accept())
	s.InStep()
}
