package e2e

import (
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

func TestAutomaticReplaysThatOnlyPauseParkNothing(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	s.Sim.Mark(simulator.Broken, simulator.ID(1))
	s.command(3, "sync")
	s.Sim.Mark(simulator.Unmarked, simulator.ID(1))
	s.Sim.Update(func(o *simulator.Options) { o.APIKey = "another" })
	server := s.with("LISTEN=127.0.0.1:0", "AUTO_REPLAY=true", "AUTO_REPLAY_WAIT=1s", "AUTO_REPLAY_LIMIT=1").spawn("serve")
	s.Await("a second pause", func() bool { return strings.Count(server.stderr.String(), "run paused") >= 2 })
	s.Sim.Update(func(o *simulator.Options) { o.APIKey = APIKey })
	s.AwaitRow(`SELECT FROM public_sync.compensation WHERE resolved_at IS NOT NULL AND replays = 1`)
	s.InStep()
}
