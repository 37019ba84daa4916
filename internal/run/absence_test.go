package run_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

// siteWithoutTotal has loaded ten hotels from pages that state no total, and has no calls.
func siteWithoutTotal(t *testing.T) *Site {
	s := NewSite(t, simulator.Options{Hotels: 10})
	s.UseProfile(func(reference []byte) []byte {
		return []byte(strings.Replace(string(simulator.PagesProfile(reference, simulator.BulkOnly, 5)), "  total: total\n  root:", "  root:", 1))
	})
	s.Load()
	return s
}

func wantKept(t *testing.T, report Result, why string) {
	t.Helper()
	Equal(t, "removed", report.Removed, 0)
	Contains(t, fmt.Sprint(report.Warnings), "1 stored hotel is absent", "kept", why)
}

func TestAResumedSyncDoesNotConfirmItsOwnAbsence(t *testing.T) {
	s := siteWithoutTotal(t)
	s.Sim.Mark(simulator.Gone, simulator.ID(1))
	wantKept(t, s.Run(ledger.Succeeded, Sync()), "no total")
	s.Sim.Mark(simulator.Gone, simulator.ID(2))
	release := s.Begin(`LOCK hotels IN SHARE MODE`)
	first := s.Fragile().Start(Sync())
	s.AwaitBlockedWrite()
	first.KillAndExpire()
	release()
	s.Run(ledger.Succeeded, Sync(simulator.ID(3))) // so the resumed run reads the pages again
	resumed := s.Run(ledger.Succeeded, Sync())
	Equal(t, "run", resumed.RunID, 3)
	Equal(t, "removed", resumed.Removed, 1)
	Contains(t, fmt.Sprint(resumed.Warnings), "1 stored hotel is absent", simulator.ID(2))
}

func TestTheSamePlainFileReadTwiceProvesNoAbsence(t *testing.T) {
	s, folder := bulkSite(t, simulator.Options{Hotels: 10}, simulator.BulkOnly, 0), t.TempDir()
	s.Run(ledger.Succeeded, fromFile(s, folder, slices.Clone))
	withoutLast := func(lines []string) []string { return lines[:9] }
	cut := fromFile(s, folder, withoutLast)
	wantKept(t, s.Run(ledger.Succeeded, cut), "plain file")
	wantKept(t, s.Run(ledger.Succeeded, cut), "newer file")
	Equal(t, "removed", s.Run(ledger.Succeeded, fromFile(s, folder, withoutLast)).Removed, 1)
}

func TestPagesThatRepeatHotelsRemoveNone(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 10}, simulator.BulkOnly, 5)
	s.Load()
	s.Answer(CallsTo(simulator.Pages), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		_, body := s.Sim.Reply(call)
		_, _ = io.WriteString(w, strings.ReplaceAll(string(body), simulator.ID(7), simulator.ID(2)))
	})
	short := s.Run(ledger.Succeeded, Sync())
	Equal(t, "removed", short.Removed, 0)
	Contains(t, fmt.Sprint(short.Warnings), "held 9 hotels, but their total is 10")
}

func TestAHotelThatItsTablesRefuseGetsNoTranslations(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 4}, simulator.BulkOnly, 0)
	s.Speak("en", "de")
	s.Exec(`ALTER TABLE hotels ADD CONSTRAINT refuses CHECK (hotel_id <> 'H0000002')`)
	s.Run(ledger.Partial, Sync())
	Equal(t, "translated", s.Number(`SELECT count(*) FROM hotels_translations`), 3)
}
