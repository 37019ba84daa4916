package run_test

import (
	"bytes"
	"net/http"
	"sync"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

func holdLaterPages(s *Site) (release func()) {
	open := make(chan struct{})
	s.Sim.Intercept(func(_ http.ResponseWriter, r *http.Request, _ simulator.Call) bool {
		if r.URL.Query().Get("from") != "1" {
			<-open
		}
		return false
	})
	return sync.OnceFunc(func() { close(open) })
}

func TestProgressOfPagesWithoutATotal(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name         string
		total        string
		loaded       bool
		totalUnknown bool
		percent      float64
	}{
		{"with a total", "  total: total\n", false, false, 25},
		{"a first load", "", false, true, 0},
		{"a later night", "", true, true, 25},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := NewSite(t, simulator.Options{Hotels: 40})
			s.UseProfile(func(reference []byte) []byte {
				return bytes.Replace(simulator.PagesProfile(reference, simulator.BulkOnly, 10), []byte("  total: total\n  root"), []byte(c.total+"  root"), 1)
			})
			if c.loaded {
				s.Load()
			}
			release := holdLaterPages(s)
			defer release()
			p := s.Start(run.Request{Kind: policy.Full})
			s.AwaitRow(`SELECT FROM public_sync.tasks WHERE pass IS NOT NULL AND state <> 'done' AND settled = 10`)
			got := s.Report(int64(s.Number(`SELECT max(id) FROM public_sync.runs`)))
			if got.TotalUnknown != c.totalUnknown || got.Percent != c.percent || c.totalUnknown && got.SecondsLeft != nil {
				t.Errorf("after a quarter: %g%%, total unknown: %t, seconds left: %v", got.Percent, got.TotalUnknown, got.SecondsLeft)
			}
			release()
			end := p.Ends(ledger.Succeeded)
			if end.TotalUnknown || end.Percent != 100 {
				t.Errorf("at the end: %g%%, total unknown: %t", end.Percent, end.TotalUnknown)
			}
		})
	}
}
