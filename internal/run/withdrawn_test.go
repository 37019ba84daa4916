package run_test

import (
	"io"
	"net/http"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	. "hotelsync/internal/testkit/runtest"
)

func TestASyncOfChangesRemovesWithdrawnHotelsUnlessTheyCameBack(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	s.Config.Profile = s.EditedProfile("  paging: cursor\n", "  paging: cursor\n  removed: {path: /v1/hotels, query: {cursor: withdrawn}, ids: '[*]'}\n")
	s.Sim.Mark(simulator.Gone, "H0000001")
	s.Answer(CallsTo(simulator.Listing), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		body := Page(nil, "null")
		if call.Cursor == "withdrawn" {
			body = `["H0000001","H0000002","H0000099"]`
		}
		_, _ = io.WriteString(w, body)
	})
	Equal(t, "counts", s.Run(ledger.Succeeded, Since(policy.Targeted, time.Hour)).Counts(), Counts{Listed: 3, Unchanged: 1, Removed: 1})
	Equal(t, "removed", s.ChangedHotels("removed"), IDs(1, 1))
}
