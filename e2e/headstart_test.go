package e2e

import (
	"io"
	"net/http"
	"regexp"
	"syscall"
	"testing"
	"time"

	"hotelsync/internal/simulator"
)

// listSlowly gives the first 300 hotels after a wait, and holds the second page back until it is sent.
func (s *site) listSlowly() (secondPage chan<- string) {
	pages := make(chan string, 1)
	s.answer(callsTo(simulator.Listing), func(w http.ResponseWriter, r *http.Request, call simulator.Call) {
		if call.Cursor == "" {
			time.Sleep(150 * time.Millisecond)
			_, _ = io.WriteString(w, page(append(ids(1, 300), ids(1, 5)...), `"b"`))
			return
		}
		select {
		case body := <-pages:
			pages <- body // for a retry
			_, _ = io.WriteString(w, body)
		case <-r.Context().Done():
		}
	})
	return pages
}

func TestFetchingBeginsWhileTheListingIsRead(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 600, ChurnPercent: 10}, func(t *testing.T, s *site, _ string) {
		s = s.with("RATE=2000")
		s.nextNight()
		secondPage := s.listSlowly()
		first := s.start("sync")
		s.awaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 HAVING sum(settled) = 300`)
		first.signal(syscall.SIGTERM)
		first.exits(1)

		secondPage <- page(ids(200, 600), "null")
		resumed := s.start("sync")
		equal(t, "counts", resumed.report(0).counts, counts{Listed: 600, Written: 60, Unchanged: 540})
		equal(t, "calls", s.sim.Stats().HotelCalls, 1200)
		contains(t, resumed.stderr.String(), `"hotels":600`, "should take about")
		s.inStep()
	})
}

func TestALongListingHasAHeadStartWithNoRateCeilingToo(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 6000}).with("WRITERS=3")
	s.answer(callsTo(simulator.Listing), func(w http.ResponseWriter, r *http.Request, call simulator.Call) {
		if call.Cursor == "" {
			_, _ = io.WriteString(w, page(ids(1, 5000), `"b"`))
			return
		}
		<-r.Context().Done()
	})
	p := s.start("sync")
	s.awaitRow(`SELECT FROM hotels LIMIT 1`)
	p.signal(syscall.SIGTERM)
	p.exits(1)
	// The run's size is not known yet, which is no reason for the smallest batches.
	if log := p.stderr.String(); !regexp.MustCompile(`"batch_size":\d{3}`).MatchString(log) {
		t.Errorf("want batches of 100 hotels or more in:\n%s", log)
	}
}

func TestAListingThatFailsAfterAHeadStartRemovesNothing(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 400}, func(t *testing.T, s *site, mode string) {
		s = s.with("RATE=200", "BATCH_SIZE=5", "RETRIES=0")
		before := s.contents(nine)
		s.sim.Edit(rework("new"), ids(1, 400)...)
		s.sim.Mark(simulator.Gone, simulator.ID(1))
		secondPage := s.listSlowly()
		worker, p := s.startWorker(), s.start("sync")
		s.awaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 AND written > 0`)
		secondPage <- "<html>busy</html>"
		ended := p.report(1)
		equal(t, "status", ended.Status, "failed")
		contains(t, ended.Message, "listing failed")
		worker.awaitLog("left the run")
		equal(t, "hotels", s.number(`SELECT count(*) FROM hotels`), 400)
		equal(t, "the tables are as they were", s.contents(nine) == before, mode == "swap")
		equal(t, "failed calls or writes", s.number(`SELECT count(*) FROM public_sync.compensation WHERE stage <> 'partition'`), 0)
	})
}
