package e2e

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"hotelsync/internal/simulator"
)

// breakAfter lets so many calls to the endpoints pass, and gives the rest to reply until mend is called.
func (s *site) breakAfter(calls int, endpoints simulator.Endpoint, reply http.HandlerFunc) (mend func()) {
	var seen atomic.Int64
	s.answer(func(call simulator.Call) bool { return call.Endpoint&endpoints != 0 && seen.Add(1) > int64(calls) },
		func(w http.ResponseWriter, r *http.Request, _ simulator.Call) { reply(w, r) })
	return func() { s.sim.Intercept(nil) }
}

func TestAnOutageIsWaitedOut(t *testing.T) {
	t.Parallel()
	for name, outage := range map[string]struct {
		after     int
		endpoints simulator.Endpoint
		fault     simulator.Fault
	}{
		"503 for everyone":        {300, simulator.AllEndpoints, simulator.ServerError},
		"no connection":           {300, simulator.AllEndpoints, simulator.Disconnect},
		"the second call is down": {0, simulator.Content, simulator.ServerError},
		"down before the listing": {0, simulator.AllEndpoints, simulator.ServerError},
	} {
		t.Run(name, func(t *testing.T) {
			s := loadedSite(t, simulator.Options{Hotels: 400, ChurnPercent: 50})
			s.nextNight()
			mend := s.breakAfter(outage.after, outage.endpoints, func(w http.ResponseWriter, r *http.Request) { s.sim.Fail(w, r, outage.fault) })
			p := s.start("sync")
			p.awaitLog("supplier is down")
			mend()
			equal(t, "counts", p.report(0).counts, counts{Listed: 400, Written: 200, Unchanged: 200})
			equal(t, "entries, open or not", s.number(`SELECT count(*) FROM public_sync.compensation`), 0)
			s.inStep()
		})
	}
}

func TestARunPausesAndResumesWithNoHotelBlamed(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]struct {
		status           int
		retryAfter, says string
	}{
		"an outage past the patience": {http.StatusBadGateway, "", "down for longer than the patience"},
		"a wait past the patience":    {http.StatusTooManyRequests, "86400", "quota is used up"},
		"a refused key":               {http.StatusUnauthorized, "", "HOTELSYNC_API_KEY"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, simulator.Options{Hotels: 400})
			mend := s.breakAfter(300, simulator.AllEndpoints, func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Retry-After", trouble.retryAfter)
				http.Error(w, fmt.Sprintf(`{"error":"not for %s"}`, r.Header.Get("X-Api-Key")), trouble.status)
			})
			paused := s.with("PATIENCE=3s").run(1, "sync")
			equal(t, "status", paused.Status, "paused")
			contains(t, paused.Message, trouble.says)
			equal(t, "entries", s.number(`SELECT count(*) FROM public_sync.compensation`), 0)

			mend()
			resumed := s.run(0, "sync")
			equal(t, "run", resumed.RunID, 1)
			equal(t, "counts", resumed.counts, counts{Listed: 400, Written: 400})
			s.inStep()
		})
	}
}

func TestARateSetTooHighCostsNoHotel(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 400, Quota: 200})
	equal(t, "counts", s.with("RATE=1000", "RETRIES=0").run(0, "sync").counts, counts{Listed: 400, Written: 400})
	s.inStep()
}

func TestAHotelThatAloneIsThrottledForEverIsCompensated(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 50})
	s.answer(func(call simulator.Call) bool { return call.HotelID == "H0000020" }, func(w http.ResponseWriter, _ *http.Request, _ simulator.Call) {
		w.Header().Set("Retry-After", "0.1")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 50, Written: 49, Failed: 1})
	contains(t, s.failures()[0].Error, "429")
}
