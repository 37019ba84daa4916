package upgradetest

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

var id = simulator.ID

const killedRun = 4

func TestAKilledSyncCarriesOn(t *testing.T) {
	t.Parallel()
	for way, finish := range map[string]func(*site){
		"sync":   func(s *site) { s.resume(killedRun, run.Request{Kind: policy.Full}) },
		"worker": func(s *site) { s.workUntilEnded(killedRun) },
	} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			s := restore(t, "killed_table")
			s.check(s.engine.Schema.Migrate(t.Context()))
			s.wantOpenFailures(id(17), id(18))
			s.wantFinished(killedRun, func() { finish(s) })
			s.wantSupplierRows()
			s.wantOpenFailures()

			// The changes from before the kill and after it are those of one run.
			var changed []string
			s.check(report.ChangesOf(t.Context(), s.engine.DB.Conn, killedRun, func(c report.Change) error { changed = append(changed, c.HotelID); return nil }))
			for _, hotelID := range append(s.sim.Changed(), id(2)) {
				if !slices.Contains(changed, hotelID) {
					t.Errorf("the run's changes lack %s: %v", hotelID, changed)
				}
			}
		})
	}
}

// What an earlier release staged is dropped. It was never live, and the next sync fetches it again.
func TestAKilledSwapStartsAfresh(t *testing.T) {
	t.Parallel()
	s := restore(t, "killed_swap")
	stored := s.rows()
	// The upgrade comes so soon that the killed process still seems alive.
	_, err := s.conn.Exec(t.Context(), `UPDATE public_sync.workers SET seen_at = now() + interval '1 minute'`)
	s.check(err)
	s.check(s.engine.Schema.Migrate(t.Context()))
	briefly, stop := context.WithTimeout(t.Context(), time.Second)
	defer stop()
	s.sim.Intercept(func(http.ResponseWriter, *http.Request, simulator.Call) bool {
		t.Error("a worker took up the killed run")
		return false
	})
	s.check(s.engine.Work(briefly))
	s.sim.Intercept(nil)
	s.wantRows(s.rows(), stored)
	s.wantOpenFailures(id(17), id(18))

	s.runAfresh(run.Request{Kind: policy.Full})
	if killed := s.report(killedRun); killed.Status != ledger.Cancelled {
		t.Errorf("the killed run is %s (%q), want it cancelled", killed.Status, killed.Message)
	}
	s.wantSupplierRows()
	s.wantOpenFailures()
}

func (s *site) workUntilEnded(id int64) {
	ctx, stop := context.WithCancel(s.context())
	worker, ctx := errgroup.WithContext(ctx)
	worker.Go(func() error { return s.engine.Work(ctx) })
	defer func() {
		stop()
		s.check(worker.Wait())
	}()
	for ctx.Err() == nil && s.report(id).Status == ledger.Running {
		time.Sleep(50 * time.Millisecond)
	}
}

// A paused run is found by a hash of its request, and resumed only under the same profile fingerprint.
// The released values of both are in the recording. The requests are those of testdata/record.go.
func TestPausedRunsAreFoundByTheirRequests(t *testing.T) {
	t.Parallel()
	s := restore(t, "paused")
	s.check(s.engine.Schema.Migrate(t.Context()))
	resume := func(id int64, request run.Request) {
		t.Helper()
		s.wantFinished(id, func() { s.resume(id, request) })
	}

	// The latest goes first, as a verify or a replay is not resumed once another run has written.
	resume(8, run.Request{Kind: policy.Verify, IDs: []string{id(1), id(9)}})
	s.wantOpenFailures(id(6), id(8))
	resume(7, run.Request{Kind: policy.Replay, Entries: compensation.Filter{HotelIDs: []string{id(4), id(6)}, Stage: "fetch", Search: "h00"}})
	s.wantOpenFailures(id(8))
	resume(6, run.Request{Kind: policy.Targeted, IDs: []string{id(3), id(7), id(9)}})
	resume(5, run.Request{Kind: policy.Targeted, Since: time.Date(2020, 1, 31, 0, 0, 0, 0, time.UTC)})
	resume(3, run.Request{Kind: policy.Full})
	s.wantSupplierRows()
	s.wantOpenFailures()

	// A run over the last so many hours is found too, and gives way to one that covers both spans.
	started, err := s.engine.Start(s.context(), run.Request{Kind: policy.Targeted, Since: time.Now().Add(-72 * time.Hour), Lookback: 72 * time.Hour})
	s.check(err)
	if earlier := s.report(4); started.RunID != 9 || earlier.Status != ledger.Cancelled {
		t.Errorf("started %+v with run 4 %s, want run 9 with run 4 cancelled", started, earlier.Status)
	}
}
