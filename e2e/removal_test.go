package e2e

import (
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"

	"hotelsync/internal/simulator"
)

func notFound(w http.ResponseWriter, r *http.Request, _ simulator.Call) { http.NotFound(w, r) }

func TestNotFoundForEveryHotelRemovesNothing(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 300, ChurnPercent: 5})
	s.answer(callsTo(simulator.Details), notFound)
	contains(t, s.run(1, "sync").Message, "300 hotels are gone and gives no other")
	s.sim.Intercept(nil)
	s.run(0, "sync")
	s.sim.Mark(simulator.Broken, ids(1, 15)...)
	s.run(3, "sync")
	s.sim.Mark(simulator.Unmarked, ids(1, 15)...)
	s.nextNight()

	before := s.versions()
	s.answer(callsTo(simulator.Details), notFound)
	contains(t, s.run(1, "sync").Message, "300 of 300", "--allow-removals")
	// These are too small a share of the catalogue for the percentage to catch them.
	for _, args := range [][]string{{"sync", "--since", "24h"}, {"verify", "--repair", "--sample", "15"}, {"replay"}} {
		ended := s.run(1, args...)
		equal(t, "status", ended.Status, "failed")
		contains(t, ended.Message, "15 hotels are gone and gives no other", "--allow-removals")
	}
	equal(t, "rows", s.versions(), before)
	equal(t, "failed hotels", s.failedHotels(), ids(1, 15))

	s.sim.Intercept(nil)
	s.sim.Mark(simulator.Gone, ids(1, 15)...)
	equal(t, "removed while others answer", s.run(0, "replay").Removed, 15)
}

func TestABurstOfNotFoundRemovesNoListedHotel(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 300}, func(t *testing.T, s *site, _ string) {
		var calls atomic.Int64
		s.answer(func(call simulator.Call) bool {
			return call.Endpoint == simulator.Details && (call.HotelID == "H0000300" || calls.Add(1) <= 20)
		}, notFound)
		equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 300, Unchanged: 299, Removed: 1})
		s.sim.Mark(simulator.Gone, "H0000300")
		s.inStep()
	})
}

func TestNewHotelsDoNotHideTheLossOfTheOld(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20, AddPerNight: 300})
	s.nextNight()
	s.sim.Mark(simulator.Gone, ids(1, 20)...)
	contains(t, s.run(1, "sync").Message, "20 of 20")
}

func TestARefusedRemovalLeavesTheHotelWhole(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 20}, func(t *testing.T, s *site, mode string) {
		s.exec(`ALTER TABLE hotel_summaries ADD CONSTRAINT still_booked CHECK (active OR hotel_id <> 'H0000001')`)
		before := s.contents(nine, "H0000001")
		s.sim.Mark(simulator.Gone, ids(1, 2)...)
		equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 18, Unchanged: 18, Failed: 1, Removed: 1})
		equal(t, "it is whole", s.contents(nine, "H0000001") == before, mode != "swap") // there, summaries follow the switch
		s.exec(`ALTER TABLE hotel_summaries DROP CONSTRAINT still_booked`)
		equal(t, "removed by the replay", s.run(0, "replay").Removed, 1)
		s.inStep()
	})
}

func TestTheLimitsOfTheCommandHoldWhoeverFinishes(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 200})
	s.sim.Mark(simulator.Gone, ids(1, 15)...)
	s.holdAfter(0)
	starter := s.with("MAX_REMOVE_PERCENT=1").start("sync")
	s.awaitCalls(1)
	starter.signal(syscall.SIGTERM)
	starter.exits(1)
	s.sim.Intercept(nil)
	s.startWorker()
	contains(t, s.awaitEnd(2).Message, "15 of 200", "(1%)")
}
