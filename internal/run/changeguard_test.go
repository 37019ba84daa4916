package run_test

import (
	"fmt"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	. "hotelsync/internal/testkit/runtest"
)

func spoil(s *Site, how string, from int) {
	s.Sim.Update(func(o *simulator.Options) { o.Spoil, o.SpoilFrom = how, from })
}

func TestABadNightIsHeldUntilItIsMendedOrAccepted(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 80}, func(t *testing.T, s *Site) {
		const spoilt = `SELECT count(*) FROM hotels WHERE name = 'TEST'`
		spoil(s, "placeholders", 1)
		bad := s.Run(ledger.Partial, Sync())
		Equal(t, "held, written and live", []int{bad.Held, bad.Written, s.Number(spoilt)}, []int{80, 0, 0})
		Contains(t, fmt.Sprint(bad.Warnings), `hotels.name: 80 of 80 hotels take the same value, "TEST"`, "hotel_locations.latitude", "hotelsync accept")
		Equal(t, "held by a sync of one", s.Run(ledger.Partial, Sync(IDs(1, 1)...)).Held, 1)

		spoil(s, "", 0)
		s.Run(ledger.Succeeded, Sync())
		Equal(t, "findings and warnings once it is mended", []int{len(s.Held()), len(s.Report(bad.RunID).Warnings)}, []int{0, 0})

		spoil(s, "placeholders", 1)
		s.Run(ledger.Partial, Sync())
		accepted := s.Run(ledger.Succeeded, Accept())
		Equal(t, "written, live and calls", []int{accepted.Written, s.Number(spoilt), int(accepted.Requests)}, []int{80, 80, 0})
		Equal(t, "columns", accepted.Columns["hotels.name"], report.ColumnCount{Changed: 80})
		Equal(t, "unchanged on the next night", s.Run(ledger.Succeeded, Sync()).Unchanged, 80)
	})
}

func TestAFailedHotelThatWasPartlyWrittenIsSaidToBe(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 3})
	s.Exec(`ALTER TABLE hotel_locations ADD CHECK (latitude <> 0)`)
	spoil(s, "placeholders", 2)
	r := s.Run(ledger.Partial, Sync())
	Equal(t, "failed and partly written", []int{r.Failed, r.PartlyWritten}, []int{2, 2})
	Equal(t, "columns", []int{r.Columns["hotels.name"].Changed, r.Columns["hotel_locations.latitude"].Changed}, []int{2, 0})
}

// The soak tries many more nights.
func TestTheChangeGuardIsQuietOnHonestNights(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 130, ChurnPercent: 100, DropPerNight: 2, AddPerNight: 2})
	s.Config.ChangeGuard = guard.Pause
	for night := range 2 {
		if s.NextNight(); night == 1 {
			s.Speak("en", "de")
		}
		Equal(t, "warnings", s.Run(ledger.Succeeded, Sync()).Warnings, nil)
	}
}
