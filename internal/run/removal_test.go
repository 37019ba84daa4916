package run_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

func notFound(w http.ResponseWriter, r *http.Request, _ simulator.Call) { http.NotFound(w, r) }

// holds checks that a request ends with hotels held, and returns its warnings.
func holds(s *Site, hotels int, request run.Request) string {
	s.T.Helper()
	r := s.Run(ledger.Partial, request)
	Equal(s.T, "held", r.Held, hotels)
	Equal(s.T, "hotels counted", r.Written+r.Unchanged+r.Failed+r.Gone+r.Held, r.Total)
	return fmt.Sprint(r.Warnings)
}

func TestTooManyRemovalsAreHeldUntilTheyAreAllowed(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 40}, func(t *testing.T, s *Site) {
		s.Config.MaxRemovePercent = 30
		before := s.Contents(Nine)
		s.Sim.Mark(simulator.Gone, IDs(1, 13)...)
		Contains(t, holds(s, 13, Sync()), "13 of 40", "hotelsync accept")
		Equal(t, "rows", s.Contents(Nine), before)
		s.NoShadow()

		s.Sim.Mark(simulator.Unmarked, simulator.ID(13))
		holds(s, 12, Sync()) // the finding lasts, though 12 would not have made one
		s.Sim.Mark(simulator.Unmarked, IDs(1, 12)...)
		s.Run(ledger.Succeeded, Sync())
		s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
		Equal(t, "removed at the limit", s.Run(ledger.Succeeded, Sync()).Removed, 12)
		s.Sim.Mark(simulator.Gone, IDs(1, 35)...)
		Equal(t, "removed on purpose", s.Run(ledger.Succeeded, AllowingRemovals(Sync())).Removed, 23)
		s.InStep()
	})
}

func TestNotFoundForEveryHotelRemovesNothing(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 40, ChurnPercent: 30})
	s.Config.MaxRemovePercent = 50
	s.Answer(CallsTo(simulator.Details), notFound)
	Contains(t, s.Run(ledger.Failed, Sync()).Message, "40 hotels are gone and gives no other")
	s.Sim.Intercept(nil)
	s.Run(ledger.Succeeded, Sync())
	s.Sim.Mark(simulator.Broken, IDs(1, 12)...)
	s.Run(ledger.Partial, Sync())
	s.Sim.Mark(simulator.Unmarked, IDs(1, 12)...)
	s.NextNight()

	before := s.Versions()
	s.Answer(CallsTo(simulator.Details), notFound)
	// These are too small a share of the catalogue for the percentage to catch them.
	for _, request := range []run.Request{Since(policy.Targeted, 24*time.Hour), {Kind: policy.Verify, Repair: true, Sample: 12}, Replay()} {
		Contains(t, holds(s, 12, request), "12 hotels are gone and gives no other")
	}
	Contains(t, holds(s, 40, Sync()), "40 of 40")
	Equal(t, "rows", s.Versions(), before)
	Equal(t, "failed hotels", s.FailedHotels(), IDs(1, 12))

	s.Sim.Intercept(nil)
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	Equal(t, "removed by the next night", s.Run(ledger.Succeeded, Sync()).Removed, 12)
	s.Sim.Mark(simulator.Gone, IDs(13, 24)...)
	Equal(t, "removed while others answer", s.Run(ledger.Succeeded, Sync(IDs(13, 24)...)).Removed, 12)
}

func TestABurstOfNotFoundRemovesNoListedHotel(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 30}, func(t *testing.T, s *Site) {
		s.Config.MaxRemovePercent = 50
		var calls atomic.Int64
		s.Answer(func(call simulator.Call) bool {
			return call.Endpoint == simulator.Details && (call.HotelID == "H0000030" || calls.Add(1) <= 12)
		}, notFound)
		Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 30, Unchanged: 29, Removed: 1})
		s.Sim.Mark(simulator.Gone, "H0000030")
		s.InStep()
	})
}

func TestNewHotelsDoNotHideTheLossOfTheOld(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 12, AddPerNight: 30})
	s.Config.MaxRemovePercent = 50
	s.NextNight()
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	Contains(t, holds(s, 42, Sync()), "12 of 12", "30 hotels are new")
	Equal(t, "stored", s.Number(`SELECT count(*) FROM hotels`), 12)
	accepted := s.Run(ledger.Succeeded, Accept())
	Equal(t, "written and removed", []int{accepted.Written, accepted.Removed}, []int{30, 12})
	s.InStep()
}

func TestTheLimitsOfTheCommandHoldWhoeverFinishes(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	s.Config.MaxRemovePercent = 50
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	s.HoldAfter(0)
	starter := s.With(func(c *run.Config) { c.MaxRemovePercent = 1 }).Start(Sync())
	s.AwaitCalls(1)
	starter.Interrupt()
	s.Sim.Intercept(nil)
	s.StartWorker()
	Contains(t, fmt.Sprint(s.AwaitEnd(2).Warnings), "12 of 30")
}

func TestARepairHoldsRemovalsToo(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 24})
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	before := s.Versions()
	Equal(t, "found", *s.Run(ledger.Partial, Verify()).Verify, report.Verification{Extra: 12})
	holds(s, 12, Repair())
	Equal(t, "rows", s.Versions(), before)
	s.Run(ledger.Succeeded, AllowingRemovals(Repair()))
	s.InStep()
}

func TestEmptiedTablesAreHeldInEveryModeOfTheGuard(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	before := s.Versions()
	s.Sim.Edit(func(h *simulator.Hotel) { h.Images = nil }, IDs(1, 30)...)
	withImages := s.Number(`SELECT count(DISTINCT hotel_id) FROM hotel_images`)
	for _, s.Config.ChangeGuard = range []guard.Mode{guard.Off, guard.Warn, guard.Hold} {
		Contains(t, holds(s, withImages, run.Request{Kind: policy.Full, AllowChanges: true}), "hotel_images", "lose all their rows")
	}
	Equal(t, "rows", s.Versions(), before)
	s.Run(ledger.Succeeded, AllowingRemovals(Sync()))
	Equal(t, "findings", len(s.Held()), 0)
	s.InStep()
}

func TestAFewEmptyListsDeleteTheOldRows(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 5}, func(t *testing.T, s *Site) {
		s.Sim.Edit(func(h *simulator.Hotel) { h.Rooms = nil }, IDs(1, 5)...)
		s.Run(ledger.Succeeded, Sync())
		Equal(t, "rooms", s.Number(`SELECT count(*) FROM hotel_rooms`), 0)
		s.InStep()
	})
}

func TestTheFailureBudgetNamesTheCommonestCause(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 15})
	s.Config.ChangeGuard = guard.Off
	s.Config.FailureBudget = 5
	s.Sim.Edit(Rework("new"), IDs(1, 15)...)
	s.Sim.Mark(simulator.Broken, simulator.ID(1))
	s.Exec(`ALTER TABLE hotel_rooms ADD CONSTRAINT house_rule CHECK (name <> 'new')`)
	Contains(t, s.Run(ledger.Paused, Sync()).Message, "HOTELSYNC_FAILURE_BUDGET", "house_rule")
}

func TestWithoutItsHealthyHotelsARunRemovesNothing(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	s.Config.MaxRemovePercent = 50
	// Only the query for healthy hotels calls random().
	s.Exec(`CREATE FUNCTION random() RETURNS float8 LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
		DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = public, pg_catalog', current_database()); END $$`)
	s.Answer(CallsTo(simulator.Details), notFound)
	Contains(t, s.Run(ledger.Paused, Sync(IDs(1, 12)...)).Message, "healthy hotels", "bad block")
	s.InStep()
}
