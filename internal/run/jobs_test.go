package run_test

import (
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

const jobStates = `SELECT state::text FROM public_sync.river_job WHERE (args->>'number')::integer > 0 ORDER BY id`

func TestAJobLastsAsLongAsItsTaskAndEndsWithItsRun(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	s.Config.Partitions = 4
	s.HoldAfter(0)
	p := s.Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE number > 0 AND state = 'running' HAVING count(*) = 3`)
	Equal(t, "jobs at work", Column[string](s, jobStates), []string{"running", "running", "running", "available"})
	p.Interrupt()
	s.Cancel()
	Equal(t, "jobs that wait", s.Number(`SELECT count(*) FROM public_sync.river_job WHERE state = 'available'`), 0)
}

func TestATaskWhoseJobIsLostGetsAnother(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 24})
	s.Config.Partitions = 6
	s.ShortenLeases()
	release := s.HoldAfter(0)
	p := s.Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE number > 0 AND state = 'running' HAVING count(*) = 3`)
	// One is deleted, one is claimed by a worker that is gone, and this worker's claim of one was never answered.
	s.Exec(`DELETE FROM public_sync.river_job WHERE args->>'number' = '4';
		UPDATE public_sync.river_job SET state = 'running', attempt = 1, attempted_at = now(),
			attempted_by = CASE args->>'number' WHEN '5' THEN '{gone}' ELSE ARRAY(SELECT id FROM public_sync.workers) END
		WHERE args->>'number' IN ('5', '6')`)
	release()
	Equal(t, "counts", p.Ends(ledger.Succeeded).Counts(), Counts{Listed: 24, Written: 24})
}
