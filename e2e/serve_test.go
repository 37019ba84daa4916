package e2e

import (
	"strings"
	"testing"

	"hotelsync/internal/simulator"
)

func TestAutomaticReplaysThatOnlyPauseParkNothing(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	s.sim.Mark(simulator.Broken, simulator.ID(1))
	s.run(3, "sync")
	s.sim.Mark(simulator.Unmarked, simulator.ID(1))
	s.sim.Update(func(o *simulator.Options) { o.APIKey = "another" })
	server := s.with("LISTEN=127.0.0.1:0", "AUTO_REPLAY=true", "AUTO_REPLAY_WAIT=1s", "AUTO_REPLAY_LIMIT=1").start("serve")
	s.await("a second pause", func() bool { return strings.Count(server.stderr.String(), "run paused") >= 2 })
	s.sim.Update(func(o *simulator.Options) { o.APIKey = apiKey })
	s.awaitRow(`SELECT FROM public_sync.compensation WHERE resolved_at IS NOT NULL AND replays = 1`)
	s.inStep()
}
