package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"hotelsync/internal/simulator"
)

func TestKilledAtRandomMomentsTheRunEndsAsAnUnbrokenOne(t *testing.T) {
	const hotels = 1500
	inEveryMode(t, simulator.Options{Hotels: hotels, ChurnPercent: 60, DropPerNight: 20}, func(t *testing.T, s *site, mode string) {
		s.nextNight()
		s.sim.Mark(simulator.Broken, s.sim.Changed()[:3]...)
		s = s.with("RATE=500", "BATCH_SIZE=50")
		random := rand.New(rand.NewPCG(1, uint64(len(mode))))
		for range 3 {
			p := s.start("sync")
			s.awaitCalls(s.sim.Stats().HotelCalls + 1 + random.IntN(600))
			time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
			p.kill()
		}
		ended := s.run(3, "sync")
		equal(t, "run", ended.RunID, 2)
		equal(t, "counts", ended.counts, counts{Listed: hotels - 20, Written: 897, Unchanged: 580, Failed: 3, Removed: 20})
		equal(t, "changed hotels", s.changedHotels("changed"), s.sim.Changed()[3:])
		equal(t, "removed hotels", s.changedHotels("removed"), s.sim.Dropped())
		s.inStep(s.sim.Broken()...)
	})
}

func TestKilledWhileListingTheRunListsAgain(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1100})
	s.answer(func(call simulator.Call) bool { return call.Cursor != "" },
		func(_ http.ResponseWriter, r *http.Request, _ simulator.Call) { <-r.Context().Done() })
	p := s.start("sync")
	s.await("the second page", func() bool { return s.sim.Stats().ListingCalls == 2 })
	p.kill()
	s.sim.Intercept(nil)
	ended := s.run(0, "sync")
	equal(t, "run", ended.RunID, 1)
	equal(t, "counts", ended.counts, counts{Listed: 1100, Written: 1100})
}

func TestACrashRefetchesOnlyWhatWasInFlight(t *testing.T) {
	const hotels = 6000
	s := newSite(t, simulator.Options{Hotels: hotels})
	s.start("migrate").exits(0)
	// With a table locked nothing settles, so as much is in flight as can ever be.
	unlock := s.begin(`LOCK hotel_ratings`)
	p := s.start("sync")
	s.awaitCalls(2 * 2000)
	p.awaitLog("waiting for the database")
	p.kill()
	unlock()
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: hotels, Written: hotels})
	if again := s.sim.Stats().HotelCalls/2 - hotels; again > 4000 {
		t.Errorf("%d hotels were fetched again", again)
	}
	s.inStep()
}

func TestASignalSavesWhatWasFetched(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1000})
	s = s.with("FETCHERS=4", "BATCH_SIZE=1000")
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		calls := s.sim.Stats().HotelCalls
		s.holdAfter(400)
		p := s.start("sync")
		s.awaitCalls(calls + 404)
		p.signal(signal)
		equal(t, "status", p.report(1).Status, "running")
		contains(t, p.stderr.String(), "progress is saved")
	}
	s.sim.Intercept(nil)
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 1000, Written: 1000})
	if again := s.sim.Stats().HotelCalls - 2000; again > 2*4*2 {
		t.Errorf("%d calls were repeated, more than those of the hotels being fetched", again)
	}
	s.inStep()
}

func TestASignalEndsAProcessThatCannotWrite(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 100})
	s.start("migrate").exits(0)
	unlock := s.begin(`LOCK hotel_ratings`)
	first := s.start("sync")
	s.awaitCalls(200)
	first.signal(syscall.SIGTERM)
	equal(t, "status", first.report(1).Status, "running")

	second := s.start("sync")
	s.awaitCalls(400)
	second.signal(syscall.SIGTERM)
	second.awaitLog("a second signal exits at once")
	second.signal(syscall.SIGTERM)
	equal(t, "summary after a second signal", second.exits(1).stdout.String(), "")
	unlock()
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 100, Written: 100})
}

func TestAStaleRunIsClosedAndItsUnreachedHotelsGoFirst(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1000})
	s = s.with("FETCHERS=1")
	s.holdAfter(1200)
	p := s.start("sync")
	s.awaitCalls(1201)
	p.signal(syscall.SIGTERM)
	p.exits(1)
	reached := column[string](s, `SELECT hotel_id FROM hotels`)
	s.exec(`UPDATE public_sync.runs SET started_at = now() - interval '21 hours'`)

	var mu sync.Mutex
	var order []string
	s.sim.Intercept(func(_ http.ResponseWriter, _ *http.Request, call simulator.Call) bool {
		mu.Lock()
		defer mu.Unlock()
		if call.Endpoint == simulator.Details {
			order = append(order, call.HotelID)
		}
		return false
	})
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 1000, Written: 400, Unchanged: 600})
	mu.Lock()
	defer mu.Unlock()
	if early := order[:400]; slices.ContainsFunc(early, func(id string) bool { return slices.Contains(reached, id) }) {
		t.Errorf("hotels that were reached came first: %v", early)
	}
	old := s.runs()[1]
	equal(t, "the old run", old.Status, "cancelled")
	contains(t, old.Message, "HOTELSYNC_MAX_RUN_AGE")
}

func TestAfterAnInterruptedSinceRunTheNextCoversBothWindows(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 200, ChurnPercent: 50}).with("FETCHERS=1")
	s.nextNight()
	s.holdAfter(100)
	p := s.start("sync", "--since", "24h")
	s.awaitCalls(101)
	p.signal(syscall.SIGTERM)
	p.exits(1)
	s.sim.Intercept(nil)
	s.sim.Edit(rework("new"), s.sim.Changed()[0])

	equal(t, "counts", s.run(0, "sync", "--since", "24h").counts, counts{Listed: 100, Written: 51, Unchanged: 49})
	equal(t, "the old run", s.runs()[1].Status, "cancelled")
	equal(t, "times", s.number(`SELECT count(DISTINCT since) FROM public_sync.runs`), 1)
	s.inStep()
}

func TestNightsThatAreCutShortDoNotMultiplyHashPartitions(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 500}).with("PARTITION_BY=hash")
	s.holdAfter(0)
	for night := 1; night <= 3; night++ {
		p := s.with(fmt.Sprint("PARTITIONS=", 6+night)).start("sync")
		s.awaitRow(`SELECT FROM public_sync.tasks WHERE run_id = $1 AND number > 0`, night)
		cancelled := s.run(0, "cancel").Partitions
		equal(t, "partitions", cancelled.Pending, 6+night)
		p.exits(1)
	}
}
