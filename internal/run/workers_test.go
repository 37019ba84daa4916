package run_test

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestWorkersComeAndGoAndOutliveTheSync(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 100, ChurnPercent: 50, DropPerNight: 5}, func(t *testing.T, s *Site) {
		s.NextNight()
		s.Config.Fetchers, s.Config.BatchSize, s.Config.Partitions = 2, 5, 20
		release := s.HoldAfter(30)
		starter, killed := s.Fragile().Start(Sync()), s.Fragile().StartWorker()
		s.AwaitBusyWorkers(2)
		s.AwaitCalls(30)
		leaving := s.StartWorker()
		killed.Kill()
		releaseAgain := s.HoldAfter(60)
		release()
		s.AwaitCalls(90)
		starter.Kill()
		s.StartWorker()
		Equal(t, "the error of a worker that is stopped", leaving.Stop(), nil)
		releaseAgain()

		ended := s.AwaitEnd(2)
		Equal(t, "status", ended.Status, ledger.Succeeded)
		Equal(t, "counts", ended.Counts(), Counts{Listed: 95, Written: 50, Unchanged: 45, Removed: 5})
		Equal(t, "partitions", ended.Partitions, report.PartitionCounts{Done: 20})
		s.InStep()
	})
}

func TestAWorkerThatIsHeardAgainAfterTheNextNightWritesNothing(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 20}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		s.Sim.Edit(Rework("stale"), IDs(1, 20)...)
		// The worker is cut off inside a transaction that has changed rows and so holds their locks.
		release := s.HoldAfter(0)
		frozen := s.Fragile().With(func(c *run.Config) { c.BatchSize = 5 }).Start(Sync())
		s.AwaitCalls(1)
		unlock := s.Begin(`LOCK public_sync.change_log, public_sync.staged IN SHARE MODE`)
		release()
		s.AwaitBlockedWrite()
		thaw := frozen.Network.Freeze()
		unlock()

		night := Counts{Listed: 20, Written: 20}
		Equal(t, "the night it froze", s.Run(ledger.Succeeded, Sync()).Counts(), night)
		s.Sim.Edit(Rework("fresh"), IDs(1, 20)...)
		Equal(t, "the next night", s.Run(ledger.Succeeded, Sync()).Counts(), night)
		before := s.Versions()
		thaw()
		Equal(t, "what it reports", frozen.Ends(ledger.Succeeded).Counts(), night)
		Equal(t, "rows", s.Versions(), before)
		s.InStep()
	})
}

func TestAnIdleWorkerTakesNoShareAndASlowOneIsNotTakenForDead(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 1})
	s.Config.Timing.Lease, s.Config.Rate = 4*time.Second, 0.2 // the wait between calls is longer than the lease
	worker, starter := s.StartWorker(), s.Start(Sync(simulator.ID(1)))
	s.AwaitRow(`SELECT FROM public_sync.workers HAVING array_agg(share ORDER BY share) = '{0, 0.2}'`)
	Equal(t, "counts", starter.Ends(ledger.Succeeded).Counts(), Counts{Listed: 1, Written: 1})
	Equal(t, "calls", s.Sim.Stats().HotelCalls, 2)
	if strings.Contains(worker.Log.String()+starter.Log.String(), "taking over") {
		t.Error("a worker was taken for dead")
	}
}

func TestAWorkerWithOtherSettingsRefusesToJoin(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 5})
	release := s.HoldAfter(0)
	starter := s.Start(Sync())
	s.AwaitCalls(1)
	for setting, other := range map[string]*Site{
		"HOTELSYNC_WRITE_MODE": s.With(func(c *run.Config) { c.Mode = store.Atomic }),
		"HOTELSYNC_SUPPLIER":   s.With(func(c *run.Config) { c.Profile = s.EditedProfile("phone: phone", "phone: email") }),
	} {
		other.StartWorker().Fails("run 1", setting)
		other.Start(Sync()).Fails("run 1", setting)
	}
	release()
	starter.Ends(ledger.Succeeded)
	s.InStep()
}

func TestAWorkerSitsOutALesserRunWithStraySettings(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 5})
	worker := s.With(func(c *run.Config) { c.Mode = store.Atomic }).StartWorker()
	release := s.HoldAfter(0)
	p := s.Start(Sync(simulator.ID(1)))
	worker.AwaitLog("cannot join run 1")
	release()
	p.Ends(ledger.Succeeded)
	Equal(t, "the worker's error", worker.Stop(), nil)
}

func TestAWorkerWarnsOfAnotherSupplierAddress(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 5})
	other := httptest.NewServer(s.Sim)
	t.Cleanup(other.Close)
	s.HoldAfter(0)
	s.Start(Sync())
	s.AwaitCalls(1)
	s.With(func(c *run.Config) { c.Supplier.BaseURL = other.URL }).StartWorker().AwaitLog("check HOTELSYNC_UPSTREAM_URL")
}
