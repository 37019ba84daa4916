package run_test

import (
	"fmt"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	. "hotelsync/internal/testkit/runtest"
)

func spoil(s *Site, how string, from int) {
	s.Sim.Update(func(o *simulator.Options) { o.Spoil, o.SpoilFrom = how, from })
}

func TestTheChangeGuardNamesEachKindOfBadNight(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 130})
	for how, wanted := range map[string][]string{
		"placeholders": {`hotels.name: 130 of 130 hotels take the same value, "TEST"`, "hotel_locations.latitude"},
		"images":       {"hotel_images: ", "lose most of their rows"},
		"omissions":    {"hotel_locations.city", "lose their value", "hotel_ratings"},
	} {
		spoil(s, how, 1)
		Contains(t, fmt.Sprint(s.Run(ledger.Partial, Verify()).Warnings), wanted...)
	}
	spoil(s, "placeholders", 1)
	warned := s.Run(ledger.Succeeded, Sync())
	Contains(t, fmt.Sprint(warned.Warnings), "hotels.name", fmt.Sprint("hotelsync undo ", warned.RunID))
	Equal(t, "the guard's findings", warned.GuardFindings, len(warned.Warnings))
	Equal(t, "columns", warned.Columns["hotels.name"], report.ColumnCount{Changed: 130})
	spoil(s, "", 0)
	Equal(t, "warnings when it is mended", s.Run(ledger.Succeeded, Sync()).Warnings, nil)
}

func TestTheChangeGuardPausesALateFaultAndAResumeMendsWhatItLetThrough(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 300})
	s.Config.ChangeGuard, s.Config.BatchSize, s.Config.QueueSize, s.Config.Partitions = ledger.GuardPause, 20, 40, 6
	s.StartWorker()
	spoil(s, "placeholders", 120)
	paused := s.Run(ledger.Paused, Sync())
	Contains(t, paused.Message, "change guard", "--allow-changes")
	if harmed := s.Number(`SELECT count(*) FROM hotels WHERE name = 'TEST'`); harmed == 0 || harmed > 160 {
		t.Errorf("%d of the 181 spoilt hotels were written", harmed)
	}
	spoil(s, "", 0)
	ended := s.Run(ledger.Succeeded, Sync())
	Equal(t, "the run", ended.RunID, paused.RunID)
	Equal(t, "its warnings, with no advice to resume", ended.Warnings, ended.FindingsText)
	s.InStep()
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
	s.Config.ChangeGuard = ledger.GuardPause
	for night := range 2 {
		if s.NextNight(); night == 1 {
			s.Speak("en", "de")
		}
		Equal(t, "warnings", s.Run(ledger.Succeeded, Sync()).Warnings, nil)
	}
}
