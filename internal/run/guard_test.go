package run_test

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

func notFound(w http.ResponseWriter, r *http.Request, _ simulator.Call) { http.NotFound(w, r) }

func TestTheRemovalGuardHoldsUntilItIsLifted(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 40}, func(t *testing.T, s *Site) {
		s.Config.MaxRemovePercent = 30
		before := s.Contents(Nine)
		s.Sim.Mark(simulator.Gone, IDs(1, 13)...)
		Contains(t, s.Run(ledger.Failed, Sync()).Message, "13 of 40", "--allow-removals")
		Equal(t, "rows", s.Contents(Nine), before)
		s.NoShadow()

		s.Sim.Mark(simulator.Unmarked, simulator.ID(13))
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
	Contains(t, s.Run(ledger.Failed, Sync()).Message, "40 of 40", "--allow-removals")
	// These are too small a share of the catalogue for the percentage to catch them.
	for _, request := range []run.Request{Since(policy.Targeted, 24*time.Hour), {Kind: policy.Verify, Repair: true, Sample: 12}, Replay()} {
		Contains(t, s.Run(ledger.Failed, request).Message, "12 hotels are gone and gives no other", "--allow-removals")
	}
	Equal(t, "rows", s.Versions(), before)
	Equal(t, "failed hotels", s.FailedHotels(), IDs(1, 12))

	s.Sim.Intercept(nil)
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	Equal(t, "removed while others answer", s.Run(ledger.Succeeded, Replay()).Removed, 12)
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
	Contains(t, s.Run(ledger.Failed, Sync()).Message, "12 of 12")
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
	Contains(t, s.AwaitEnd(2).Message, "12 of 30", "(1%)")
}

func TestRepairIsUnderTheRemovalGuard(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 24})
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	before := s.Versions()
	Equal(t, "found", *s.Run(ledger.Partial, Verify()).Verify, report.Verification{Extra: 12})
	Contains(t, s.Run(ledger.Failed, Repair()).Message, "--allow-removals")
	Equal(t, "rows", s.Versions(), before)
	s.Run(ledger.Succeeded, AllowingRemovals(Repair()))
	s.InStep()
}

// The emptying guard lets 100 hotels pass, so its tests need more than that.
const pastTheEmptyingGuard = 130

func TestTheEmptyingGuardPausesTheRun(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: pastTheEmptyingGuard}, func(t *testing.T, s *Site) {
		const withImages = `SELECT count(DISTINCT hotel_id) FROM hotel_images`
		before := s.Number(withImages)
		s.ReplaceInReplies(`"images":`, `"pictures":`)
		for range 2 {
			paused := s.Run(ledger.Paused, Sync())
			Equal(t, "run", paused.RunID, 2)
			Contains(t, paused.Message, "emptying guard", "hotel_images", "--allow-removals")
			if lost := before - s.Number(withImages); lost > 100 {
				t.Errorf("%d hotels lost their images", lost)
			}
		}
		s.Sim.Intercept(nil)
		s.Sim.Edit(func(h *simulator.Hotel) { h.Images = nil }, IDs(1, pastTheEmptyingGuard)...)
		Equal(t, "run", s.Run(ledger.Succeeded, AllowingRemovals(Sync())).RunID, 2)
		s.InStep()
	})
}

func TestAfterTheEmptyingGuardAMendedSupplierGivesEveryListBack(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: pastTheEmptyingGuard}, func(t *testing.T, s *Site) {
		s.Config.BatchSize, s.Config.Writers = 25, 1
		s.ReplaceInReplies(`"images":`, `"pictures":`)
		s.Run(ledger.Paused, Sync())
		s.Sim.Intercept(nil)
		s.Sim.Edit(func(h *simulator.Hotel) { h.Images = nil }, IDs(pastTheEmptyingGuard-10, pastTheEmptyingGuard)...)
		resumed := s.Run(ledger.Succeeded, Sync())
		Equal(t, "run", resumed.RunID, 2)
		Equal(t, "hotels counted", resumed.Written+resumed.Unchanged, pastTheEmptyingGuard)
		s.InStep()
	})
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
	s.Config.FailureBudget = 5
	s.Sim.Edit(Rework("new"), IDs(1, 15)...)
	s.Sim.Mark(simulator.Broken, simulator.ID(1))
	s.Exec(`ALTER TABLE hotel_rooms ADD CONSTRAINT house_rule CHECK (name <> 'new')`)
	Contains(t, s.Run(ledger.Paused, Sync()).Message, "HOTELSYNC_FAILURE_BUDGET", "house_rule")
}

func TestWithoutItsHealthyHotelsTheRemovalGuardRemovesNothing(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	s.Config.MaxRemovePercent = 50
	// Only the query for healthy hotels calls random().
	s.Exec(`CREATE FUNCTION random() RETURNS float8 LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
		DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = public, pg_catalog', current_database()); END $$`)
	s.Answer(CallsTo(simulator.Details), notFound)
	Contains(t, s.Run(ledger.Paused, Sync(IDs(1, 12)...)).Message, "healthy hotels", "bad block")
	s.InStep()
}
