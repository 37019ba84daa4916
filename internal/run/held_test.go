package run_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

func spoil(s *Site, how string, from int) {
	s.Sim.Update(func(o *simulator.Options) { o.Spoil, o.SpoilFrom = how, from })
}

func TestABadNightIsHeldUntilItIsMendedOrAccepted(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 80}, func(t *testing.T, s *Site) {
		spoil(s, "placeholders", 1)
		bad := s.Run(ledger.Partial, Sync())
		Equal(t, "held, written and live", []int{bad.Held, bad.Written, s.Number(countSpoilt)}, []int{80, 0, 0})
		Contains(t, fmt.Sprint(bad.Warnings), `hotels.name: 80 of 80 hotels take the same value, "TEST"`, "hotel_locations.latitude", "hotelsync accept")
		Equal(t, "held by a sync of one", s.Run(ledger.Partial, Sync(IDs(1, 1)...)).Held, 1)

		spoil(s, "", 0)
		s.Run(ledger.Succeeded, Sync())
		Equal(t, "findings and warnings once it is mended", []int{len(s.Held()), len(s.Report(bad.RunID).Warnings)}, []int{0, 0})

		spoil(s, "placeholders", 1)
		s.Run(ledger.Partial, Sync())
		accepted := s.Run(ledger.Succeeded, Accept())
		Equal(t, "written, live and calls", []int{accepted.Written, s.Number(countSpoilt), int(accepted.Requests)}, []int{80, 80, 0})
		Equal(t, "columns", accepted.Columns["hotels.name"], report.ColumnCount{Changed: 80})
		Equal(t, "unchanged on the next night", s.Run(ledger.Succeeded, Sync()).Unchanged, 80)
		spoil(s, "", 0)
		Equal(t, "mended after all", s.Run(ledger.Succeeded, Sync()).Written, 80)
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

const countSpoilt = `SELECT count(*) FROM hotels WHERE name = 'TEST'`

func TestWarnWritesABadNightAndVerifyOnlySeesIt(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	spoil(s, "placeholders", 1)
	Contains(t, fmt.Sprint(s.Run(ledger.Partial, Verify()).Warnings), `hotels.name: 30 of 30 hotels take the same value, "TEST"`)
	s.Config.ChangeGuard = guard.Warn
	warned := s.Run(ledger.Succeeded, Sync())
	Contains(t, fmt.Sprint(warned.Warnings), "hotels.name", "hotelsync undo")
	Equal(t, "findings and live", []int{len(s.Held()), s.Number(countSpoilt)}, []int{0, 30})
}

func TestPauseStopsALateFaultBeforeAnyOfItIsLive(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 300})
	s.Config.ChangeGuard, s.Config.BatchSize, s.Config.QueueSize, s.Config.Partitions, s.Config.Timing.Window = guard.Pause, 20, 20, 6, 40
	spoil(s, "placeholders", 120)
	paused := s.Run(ledger.Paused, Sync())
	Contains(t, paused.Message, "change guard", "--allow-changes")
	if paused.Held == 0 || paused.Settled == paused.Total {
		t.Errorf("it paused with %d hotels held and %d of %d settled", paused.Held, paused.Settled, paused.Total)
	}
	s.Run(ledger.Partial, Sync(simulator.ID(300)))
	Equal(t, "live", s.Number(countSpoilt), 0)

	ended := s.Run(ledger.Succeeded, run.Request{Kind: policy.Full, AllowChanges: true})
	Equal(t, "the run, live and findings", []int{int(ended.RunID), s.Number(countSpoilt), len(s.Held())}, []int{int(paused.RunID), 181, 0})
}

func TestEveryHotelOfANightsShareIsHeldAndOwed(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 360})
	s.Config.RefreshNights = 30
	spoil(s, "placeholders", 1)
	holds(s, 12, Sync())
	spoil(s, "", 0)
	mended := s.Run(ledger.Succeeded, Sync())
	Equal(t, "fetched, findings and live", []int{mended.Total, len(s.Held()), s.Number(countSpoilt)}, []int{24, 0, 0})
}

func TestHeldNewHotelsEndWithTheListingThatHadThem(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 15})
	before := s.Versions()
	var short []string
	for _, id := range IDs(1, 15) {
		short = append(short, strings.Replace(id, "H0", "H", 1))
	}
	s.Sim.Intercept(func(w http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		switch {
		case call.HotelID == "":
			_, _ = io.WriteString(w, Page(short, "null"))
		case slices.Contains(short, call.HotelID):
			_, _ = fmt.Fprintf(w, `{"id": %q, "name": "Inn %[1]s"}`, call.HotelID)
		default:
			http.NotFound(w, r)
		}
		return true
	})
	holds(s, 30, Sync())
	s.Sim.Intercept(nil)
	s.Run(ledger.Succeeded, Sync())
	Equal(t, "findings", len(s.Held()), 0)
	Equal(t, "rows", s.Versions(), before)
}

func TestHotelsThatTheMappingUnlistsAreHeld(t *testing.T) {
	s := shopSite(t)
	s.Sim.Update(func(o *simulator.Options) { o.Hotels = 20 })
	s.Run(ledger.Succeeded, Sync())
	s.Sim.Edit(func(h *simulator.Hotel) { h.Type = "closed" }, IDs(1, 20)...)
	Contains(t, holds(s, 20, Sync()), "shop.property.listed: 20 of 20 hotels take the values of a removed hotel")
	Equal(t, "listed", s.Number(`SELECT count(*) FROM shop.property WHERE listed`), 20)
}

func TestAcceptRefusesRowsThatNoLongerFitTheirTables(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20})
	spoil(s, "placeholders", 1)
	holds(s, 20, Sync())
	s.Exec(`UPDATE public_sync.held SET layout = 'earlier'`)
	Equal(t, "failed", s.Run(ledger.Partial, Accept()).Failed, 20)
	Contains(t, s.Failures()[0].Error, "must be fetched again")
	Equal(t, "live", s.Number(countSpoilt), 0)
}

func TestATableThatCannotBeReadLetsNoSpoiltHotelThrough(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20})
	spoil(s, "placeholders", 1)
	s.Exec(`DELETE FROM public_sync.seals`) // or the table would not be read
	release := s.HoldAfter(0)
	p := s.Start(Sync())
	s.AwaitCalls(1)
	s.Exec(`ALTER TABLE hotel_amenities RENAME name TO title`)
	release()
	Equal(t, "failed and live", []int{p.Ends(ledger.Partial).Failed, s.Number(countSpoilt)}, []int{20, 0})
}
