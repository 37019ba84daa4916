package run_test

import (
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

func TestKilledAtRandomMomentsTheRunEndsAsAnUnbrokenOne(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 50, ChurnPercent: 60, DropPerNight: 5}, func(t *testing.T, s *Site) {
		s.NextNight()
		s.Sim.Mark(simulator.Broken, s.Sim.Changed()[:3]...)
		s.Config.Fetchers, s.Config.BatchSize, s.Config.Partitions = 4, 5, 5
		random := rand.New(rand.NewPCG(1, uint64(len(s.Config.Mode))))
		for range 3 {
			calls := 10 + random.IntN(20)
			s.Sim.ResetStats()
			s.HoldAfter(calls)
			p := s.Fragile().Start(Sync())
			s.AwaitCalls(calls)
			time.Sleep(time.Duration(random.IntN(30)) * time.Millisecond) // somewhere in the writes
			p.KillAndExpire()
		}
		s.Sim.Intercept(nil)
		ended := s.Run(ledger.Partial, Sync())
		Equal(t, "run", ended.RunID, 2)
		Equal(t, "counts", ended.Counts(), Counts{Listed: 45, Written: 27, Unchanged: 15, Failed: 3, Removed: 5})
		Equal(t, "changed hotels", s.ChangedHotels("changed"), s.Sim.Changed()[3:])
		Equal(t, "removed hotels", s.ChangedHotels("removed"), s.Sim.Dropped())
		s.InStep(s.Sim.Broken()...)
	})
}

func TestKilledWhileListingTheRunListsAgain(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	s.Answer(CallsTo(simulator.Listing), func(w http.ResponseWriter, r *http.Request, call simulator.Call) {
		if call.Cursor == "" {
			_, _ = io.WriteString(w, Page(IDs(1, 10), `"b"`))
			return
		}
		<-r.Context().Done()
	})
	p := s.Fragile().Start(Sync())
	s.Await("the second page", func() bool { return s.Sim.Stats().ListingCalls >= 2 })
	p.KillAndExpire()
	s.Sim.Intercept(nil)
	ended := s.Run(ledger.Succeeded, Sync())
	Equal(t, "run", ended.RunID, 1)
	Equal(t, "counts", ended.Counts(), Counts{Listed: 20, Written: 20})
}

func TestACrashRefetchesOnlyWhatWasInFlight(t *testing.T) {
	const hotels, window = 100, 20
	s := NewSite(t, simulator.Options{Hotels: hotels})
	s.Config.Timing.Window, s.Config.BatchSize = window, 5
	s.Migrate()
	// With a table locked nothing settles, so only the window can stop the fetchers.
	unlock := s.Begin(`LOCK hotel_ratings`)
	p := s.Fragile().Start(Sync())
	s.AwaitCalls(2 * window)
	// The fetchers have stopped once the process lives through several heartbeats without a call.
	for calls := 0; calls != s.Sim.Stats().HotelCalls; {
		calls = s.Sim.Stats().HotelCalls
		for range 3 {
			s.AwaitRow(`SELECT FROM public_sync.workers WHERE seen_at > $1`, Column[time.Time](s, `SELECT now()`)[0])
		}
	}
	p.KillAndExpire()
	unlock()
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: hotels, Written: hotels})
	if again := s.Sim.Stats().HotelCalls/2 - hotels; again > window {
		t.Errorf("%d hotels were fetched again, want at most %d", again, window)
	}
	s.InStep()
}

func TestAStopEndsAProcessThatCannotWrite(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 10})
	s.Config.Timing.Drain = 100 * time.Millisecond
	s.Migrate()
	unlock := s.Begin(`LOCK hotel_ratings`)
	p := s.Start(Sync())
	s.AwaitCalls(20)
	p.Interrupt()
	Equal(t, "status", s.Report(1).Status, ledger.Running)
	unlock()
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 10, Written: 10})
}

func TestAStaleRunIsClosedAndItsUnreachedHotelsGoFirst(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 50})
	s.Config.Fetchers = 1
	s.HoldAfter(60)
	p := s.Start(Sync())
	s.AwaitCalls(61)
	p.Interrupt()
	reached := Column[string](s, `SELECT hotel_id FROM hotels`)
	s.Exec(`UPDATE public_sync.runs SET started_at = now() - interval '21 hours'`)

	var mu sync.Mutex
	var order []string
	s.Sim.Intercept(func(_ http.ResponseWriter, _ *http.Request, call simulator.Call) bool {
		mu.Lock()
		defer mu.Unlock()
		if call.Endpoint == simulator.Details {
			order = append(order, call.HotelID)
		}
		return false
	})
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 50, Written: 20, Unchanged: 30})
	mu.Lock()
	defer mu.Unlock()
	if early := order[:20]; slices.ContainsFunc(early, func(id string) bool { return slices.Contains(reached, id) }) {
		t.Errorf("hotels that were reached came first: %v", early)
	}
	old := s.Report(1)
	Equal(t, "the old run", old.Status, ledger.Cancelled)
	Contains(t, old.Message, "HOTELSYNC_MAX_RUN_AGE")
}

func TestAfterAnInterruptedSinceRunTheNextCoversBothWindows(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20, ChurnPercent: 50})
	s.Config.Fetchers = 1
	s.Config.ChangeGuard = guard.Off // so that no hotel waits for the end of the run
	s.NextNight()
	s.HoldAfter(10)
	p := s.Start(Since(policy.Targeted, 24*time.Hour))
	s.AwaitCalls(11)
	p.Interrupt()
	s.Sim.Intercept(nil)
	s.Sim.Edit(Rework("new"), s.Sim.Changed()[0])

	Equal(t, "counts", s.Run(ledger.Succeeded, Since(policy.Targeted, 24*time.Hour)).Counts(), Counts{Listed: 10, Written: 6, Unchanged: 4})
	Equal(t, "the old run", s.Report(2).Status, ledger.Cancelled)
	Equal(t, "times", s.Number(`SELECT count(DISTINCT since) FROM public_sync.runs`), 1)
	s.InStep()
}

func TestRulesThatAreDroppedDuringAPauseNoLongerApply(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 20}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		s.Exec(`ALTER TABLE hotels ADD CONSTRAINT house_rule CHECK (name <> 'new'); CREATE UNIQUE INDEX one_new ON hotel_rooms (name) WHERE name = 'new'`)
		s.Sim.Edit(Rework("new"), IDs(1, 20)...)
		s.HoldAfter(8)
		paused := s.With(func(c *run.Config) { c.FailureBudget, c.Fetchers, c.BatchSize = 2, 1, 4 }).Run(ledger.Paused, Sync())
		s.Sim.Intercept(nil)
		s.Exec(`ALTER TABLE hotels DROP CONSTRAINT house_rule; DROP INDEX one_new`)
		Equal(t, "failed", s.Run(ledger.Partial, Sync()).Failed, paused.Failed)
		Equal(t, "the index", s.Number(`SELECT count(*) FROM pg_indexes WHERE indexname = 'one_new'`), 0)
		s.Run(ledger.Succeeded, Replay())
		s.InStep()
	})
}
