package e2e

import (
	"testing"

	"hotelsync/internal/simulator"
)

// inEveryMode runs a test once for each write mode, on a site that has had its first night.
func inEveryMode(t *testing.T, options simulator.Options, test func(t *testing.T, s *site, mode string)) {
	t.Parallel()
	for _, mode := range []string{"table", "atomic", "swap"} {
		t.Run(mode, func(t *testing.T) {
			s := newSite(t, options).with("WRITE_MODE=" + mode)
			first := s.run(0, "sync")
			equal(t, "first night", first.counts, counts{Listed: options.Hotels, Written: options.Hotels})
			stats := s.sim.Stats()
			equal(t, "hotel calls", stats.HotelCalls, 2*options.Hotels)
			equal(t, "requests", first.Requests, stats.HotelCalls+stats.ListingCalls)
			s.sim.ResetStats()
			test(t, s, mode)
			s.noShadow()
		})
	}
}

func (s *site) noShadow() {
	s.t.Helper()
	equal(s.t, "shadow tables", s.number(`SELECT count(*) FROM pg_tables WHERE schemaname = 'public_sync' AND tablename = ANY($1)`, nine), 0)
}
