//go:build soak

package e2e

import (
	"fmt"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestSoakTheChangeGuardIsQuietOnHonestNights(t *testing.T) {
	for seed, churn := range []float64{2, 20, 50, 100, 100} {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			s := LoadedSite(t, simulator.Options{Hotels: 500, Seed: uint64(seed), ChurnPercent: churn, DropPerNight: 5, AddPerNight: 5})
			s.Config.ChangeGuard = guard.Pause
			for night := range 10 {
				if s.NextNight(); night == 8 {
					s.Speak("en", "de")
				}
				Equal(t, fmt.Sprint("warnings of night ", night), s.Run(ledger.Succeeded, Sync()).Warnings, nil)
			}
		})
	}
}

func TestSoakALateFaultHarmsFewHotelsOverSeveralWorkers(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 15_000})
	s.Config.ChangeGuard = guard.Pause
	for range 3 {
		s.StartWorker()
	}
	s.Sim.Update(func(o *simulator.Options) { o.Spoil, o.SpoilFrom = "placeholders", 10_000 })
	s.Run(ledger.Paused, Sync())
	harmed := s.Number(`SELECT count(*) FROM hotels WHERE name = 'TEST'`)
	if t.Logf("%d of the 5,001 spoilt hotels were written", harmed); harmed > 2000 {
		t.Fail()
	}
}
