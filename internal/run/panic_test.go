package run_test

import (
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/runtest"
)

// Other suppliers' runs may share the process.
func TestAPanicInAWorkersBackgroundLeavesTheProcessUp(t *testing.T) {
	s := runtest.NewSite(t, simulator.Options{Hotels: 5})
	s.ShortenLeases()
	s.Config.Supplier.Patience = time.Second
	s.Config.Notify = func(event run.Event) {
		if event.Type == run.RunStopped { // the watchdog tells this, as the supplier never answers
			panic("on purpose")
		}
	}
	defer s.HoldAfter(0)()
	process := s.Start(runtest.Sync())
	process.AwaitLog("on purpose")
	process.Ends(ledger.Paused)
}
