package web

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
)

func TestASyncFromStartToStatus(t *testing.T) {
	t.Parallel()
	next := time.Date(2040, 1, 1, 2, 0, 0, 0, time.UTC)
	s := newSite(t, setup{nextRun: func(time.Time) time.Time { return next }})
	if got := call[serviceStatus](s, http.StatusOK, "GET /api/status", ""); got.LastSync != nil || !got.NextSyncAt.Equal(next) {
		t.Errorf("before any run: %+v", got)
	}
	release := s.hold(simulator.ID(20))
	started := call[report.Run](s, http.StatusAccepted, "POST /api/runs", "{}")
	for event := range s.events(started.RunID) {
		if event.Settled == 0 {
			continue
		}
		if event.Status != ledger.Running || len(event.Workers) != 1 || len(event.PartitionMap) != 2 || event.Percent >= 100 {
			t.Errorf("part of the way: %+v", event)
		}
		break
	}
	if got := call[problem](s, http.StatusConflict, "POST /api/runs", "{}"); got.RunID != started.RunID {
		t.Errorf("the conflict names run %d", got.RunID)
	}
	release()
	if last := s.await(ledger.Succeeded, started.RunID); last.Written != 20 {
		t.Errorf("at the end: %+v", last)
	}
	s.check(simcheck.Compare(t.Context(), s.databaseURL, "public", s.supplier))

	s.setSupplierKey("another")
	paused := s.finish(ledger.Paused, "POST /api/runs", "")
	s.expect(http.StatusOK, fmt.Sprintf("POST /api/runs/%d/cancel", paused.RunID), "", nil)
	if got := call[serviceStatus](s, http.StatusOK, "GET /api/status", ""); got.LastSuccess.RunID != started.RunID || got.LastSync.Status != ledger.Cancelled {
		t.Errorf("after a cancelled sync: last success %+v, last sync %+v", got.LastSuccess, got.LastSync)
	}
}

func TestTargetedSyncAndVerify(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{hotels: 3})
	if got := s.finish(ledger.Succeeded, "POST /api/runs", fmt.Sprintf(`{"hotel_ids": [%q]}`, simulator.ID(1))); got.Kind != policy.Targeted || got.Written != 1 {
		t.Errorf("targeted: %+v", got)
	}
	s.exec(`UPDATE hotels SET name = 'damaged'`)
	found := s.finish(ledger.Partial, "POST /api/runs", `{"kind": "verify"}`)
	if found.Verify.Different != 1 || found.Verify.Missing != 2 || len(found.Findings) != 3 || found.Written != 0 {
		t.Errorf("verify found %+v, %+v", found.Verify, found.Findings)
	}
	s.finish(ledger.Succeeded, "POST /api/runs", `{"kind": "verify", "repair": true}`)
	s.check(simcheck.Compare(t.Context(), s.databaseURL, "public", s.supplier))

	if runs := call[[]report.Run](s, http.StatusOK, "GET /api/runs?limit=2", ""); len(runs) != 2 || runs[0].RunID != 3 {
		t.Errorf("the latest two: %+v", runs)
	}
	if runs := call[[]report.Run](s, http.StatusOK, "GET /api/runs?kind=sync", ""); len(runs) != 0 {
		t.Errorf("full syncs: %+v", runs)
	}
}

func TestAllowRemovalsLiftsTheGuard(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.supplier.Update(func(o *simulator.Options) { o.Hotels = 0 })
	s.finish(ledger.Failed, "POST /api/runs", "")
	s.finish(ledger.Succeeded, "POST /api/runs", `{"allow_removals": true}`)
}

func TestMalformedRequestsStartNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	for _, body := range []string{
		`{`, `[]`, `{} {}`, `{"ids": ["1"]}`, `{"hotel_ids": []}`, `{"hotel_ids": [""]}`, `{"hotel_ids": [1]}`, `{"kind": "remove"}`,
		`{"sample": 5}`, `{"repair": true}`, `{"kind": "verify", "sample": -1}`, `{"since": "yesterday"}`, `{"since": "0001-01-01T00:00:00Z"}`,
		`{"hotel_ids": ["1"], "since": "2026-01-01T00:00:00Z"}`,
	} {
		s.expect(http.StatusBadRequest, "POST /api/runs", body, nil)
	}
	for _, query := range []string{"limit=0", "limit=201", "limit=x", "kind=replay", "%zz"} {
		s.expect(http.StatusBadRequest, "GET /api/runs?"+query, "", nil)
	}
	if runs := call[[]report.Run](s, http.StatusOK, "GET /api/runs", ""); len(runs) > 0 {
		t.Errorf("started %+v", runs)
	}
}

// To the engine, run 0 is whichever is active.
func TestCancellingRunZeroCancelsNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	release := s.hold(simulator.ID(1))
	started := call[report.Run](s, http.StatusAccepted, "POST /api/runs", "")
	for _, id := range []string{"0", "-1", "x"} {
		s.expect(http.StatusNotFound, "POST /api/runs/"+id+"/cancel", "", nil)
	}
	release()
	s.await(ledger.Succeeded, started.RunID)
}
