package e2e

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"

	"hotelsync/internal/simulator"
)

func (s *site) startWorker() *process {
	p := s.start("worker")
	p.awaitLog("worker ready")
	return p
}

func (s *site) awaitEnd(runID int) report {
	s.t.Helper()
	s.awaitRow(`SELECT FROM public_sync.runs WHERE id = $1 AND status <> 'running'`, runID)
	return s.run(0, "status", fmt.Sprint(runID))
}

func TestWorkersComeAndGoAndOutliveTheSync(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 2000, ChurnPercent: 50, DropPerNight: 15}, func(t *testing.T, s *site, _ string) {
		s.nextNight()
		s = s.with("RATE=400", "PARTITIONS=20", "BATCH_SIZE=50")
		starter, killed := s.start("sync"), s.startWorker()
		s.awaitBusyWorkers(2)
		s.awaitCalls(500)
		leaving := s.startWorker()
		killed.kill()
		s.awaitCalls(1200)
		starter.kill()
		s.startWorker()
		leaving.signal(syscall.SIGTERM)
		leaving.exits(0)

		ended := s.awaitEnd(2)
		equal(t, "status", ended.Status, "succeeded")
		equal(t, "counts", ended.counts, counts{Listed: 1985, Written: 1000, Unchanged: 985, Removed: 15})
		equal(t, "partitions", ended.Partitions, partitions{Done: 20})
		s.inStep()
	})
}

func TestAFrozenWorkerWakesAfterTheNextNightAndWritesNothing(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 600}, func(t *testing.T, s *site, _ string) {
		s.sim.Edit(rework("stale"), ids(1, 600)...)
		// The worker freezes inside a transaction that has changed rows and so holds their locks.
		release := s.holdAfter(0)
		frozen := s.with("BATCH_SIZE=50").start("sync")
		s.awaitCalls(1)
		unlock := s.begin(`LOCK public_sync.change_log, public_sync.staged IN SHARE MODE`)
		release()
		s.awaitRow(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation' AND backend_xid IS NOT NULL`)
		frozen.signal(syscall.SIGSTOP)
		unlock()

		equal(t, "the night it froze", s.run(0, "sync").counts, counts{Listed: 600, Written: 600})
		s.sim.Edit(rework("fresh"), ids(1, 600)...)
		equal(t, "the next night", s.run(0, "sync").counts, counts{Listed: 600, Written: 600})
		before := s.versions()
		frozen.signal(syscall.SIGCONT)
		equal(t, "what it reports", frozen.report(0).counts, counts{Listed: 600, Written: 600})
		equal(t, "rows", s.versions(), before)
		s.inStep()
	})
}

func TestThreeProcessesShareOneQuota(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1500, Quota: 200})
	s = s.with("RATE=200", "PARTITIONS=15")
	s.startWorker()
	starter := s.start("sync")
	s.awaitCalls(400)
	late := s.startWorker()
	s.awaitBusyWorkers(3)
	s.awaitRow(`SELECT FROM public_sync.workers WHERE share BETWEEN 66 AND 67 HAVING count(*) = 3`)
	equal(t, "workers in status", len(s.runs()[0].Workers), 3)
	contains(t, s.startPlain("status").exits(0).stdout.String(), "pending", "running", "req/s", "left", "of 200")
	late.signal(syscall.SIGTERM)

	ended := starter.report(0)
	equal(t, "bottleneck", ended.Bottleneck, "quota")
	if stats := s.sim.Stats(); stats.Refused*100 >= stats.HotelCalls {
		t.Errorf("%d of %d calls were refused", stats.Refused, stats.HotelCalls)
	}
	s.inStep()
}

func TestAnIdleWorkerTakesNoShareAndASlowOneIsNotTakenForDead(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1})
	s = s.with("RATE=0.08") // a call every 12.5 seconds, which is longer than a lease
	worker, starter := s.startWorker(), s.start("sync", simulator.ID(1))
	s.awaitRow(`SELECT FROM public_sync.workers HAVING array_agg(share ORDER BY share) = '{0, 0.08}'`)
	equal(t, "counts", starter.report(0).counts, counts{Listed: 1, Written: 1})
	equal(t, "calls", s.sim.Stats().HotelCalls, 2)
	if log := worker.stderr.String() + starter.stderr.String(); strings.Contains(log, "taking over") {
		t.Error("a worker was taken for dead")
	}
}

func TestAWorkerWithOtherSettingsRefusesToJoin(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	release := s.holdAfter(0)
	starter := s.start("sync")
	s.awaitCalls(1)
	edited := s.withEditedProfile("phone: phone", "phone: email")
	for _, command := range []string{"worker", "sync"} {
		contains(t, s.with("WRITE_MODE=atomic").refusal(1, command), "run 1", "HOTELSYNC_WRITE_MODE")
		contains(t, edited.refusal(1, command), "run 1", "HOTELSYNC_SUPPLIER")
	}
	release()
	starter.exits(0)
	s.inStep()
}

func TestAWorkerSitsOutALesserRunWithStraySettings(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20})
	worker := s.with("WRITE_MODE=atomic").startWorker()
	release := s.holdAfter(0)
	p := s.start("sync", simulator.ID(1))
	worker.awaitLog("cannot join run 2")
	release()
	p.exits(0)
	worker.signal(syscall.SIGTERM)
	worker.exits(0)
}

func TestAWorkerWarnsOfAnotherSupplierAddress(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	proxy := httptest.NewServer(s.sim)
	t.Cleanup(proxy.Close)
	s.holdAfter(0)
	s.start("sync")
	s.awaitCalls(1)
	s.with("UPSTREAM_URL=" + proxy.URL).startWorker().awaitLog("check HOTELSYNC_UPSTREAM_URL")
}
