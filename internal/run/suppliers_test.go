package run_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/internal/testkit/runtest"
)

func TestFiveSuppliersKeepToTheirConnectionsAndNoneHoldsUpAnother(t *testing.T) {
	t.Parallel()
	const suppliers, hotels = 5, 300
	url := pgtest.URL(t)
	sites := make([]*runtest.Site, suppliers)
	for i := range sites {
		sites[i] = runtest.NewSiteAt(t, url, simulator.Options{Hotels: hotels, Seed: uint64(i + 1)})
		sites[i].Config.Schema, sites[i].Config.Suppliers = fmt.Sprint("supplier_", i), suppliers
	}
	hanging, locked := sites[0], sites[1]
	peakConnections := countConnections(t, hanging)

	release := hanging.HoldAfter(hotels / 2)
	waiting := hanging.Start(runtest.Sync())
	hanging.AwaitCalls(hotels / 2)

	// The lock comes once the run is under way, and then takes up every writer.
	begin := locked.HoldAfter(0)
	blocked := locked.Start(runtest.Sync())
	locked.AwaitBusyWorkers(1)
	locked.AwaitRow(`SELECT FROM supplier_1_sync.tasks WHERE number > 0 AND state = 'running'`)
	unlock := locked.Begin(`LOCK supplier_1.hotels`)
	begin()
	locked.AwaitRow(`SELECT FROM pg_locks WHERE relation = 'supplier_1.hotels'::regclass AND NOT granted HAVING count(*) >= 2`)
	lease := runtest.Column[string](locked, `SELECT id FROM supplier_1_sync.workers`)[0]

	var healthy []*runtest.Process
	for _, site := range sites[2:] {
		healthy = append(healthy, site.Start(runtest.Sync()))
	}
	for _, process := range healthy {
		process.Ends(ledger.Succeeded)
	}
	if waiting.HasEnded() || blocked.HasEnded() {
		t.Fatal("a stuck supplier's run has ended")
	}
	locked.AwaitRow(`SELECT FROM supplier_1_sync.workers WHERE id = $1 AND seen_at > $2`, lease, time.Now())

	release()
	unlock()
	waiting.Ends(ledger.Succeeded)
	blocked.Ends(ledger.Succeeded)
	all, ofOneWorker := peakConnections()
	if all > 37 || ofOneWorker > 4 || ofOneWorker < 3 {
		t.Errorf("up to %d connections, and %d of one worker; want at most 37, and 3 or 4", all, ofOneWorker)
	}
	for _, site := range sites {
		site.InStep()
	}
}

// countConnections watches hotelsync's connections to the site's database until peak is called.
func countConnections(t *testing.T, s *runtest.Site) (peak func() (all, ofOneWorker int)) {
	ctx, stop := context.WithCancel(t.Context())
	var mostInAll, mostOfOne int
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			// A worker's connections are named after the program, its lease and themselves.
			var all, ofOne int
			err := s.DB.QueryRow(ctx, `
				SELECT coalesce(sum(count), 0), coalesce(max(count), 0) FROM (
					SELECT count(*) FROM pg_stat_activity
					WHERE datname = current_database() AND backend_type = 'client backend' AND application_name ^@ 'hotelsync'
					GROUP BY split_part(application_name, ' ', 2)) AS named`).Scan(&all, &ofOne)
			if err == nil {
				mostInAll, mostOfOne = max(mostInAll, all), max(mostOfOne, ofOne)
			}
		}
	}()
	return func() (int, int) {
		stop()
		<-stopped
		return mostInAll, mostOfOne
	}
}
