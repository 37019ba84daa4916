package run_test

import (
	"slices"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestAFirstLoadMakesTheTablesAndReportsItsRows(t *testing.T) {
	t.Parallel()
	for _, mode := range Modes {
		t.Run(string(mode), func(t *testing.T) {
			s := BareSite(t, simulator.Options{Hotels: 10})
			s.Config.Mode = mode
			s.Load()
			s.InStep()
			s.NoShadow()
			first := s.Report(1)
			Equal(t, "requests: one page, and two calls for each hotel", first.Requests, 21)
			for _, table := range Nine {
				Equal(t, "rows reported for "+table, int(first.Tables[table].Written), s.Number(`SELECT count(*) FROM `+table))
			}
		})
	}
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 50, ChurnPercent: 10, DropPerNight: 4, AddPerNight: 3}, func(t *testing.T, s *Site) {
		all := s.Versions()
		Equal(t, "quiet night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 50, Unchanged: 50})
		Equal(t, "calls", s.Sim.Stats(), simulator.Stats{ListingCalls: 1, HotelCalls: 100})
		Equal(t, "rows after a quiet night", s.Versions(), all)

		s.NextNight()
		changed, dropped := s.Sim.Changed(), s.Sim.Dropped()
		others := slices.DeleteFunc(IDs(1, 50), func(id string) bool { return slices.Contains(changed, id) || slices.Contains(dropped, id) })
		untouched := s.Versions(others...)
		Equal(t, "next night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 49, Written: 8, Unchanged: 41, Removed: 4})
		s.InStep()
		Equal(t, "changed", s.ChangedHotels("changed"), changed)
		Equal(t, "removed", s.ChangedHotels("removed"), dropped)
		Equal(t, "summaries and ratings of removed hotels",
			s.Number(`SELECT count(*) FROM hotel_summaries JOIN hotel_ratings USING (hotel_id) WHERE NOT active`), 4)
		if s.Config.Mode != store.Swap {
			Equal(t, "other hotels' rows", s.Versions(others...), untouched)
		}
	})
}

// A chunk holds 1,000 ids, and so does a page of the listing.
func TestAPartitionOfSeveralChunksIsSyncedWhole(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 1100})
	s.Config.Partitions = 1
	s.Sim.Edit(Rework("small"), IDs(1, 1100)...)
	s.Load()
	s.InStep()
}

func TestRemoveNeedsNoSupplierAndASyncBringsTheHotelBack(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 15})
	unwanted := IDs(1, 12)
	offline := s.With(func(c *run.Config) { c.Profile, c.Supplier.BaseURL, c.Supplier.Key = nil, "", "" })
	Equal(t, "removed", offline.Run(ledger.Succeeded, Remove(append(IDs(1, 12), "unknown")...)).Removed, 12)
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{})
	s.Sim.Mark(simulator.Gone, unwanted...)
	s.InStep()
	s.Sim.Mark(simulator.Unmarked, unwanted...)
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 15, Written: 12, Unchanged: 3})
	s.InStep()
}

func TestSettingsPinTheTuning(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 40})
	s.Config.Fetchers, s.Config.BatchSize, s.Config.Writers, s.Config.Partitions = 3, 7, 1, 4
	p := s.Start(Sync())
	Equal(t, "partitions", p.Ends(ledger.Succeeded).Partitions, report.PartitionCounts{Done: 4})
	Contains(t, p.Log.String(), `"fetchers":3`, `"batch_size":7`, `"writers":1`)
	Equal(t, "largest batch", s.Number(`SELECT max(cardinality(hotel_ids)) FROM public_sync.change_log`), 7)
}
