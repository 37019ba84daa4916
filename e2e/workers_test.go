package e2e

import (
	"syscall"
	"testing"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

func TestThreeProcessesShareOneQuota(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 600, Quota: 80}).with("RATE=80", "PARTITIONS=20")
	s.spawnWorker()
	starter := s.spawn("sync")
	s.AwaitCalls(80)
	late := s.spawnWorker()
	s.AwaitBusyWorkers(3)
	s.AwaitRow(`SELECT FROM public_sync.workers WHERE share BETWEEN 26 AND 27 HAVING count(*) = 3`)
	status := s.spawnPlain("status")
	Equal(t, "workers in status", len(s.runs()[0].Workers), 3)
	Contains(t, status.exits(0).stdout.String(), "pending", "running", "req/s", "left", "of 80")
	late.signal(syscall.SIGTERM)
	late.exits(0)

	ended := starter.report(0)
	Equal(t, "bottleneck", ended.Bottleneck, "quota")
	if stats := s.Sim.Stats(); stats.Refused*100 >= stats.HotelCalls {
		t.Errorf("%d of %d calls were refused", stats.Refused, stats.HotelCalls)
	}
	s.InStep()
}

func TestARunIsInTheWayUntilItIsCancelled(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 10})
	s.HoldAfter(0)
	p := s.spawn("sync")
	s.AwaitCalls(1)
	Contains(t, s.refusal(1, "replay"), "run 1 (sync) is in the way", "hotelsync cancel")
	Contains(t, s.with("WRITE_MODE=atomic").refusal(1, "worker"), "run 1", "HOTELSYNC_WRITE_MODE")
	Equal(t, "what cancel prints", s.command(0, "cancel").Status, "cancelled")
	Equal(t, "what sync prints", p.report(1).Status, "cancelled")
	Equal(t, "what status prints", s.command(0, "status", "1").Status, "cancelled")
	Contains(t, s.spawnPlain("cancel").exits(0).stdout.String(), "No run is unfinished")
}
