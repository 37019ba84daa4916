package upgradetest

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

var id = simulator.ID

// What a swap had staged is dropped. It was never live, and the next sync fetches it again.
func TestAKilledSyncStartsAfresh(t *testing.T) {
	t.Parallel()
	const killedRun = 4
	for _, name := range []string{"killed_table", "killed_swap"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := restore(t, name)
			stored := s.rows()
			// The upgrade comes so soon that the killed process still seems alive.
			_, err := s.conn.Exec(t.Context(), `UPDATE public_sync.workers SET seen_at = now() + interval '1 minute'`)
			s.check(err)
			s.check(s.engine.Schema.Migrate(t.Context()))
			s.wantNoWorkForAWorker()
			s.wantRows(s.rows(), stored)
			s.wantOpenFailures(id(17), id(18))

			s.runAfresh(run.Request{Kind: policy.Full})
			s.wantClosedByUpgrade(killedRun)
			s.wantSupplierRows()
			s.wantOpenFailures()

			var changed []string
			s.check(report.ChangesAfter(t.Context(), s.engine.DB.Conn, killedRun-1, func(c report.Change) error {
				changed = append(changed, c.HotelID)
				return nil
			}))
			for _, hotelID := range append(s.sim.Changed(), id(2)) {
				if !slices.Contains(changed, hotelID) {
					t.Errorf("the two runs' changes lack %s: %v", hotelID, changed)
				}
			}
		})
	}
}

// The recording has a paused run of each kind.
func TestPausedRunsAreClosedByTheNextAndLoseNothing(t *testing.T) {
	t.Parallel()
	paused := []int64{3, 4, 5, 6, 7, 8}
	s := restore(t, "paused")
	stored := s.rows()
	s.check(s.engine.Schema.Migrate(t.Context()))
	for _, runID := range paused {
		if err := s.engine.Resume(t.Context(), runID, guard.Permits{}); err == nil || !strings.Contains(err.Error(), "earlier release") {
			t.Errorf("resuming run %d gave %v, want it refused", runID, err)
		}
	}

	_, err := s.engine.Start(s.context(), run.Request{Kind: policy.Full})
	s.check(err)
	s.wantClosedByUpgrade(paused...)
	s.wantRows(s.rows(), stored)
	s.wantOpenFailures(id(6), id(8))

	s.check(s.engine.Attend(s.context(), 9))
	s.wantSupplierRows()
	s.wantOpenFailures()
}

func (s *site) wantNoWorkForAWorker() {
	briefly, stop := context.WithTimeout(s.t.Context(), time.Second)
	defer stop()
	s.sim.Intercept(func(http.ResponseWriter, *http.Request, simulator.Call) bool {
		s.t.Error("a worker took up the killed run")
		return false
	})
	defer s.sim.Intercept(nil)
	s.check(s.engine.Work(briefly))
}

func (s *site) wantClosedByUpgrade(runIDs ...int64) {
	s.t.Helper()
	for _, runID := range runIDs {
		if r := s.report(runID); r.Status != ledger.Cancelled || !strings.Contains(r.Message, "earlier release") {
			s.t.Errorf("run %d is %s (%q), want it cancelled as an earlier release's", runID, r.Status, r.Message)
		}
	}
}
