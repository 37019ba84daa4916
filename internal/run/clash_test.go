package run_test

import (
	"errors"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestASecondSyncJoinsAndOtherRunsAreRefused(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 40})
	s.Config.Partitions = 4
	release := s.HoldAfter(10)
	// They also migrate at once.
	first, second := s.Start(Sync()), s.Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.workers HAVING count(*) = 2`)
	for _, request := range []run.Request{Replay(), Verify(), Sync("H0000001"), Remove("H0000001")} {
		s.Start(request).Fails("run 1 (sync) is in the way", "hotelsync cancel")
	}
	release()
	for _, p := range []*Process{first, second} {
		ended := p.Ends(ledger.Succeeded)
		Equal(t, "run", ended.RunID, 1)
		Equal(t, "counts", ended.Counts(), Counts{Listed: 40, Written: 40})
	}
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{ListingCalls: 1, HotelCalls: 80})
}

func TestAFullSyncCancelsWhatIsInItsWay(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 5})
	s.Sim.Mark(simulator.Broken, "H0000001")
	s.Run(ledger.Partial, Sync())
	s.Sim.Mark(simulator.Unmarked, "H0000001")
	for _, request := range []run.Request{Replay(), Verify(), Sync("H0000001")} {
		s.Sim.ResetStats()
		s.HoldAfter(0)
		lesser := s.Start(request)
		s.AwaitCalls(1)
		s.Sim.Intercept(nil)
		s.Run(ledger.Succeeded, Sync())
		Contains(t, lesser.Ends(ledger.Cancelled).Message, "full sync")
	}
	s.InStep()
}

func TestCancelEndsTheRunInEveryProcess(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 20}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		s.Config.Fetchers, s.Config.BatchSize = 1, 5
		swaps, before := s.Config.Mode == store.Swap, s.Contents(Nine)
		s.Sim.Edit(Rework("new"), IDs(1, 20)...)
		s.HoldAfter(20)
		p := s.Start(Sync())
		s.AwaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 AND settled > 0`)
		Equal(t, "status", s.Cancel().Status, ledger.Cancelled)
		stopped := p.Ends(ledger.Cancelled)
		Equal(t, "the tables are as they were", s.Contents(Nine) == before, swaps)
		Equal(t, "no change is reported", len(s.Changes()) == 0 && stopped.Written == 0, swaps)
		s.NoShadow()
		if _, err := s.Operator().Cancel(t.Context(), 0); !errors.Is(err, ledger.ErrNoRun) {
			t.Errorf("a second cancel gave %v, want ErrNoRun", err)
		}

		s.Sim.Intercept(nil)
		Equal(t, "the next run", s.Run(ledger.Succeeded, Sync()).RunID, 3)
		s.InStep()
	})
}

func TestARunThatNobodyWorksOnBlocksNoOther(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 10})
	s.HoldAfter(5)
	p := s.Fragile().Start(Sync())
	s.AwaitCalls(6)
	p.Kill()
	s.Sim.Intercept(nil)
	Equal(t, "the other run", s.Run(ledger.Succeeded, Sync("H0000010")).RunID, 2)
	Equal(t, "the resumed run", s.Run(ledger.Succeeded, Sync()).RunID, 1)
	s.InStep()
}

func TestAPausedRunIsLeftAloneAndNeverUndoesALaterOne(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 30}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		rewritten, restored, back, broken := simulator.ID(1), simulator.ID(2), simulator.ID(3), IDs(20, 22)
		s.Config.Fetchers, s.Config.BatchSize, s.Config.FailureBudget, s.Config.Partitions = 1, 1, 2, 1
		s.Sim.Edit(Rework("early"), IDs(1, 30)...)
		s.Sim.Mark(simulator.Gone, back)
		s.Sim.Mark(simulator.Broken, broken...)
		Contains(t, s.Run(ledger.Paused, Sync()).Message, "HOTELSYNC_FAILURE_BUDGET", "500")

		worker := s.StartWorker()
		s.Sim.Mark(simulator.Unmarked, append(broken, back)...)
		s.Sim.Edit(Rework("late"), rewritten)
		s.Sim.Edit(nil, restored)
		s.Run(ledger.Succeeded, Sync(rewritten, restored, back))
		s.Run(ledger.Succeeded, Replay())
		Equal(t, "status beside a worker", s.Report(2).Status, ledger.Paused)
		Equal(t, "the worker's error", worker.Stop(), nil)

		resumed := s.Run(ledger.Partial, Sync())
		Equal(t, "run", resumed.RunID, 2)
		Equal(t, "removed", resumed.Removed, 0)
		Equal(t, "the run whose changes are the latest", s.Changes()[0].RunID, 2)
		s.InStep()
		Equal(t, "open entries", s.FailedHotels(), nil)
	})
}

func TestHotelsThatACancelLeavesHalfWrittenAreCompensated(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 10})
	s.Sim.Edit(Rework("new"), IDs(1, 5)...)
	unlock := s.Begin(`LOCK hotel_amenities IN SHARE MODE`)
	p := s.Start(Sync())
	s.AwaitRow(`SELECT FROM hotel_images WHERE caption = 'new' HAVING count(*) = 5`)
	s.Cancel()
	p.Ends(ledger.Cancelled)
	unlock()
	Equal(t, "failed hotels", s.FailedHotels(), IDs(1, 5))
	s.Run(ledger.Succeeded, Replay())
	s.InStep()
}

func TestAnotherSupplierIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 5})
	before := s.Versions()
	s.Config.Profile = s.EditedProfile("name: reference", "name: rival")
	s.Start(Sync()).Fails("reference", "rival", "HOTELSYNC_SCHEMA")
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{})
	Equal(t, "rows", s.Versions(), before)
	Equal(t, "runs", s.Number(`SELECT count(*) FROM public_sync.runs`), 1)
}

func TestSchemasInOneDatabaseSyncSideBySide(t *testing.T) {
	s := BareSite(t, simulator.Options{Hotels: 10})
	s.Config.Fetchers = 1
	release := s.HoldAfter(0)
	east := s.With(func(c *run.Config) { c.Schema = "east" }).Start(Sync())
	user := s.With(func(c *run.Config) { c.Schema = "user" }).Start(Sync())
	s.AwaitCalls(2)
	release()
	Equal(t, "east", east.Ends(ledger.Succeeded).Written, 10)
	Equal(t, "user", user.Ends(ledger.Succeeded).Written, 10)
	Equal(t, "hotels", s.Number(`SELECT count(*) FROM east.hotels JOIN "user".hotels USING (hotel_id)`), 10)
}
