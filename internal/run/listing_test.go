package run_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/due"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// Package upstream tests the many ways in which a listing can be malformed.
func TestABadListingFailsTheRunAndRemovesNothing(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	before := s.Versions()
	for says, pages := range map[string]map[string]string{
		"listing is empty": {"": Page(nil, "null")},
		"JSON":             {"": "<html>busy</html>"},
		"500":              {"": Page(IDs(1, 28), `"b"`)},
		"cursor":           {"": Page(IDs(1, 27), `"b"`), "b": Page(IDs(28, 28), `"b"`)},
	} {
		s.ListPages(pages)
		Contains(t, s.Run(ledger.Failed, Sync()).Message, says)
		Equal(t, says+": rows", s.Versions(), before)
		Equal(t, says+": failed hotels", s.FailedHotels(), nil)
	}
}

func TestEmptyPagesAndRepeatedIDsAreReadOn(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 10})
	s.ListPages(map[string]string{"": Page(IDs(1, 6), `"b"`), "b": Page(nil, `"c"`), "c": Page(IDs(4, 10), "null")})
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 10, Written: 10})
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{ListingCalls: 3, HotelCalls: 20})
	s.InStep()
}

func TestAHotelThatTheListingSkipsIsAskedForAndStays(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 10})
	s.Sim.Mark(simulator.Unlisted, "H0000004")
	s.Sim.Edit(Rework("new"), "H0000004")
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 9, Written: 1, Unchanged: 9})
	s.InStep()
}

// listSlowly gives 20 hotels, late enough for a head start, and holds the second page back until it is sent.
func listSlowly(s *Site, changed ...string) (secondPage chan<- string) {
	s.ShortenLeases()
	s.Config.Rate, s.Config.BatchSize = 2000, 5
	pages, slow := make(chan string, 1), s.Config.Timing.Lease/5
	s.Answer(CallsTo(simulator.Listing), func(w http.ResponseWriter, r *http.Request, call simulator.Call) {
		if call.ChangedSince != "" {
			_, _ = io.WriteString(w, Page(changed, "null"))
			return
		}
		if call.Cursor == "" {
			time.Sleep(slow)
			_, _ = io.WriteString(w, Page(append(IDs(1, 20), IDs(1, 5)...), `"b"`))
			return
		}
		select {
		case body := <-pages:
			pages <- body // for a retry
			_, _ = io.WriteString(w, body)
		case <-r.Context().Done():
		}
	})
	return pages
}

func TestFetchingBeginsWhileTheListingIsRead(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 40, ChurnPercent: 25}, func(t *testing.T, s *Site) {
		s.NextNight()
		secondPage := listSlowly(s)
		first := s.Start(Sync())
		s.AwaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 HAVING sum(settled) = 20`)
		first.Interrupt()

		secondPage <- Page(IDs(15, 40), "null")
		resumed := s.Start(Sync())
		Equal(t, "counts", resumed.Ends(ledger.Succeeded).Counts(), Counts{Listed: 40, Written: 10, Unchanged: 30})
		Equal(t, "calls", s.Sim.Stats().HotelCalls, 80)
		Contains(t, resumed.Log.String(), `"hotels":40`, "should take about")
		s.InStep()
	})
}

func TestAListingThatFailsAfterAHeadStartRemovesNothing(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 30}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		s.Config.Supplier.Retries = 0
		before := s.Contents(Nine)
		s.Sim.Edit(Rework("new"), IDs(1, 30)...)
		s.Sim.Mark(simulator.Gone, simulator.ID(1))
		secondPage := listSlowly(s)
		worker, p := s.StartWorker(), s.Start(Sync())
		s.AwaitRow(`SELECT FROM public_sync.workers WHERE run_id = 2 HAVING count(*) = 2`)
		s.AwaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 AND written > 0`)
		secondPage <- "<html>busy</html>"
		Contains(t, p.Ends(ledger.Failed).Message, "listing failed")
		worker.AwaitLog("left the run")
		Equal(t, "hotels", s.Number(`SELECT count(*) FROM hotels`), 30)
		Equal(t, "the tables are as they were", s.Contents(Nine) == before, s.Config.Mode == store.Swap)
		Equal(t, "failed calls or writes", s.Number(`SELECT count(*) FROM public_sync.compensation WHERE stage <> 'partition'`), 0)
	})
}

func TestHotelsThatAShortListingLacksAreKeptWithAWarningIfTheyAnswer(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	s.Config.Profile = s.EditedProfile("  next: next_cursor\n", "  next: next_cursor\n  total: total\n")
	s.Sim.Mark(simulator.Gone, "H0000030")
	s.ListPages(map[string]string{"": Page(IDs(1, 10), `null,"total":29`)})
	r := s.Run(ledger.Succeeded, Sync())
	Equal(t, "counts", r.Counts(), Counts{Listed: 10, Unchanged: 29, Removed: 1})
	Equal(t, "warnings, and those of the change guard", []int{len(r.Warnings), r.GuardFindings}, []int{2, 0})
	Contains(t, strings.Join(r.Warnings, "\n"), "lacks 19 of 30 stored hotels", "H0000011", "10", "29")
}

func TestDueHotelsAreFetchedWhileTheListingIsRead(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	s.Config.RefreshNights = 10
	s.Sim.Edit(Rework("new"), IDs(20, 21)...)
	secondPage := listSlowly(s, IDs(20, 21)...)
	night := s.Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 HAVING sum(settled) = 5`)
	secondPage <- Page(IDs(15, 40), "null")
	Equal(t, "reasons", night.Ends(ledger.Succeeded).Reasons, &due.Counts{Reported: 2, Rotated: 4})
	Equal(t, "calls", s.Sim.Stats().HotelCalls, 12)
	s.InStep()
}
