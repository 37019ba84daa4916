package e2e

import (
	"testing"

	"hotelsync/internal/simulator"
)

func TestASecondSyncJoinsAndOtherRunsAreRefused(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 600})
	release := s.holdAfter(100)
	// They also migrate at once.
	first, second := s.start("sync"), s.start("sync")
	s.awaitRow(`SELECT FROM public_sync.workers HAVING count(*) = 2`)
	for _, args := range [][]string{{"replay"}, {"verify"}, {"sync", "H0000001"}, {"remove", "H0000001"}} {
		contains(t, s.refusal(1, args...), "run 1 (sync) is in the way", "hotelsync cancel")
	}
	release()
	for _, p := range []*process{first, second} {
		ended := p.report(0)
		equal(t, "run", ended.RunID, 1)
		equal(t, "counts", ended.counts, counts{Listed: 600, Written: 600})
	}
	equal(t, "calls", s.sim.Stats(), simulator.Stats{ListingCalls: 1, HotelCalls: 1200})
}

func TestAFullSyncCancelsWhatIsInItsWay(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 50})
	for _, args := range [][]string{{"replay"}, {"verify"}, {"sync", "H0000001"}} {
		s.sim.Mark(simulator.Broken, "H0000001")
		s.run(3, "sync")
		s.sim.Mark(simulator.Unmarked, "H0000001")
		s.sim.ResetStats()
		s.holdAfter(0)
		lesser := s.start(args...)
		s.awaitCalls(1)
		s.sim.Intercept(nil)
		s.run(0, "sync")
		stopped := lesser.report(1)
		equal(t, args[0], stopped.Status, "cancelled")
		contains(t, stopped.Message, "full sync")
	}
	s.inStep()
}

func TestCancelEndsTheRunInEveryProcess(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 300}, func(t *testing.T, s *site, mode string) {
		before := s.contents(nine)
		s.sim.Edit(rework("new"), ids(1, 300)...)
		s.holdAfter(400)
		p := s.start("sync")
		s.awaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 AND settled > 0`)
		equal(t, "status", s.run(0, "cancel").Status, "cancelled")
		stopped := p.report(1)
		equal(t, "status", stopped.Status, "cancelled")
		equal(t, "the tables are as they were", s.contents(nine) == before, mode == "swap")
		equal(t, "no change is reported", len(s.changes()) == 0 && stopped.Written == 0, mode == "swap")
		s.noShadow()
		contains(t, s.startPlain("cancel").exits(0).stdout.String(), "No run is unfinished")

		s.sim.Intercept(nil)
		equal(t, "the next run", s.run(0, "sync").RunID, 3)
		s.inStep()
	})
}

func TestARunThatNobodyWorksOnBlocksNoOther(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 100})
	s.holdAfter(50)
	p := s.start("sync")
	s.awaitCalls(51)
	p.kill()
	s.sim.Intercept(nil)
	equal(t, "the other run", s.run(0, "sync", "H0000100").RunID, 2)
	equal(t, "the resumed run", s.run(0, "sync").RunID, 1)
	s.inStep()
}

func TestAPausedRunIsLeftAloneAndNeverUndoesALaterOne(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 200}, func(t *testing.T, s *site, _ string) {
		rewritten, restored, back := simulator.ID(1), simulator.ID(2), simulator.ID(3)
		s = s.with("FETCHERS=1", "BATCH_SIZE=10", "FAILURE_BUDGET=2", "PARTITIONS=2", "RATE=200")
		s.sim.Edit(rework("early"), ids(1, 200)...)
		s.sim.Mark(simulator.Gone, back)
		s.sim.Mark(simulator.Broken, ids(150, 152)...)
		worker := s.startWorker()
		paused := s.run(1, "sync")
		equal(t, "status", paused.Status, "paused")
		contains(t, paused.Message, "HOTELSYNC_FAILURE_BUDGET", "500")

		s.sim.Mark(simulator.Unmarked, append(ids(150, 152), back)...)
		s.sim.Edit(rework("late"), rewritten)
		s.sim.Edit(nil, restored)
		s.run(0, "sync", rewritten, restored, back)
		s.run(0, "replay")
		equal(t, "status beside a worker", s.runs()[2].Status, "paused")
		worker.kill()

		resumed := s.run(3, "sync")
		equal(t, "run", resumed.RunID, 2)
		equal(t, "removed", resumed.Removed, 0)
		equal(t, "the run whose changes are the latest", s.changes()[0].RunID, 2)
		s.inStep()
		equal(t, "open entries", s.failedHotels(), nil)
	})
}

func TestAReplayOrVerifyThatWasOvertakenStartsAfresh(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 30})
	s.sim.Mark(simulator.Broken, simulator.ID(1))
	s.run(3, "sync")
	s.with("API_KEY=another-key").run(1, "replay")
	s.with("API_KEY=another-key").run(1, "verify", simulator.ID(1))
	s.sim.Mark(simulator.Broken, ids(2, 4)...)
	s.run(3, "sync")
	s.sim.Mark(simulator.Unmarked, ids(1, 4)...)
	equal(t, "replayed", s.run(0, "replay").Listed, 4)
	equal(t, "the verify run", s.run(0, "verify", simulator.ID(1)).RunID, 6)
}

func TestHotelsThatACancelLeavesHalfWrittenAreCompensated(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20})
	s.sim.Edit(rework("new"), ids(1, 10)...)
	unlock := s.begin(`LOCK hotel_amenities IN SHARE MODE`)
	p := s.start("sync")
	s.awaitRow(`SELECT FROM hotel_images WHERE caption = 'new' HAVING count(*) = 10`)
	s.run(0, "cancel")
	p.exits(1)
	unlock()
	equal(t, "failed hotels", s.failedHotels(), ids(1, 10))
	s.run(0, "replay")
	s.inStep()
}
