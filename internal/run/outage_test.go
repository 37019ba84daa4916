package run_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

// breakAfter lets so many calls to the endpoints pass, and gives the rest to reply until mend is called.
func breakAfter(s *Site, calls int, endpoints simulator.Endpoint, reply http.HandlerFunc) (mend func()) {
	var seen atomic.Int64
	s.Answer(func(call simulator.Call) bool { return call.Endpoint&endpoints != 0 && seen.Add(1) > int64(calls) },
		func(w http.ResponseWriter, r *http.Request, _ simulator.Call) { reply(w, r) })
	return func() { s.Sim.Intercept(nil) }
}

func TestAnOutageIsWaitedOut(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40, ChurnPercent: 50})
	for name, outage := range map[string]struct {
		after     int
		endpoints simulator.Endpoint
		fault     simulator.Fault
	}{
		"503 for everyone":        {30, simulator.AllEndpoints, simulator.ServerError},
		"no connection":           {30, simulator.AllEndpoints, simulator.Disconnect},
		"the second call is down": {0, simulator.Content, simulator.ServerError},
		"down before the listing": {0, simulator.AllEndpoints, simulator.ServerError},
	} {
		t.Log(name)
		s.NextNight()
		mend := breakAfter(s, outage.after, outage.endpoints, func(w http.ResponseWriter, r *http.Request) { s.Sim.Fail(w, r, outage.fault) })
		p := s.Start(Sync())
		p.AwaitLog("supplier is down")
		mend()
		Equal(t, "counts", p.Ends(ledger.Succeeded).Counts(), Counts{Listed: 40, Written: 20, Unchanged: 20})
		Equal(t, "entries, open or not", s.Number(`SELECT count(*) FROM public_sync.compensation`), 0)
		s.InStep()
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
			s := NewSite(t, simulator.Options{Hotels: 40})
			mend := breakAfter(s, 30, simulator.AllEndpoints, func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Retry-After", trouble.retryAfter)
				http.Error(w, fmt.Sprintf(`{"error":"not for %s"}`, r.Header.Get("X-Api-Key")), trouble.status)
			})
			paused := s.With(func(c *run.Config) { c.Supplier.Patience = 3 * time.Second }).Run(ledger.Paused, Sync())
			Contains(t, paused.Message, trouble.says)
			Equal(t, "entries", s.Number(`SELECT count(*) FROM public_sync.compensation`), 0)

			mend()
			resumed := s.Run(ledger.Succeeded, Sync())
			Equal(t, "run", resumed.RunID, 1)
			Equal(t, "counts", resumed.Counts(), Counts{Listed: 40, Written: 40})
			s.InStep()
		})
	}
}

func TestPassingFaultsAreRetried(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 60, ErrorPercent: 5, FaultPercent: 10,
		Faults: []simulator.Fault{simulator.Disconnect, simulator.Cut, simulator.HTMLPage, simulator.ErrorDocument}})
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 60, Written: 60})
	if s.Sim.Stats().Faults == 0 {
		t.Error("no call met a fault")
	}
	s.InStep()
}
