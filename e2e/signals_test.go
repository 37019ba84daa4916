package e2e

import (
	"syscall"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

func TestAKilledSyncIsResumedByTheSameCommand(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 60}).with("FETCHERS=2", "BATCH_SIZE=5", "PARTITIONS=3")
	s.HoldAfter(50)
	p := s.spawn("sync")
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE settled > 0`)
	p.kill()
	s.Sim.Intercept(nil)
	resumed := s.spawn("sync")
	ended := resumed.report(0)
	Equal(t, "run", ended.RunID, 1)
	Equal(t, "counts", ended.Counts, Counts{Listed: 60, Written: 60})
	Contains(t, resumed.stderr.String(), "carrying on with an unfinished run")
	s.InStep()
}

func TestASignalSavesWhatWasFetched(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 100}).with("FETCHERS=4", "BATCH_SIZE=100")
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		calls := s.Sim.Stats().HotelCalls
		s.HoldAfter(60)
		p := s.spawn("sync")
		s.AwaitCalls(calls + 64)
		p.signal(signal)
		Equal(t, "status", p.report(1).Status, "running")
		Contains(t, p.stderr.String(), "progress is saved")
	}
	s.Sim.Intercept(nil)
	Equal(t, "counts", s.command(0, "sync").Counts, Counts{Listed: 100, Written: 100})
	if again := s.Sim.Stats().HotelCalls - 200; again > 2*4*2 {
		t.Errorf("%d calls were repeated, more than those of the hotels being fetched", again)
	}
	s.InStep()
}

func TestASecondSignalEndsAProcessThatCannotWrite(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 10})
	s.spawn("migrate").exits(0)
	s.Begin(`LOCK hotel_ratings`)
	p := s.spawn("sync")
	s.AwaitCalls(20)
	p.signal(syscall.SIGTERM)
	p.awaitLog("a second signal exits at once")
	time.Sleep(250 * time.Millisecond) // any sooner, and it is the same stop
	p.signal(syscall.SIGTERM)
	Equal(t, "summary after a second signal", p.exits(1).stdout.String(), "")
}

func TestAFrozenWorkerWakesAfterTheNextNightAndWritesNothing(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 30}).with("CHANGE_GUARD=off")
	s.Sim.Edit(Rework("stale"), IDs(1, 30)...)
	// The worker freezes inside a transaction that has changed rows and so holds their locks.
	release := s.HoldAfter(0)
	frozen := s.with("BATCH_SIZE=5").spawn("sync")
	s.AwaitCalls(1)
	unlock := s.Begin(`LOCK public_sync.change_log IN SHARE MODE`)
	release()
	s.AwaitBlockedWrite()
	frozen.signal(syscall.SIGSTOP)
	unlock()

	night := Counts{Listed: 30, Written: 30}
	Equal(t, "the night it froze", s.command(0, "sync").Counts, night)
	s.Sim.Edit(Rework("fresh"), IDs(1, 30)...)
	Equal(t, "the next night", s.command(0, "sync").Counts, night)
	before := s.Versions()
	frozen.signal(syscall.SIGCONT)
	Equal(t, "what it reports", frozen.report(0).Counts, night)
	Equal(t, "rows", s.Versions(), before)
	s.InStep()
}
