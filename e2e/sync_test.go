package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hotelsync/internal/simulator"
)

func TestPassingFaultsAreRetried(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 600, ErrorPercent: 3, FaultPercent: 3,
		Faults: []simulator.Fault{simulator.Disconnect, simulator.Cut, simulator.HTMLPage, simulator.ErrorDocument}})
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 600, Written: 600})
	if s.sim.Stats().Faults == 0 {
		t.Error("no call met a fault")
	}
	s.inStep()
}

func TestBrokenHotelsAreCompensatedAndReplayed(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 300})
	broken := ids(10, 14)
	s.sim.Mark(simulator.Broken, broken...)
	equal(t, "first night", s.run(3, "sync").counts, counts{Listed: 300, Written: 295, Failed: 5})
	s.inStep(broken...)
	equal(t, "failed hotels", s.failedHotels(), broken)
	first := s.failures()[0]
	equal(t, "stage", first.Stage, "fetch")
	equal(t, "attempts", first.Attempts, 4)
	contains(t, first.Error, "500")

	// Every hotel of this replay is broken, and that is no outage.
	equal(t, "early replay", s.run(3, "replay").counts, counts{Listed: 5, Failed: 5})
	equal(t, "entries", len(s.failures()), 5)

	s.sim.Mark(simulator.Unmarked, broken...)
	s.sim.Mark(simulator.Gone, broken[4])
	equal(t, "replay of another stage", s.run(0, "replay", "--stage", "write").counts, counts{})
	equal(t, "replay by id", s.run(0, "replay", broken[0]).counts, counts{Listed: 1, Written: 1})
	s.run(0, "sync", broken[1])
	equal(t, "left", s.failedHotels(), broken[2:])
	equal(t, "replay", s.run(0, "replay").counts, counts{Listed: 3, Written: 2})
	equal(t, "left", s.failedHotels(), nil)
	s.inStep()
}

func TestNarrowedSyncsFetchOnlyTheirHotels(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 300, ChurnPercent: 10})
	s.nextNight()
	changed := s.sim.Changed()
	file := filepath.Join(t.TempDir(), "ids.csv")
	if err := os.WriteFile(file, []byte("\ufeffName,ID\r\nfirst,"+changed[0]+"\r\n\r\nsecond,"+changed[1]+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	equal(t, "by ids", s.run(0, "sync", "--ids-file", file, changed[1], changed[2]).counts, counts{Listed: 3, Written: 3})
	equal(t, "calls", s.sim.Stats(), simulator.Stats{HotelCalls: 6})
	equal(t, "since", s.run(0, "sync", "--since", "24h").counts, counts{Listed: 30, Written: 27, Unchanged: 3})
	s.inStep()
}

func TestRemoveNeedsNoSupplierAndASyncBringsTheHotelBack(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 30})
	unwanted := ids(1, 20)
	equal(t, "removed", s.with("API_KEY=", "UPSTREAM_URL=").run(0, append([]string{"remove", "unknown"}, unwanted...)...).Removed, 20)
	equal(t, "calls", s.sim.Stats(), simulator.Stats{})
	s.sim.Mark(simulator.Gone, unwanted...)
	s.inStep()
	s.sim.Mark(simulator.Unmarked, unwanted...)
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 30, Written: 20, Unchanged: 10})
	s.inStep()
}

func TestAnotherSupplierIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20})
	before := s.versions()
	contains(t, s.with("SUPPLIER=liteapi").refusal(1, "sync"), "reference", "liteapi", "HOTELSYNC_SCHEMA")
	equal(t, "calls", s.sim.Stats(), simulator.Stats{})
	equal(t, "rows", s.versions(), before)
	equal(t, "runs", len(s.runs()), 1)
}

func TestSchemasInOneDatabaseSyncSideBySide(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 200})
	first, second := s.with("SCHEMA=east").start("sync"), s.with("SCHEMA=user").start("sync")
	equal(t, "first", first.report(0).Written, 200)
	equal(t, "second", second.report(0).Written, 200)
	equal(t, "hotels", s.number(`SELECT count(*) FROM east.hotels JOIN "user".hotels USING (hotel_id)`), 200)
}

func TestTheLogIsJSONWithTheRunAndNoHealthyHotel(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 200})
	p := s.with("RATE=1000", "LOG_LEVEL=debug").startPlain("sync").exits(0)
	log := p.stderr.String()
	for line := range strings.Lines(log) {
		var entry struct {
			RunID int `json:"run_id"`
		}
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.RunID != 1 || strings.Contains(line, "H000") {
			t.Errorf("unwanted line (%v): %s", err, line)
		}
	}
	contains(t, log, "fetching should take about", `"batch_size":`, `"fetchers":`, `"writers":`, "batch done", "run ended")
	contains(t, p.stdout.String(), append([]string{"succeeded", "200 written"}, nine...)...)
}

func TestSettingsPinTheTuning(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 100})
	p := s.with("FETCHERS=3", "BATCH_SIZE=7", "WRITERS=1", "PARTITIONS=4").start("sync")
	equal(t, "partitions", p.report(0).Partitions, partitions{Done: 4})
	contains(t, p.stderr.String(), `"fetchers":3`, `"batch_size":7`, `"writers":1`)
	equal(t, "largest batch", s.number(`SELECT max(cardinality(hotel_ids)) FROM public_sync.change_log`), 7)
}

func TestOldRunsAndResolvedEntriesArePruned(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 50})
	s.sim.Mark(simulator.Broken, ids(1, 2)...)
	s.run(3, "sync")
	s.sim.Mark(simulator.Unmarked, simulator.ID(1))
	s.run(3, "replay")
	s.run(3, "sync")
	s.exec(`UPDATE public_sync.runs SET stopped_at = stopped_at - interval '1 year';
		UPDATE public_sync.compensation SET resolved_at = resolved_at - interval '1 year'`)
	s.run(0, "sync", "--since", "1h")
	equal(t, "runs kept", column[int](s, `SELECT id FROM public_sync.runs ORDER BY id`), []int{3, 4})
	equal(t, "entries kept", column[string](s, `SELECT hotel_id FROM public_sync.compensation`), ids(2, 2))
	equal(t, "changes kept", s.number(`SELECT count(*) FROM public_sync.hotel_changes`), 0)
	equal(t, "old jobs", s.number(`SELECT count(*) FROM public_sync.river_job WHERE queue <> 'run_4'`), 0)
	contains(t, s.refusal(1, "changes", "--after", "1"), "pruned", "HOTELSYNC_RETENTION")
}

func TestOneSitesTablesAreKeptOutOfAnothersBookkeeping(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 5}).with("WRITE_MODE=swap")
	for _, schemas := range [][2]string{{"hotel_sync", "hotel"}, {"site", "site_sync"}} {
		s.with("SCHEMA="+schemas[0]).run(0, "sync")
		contains(t, s.with("SCHEMA="+schemas[1]).refusal(1, "sync"), "HOTELSYNC_SCHEMA")
		equal(t, "hotels", s.number(`SELECT count(*) FROM `+schemas[0]+`.hotels`), 5)
	}
}

func TestAnUnrelatedTableOfTheSameNameIsRefused(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 5})
	s.exec(`CREATE TABLE hotels (hotel_id bigint PRIMARY KEY, name text)`)
	contains(t, s.refusal(1, "sync"), "table public.hotels has no column hotel_id of type text", "HOTELSYNC_SCHEMA")
	equal(t, "tables", s.number(`SELECT count(*) FROM pg_tables WHERE schemaname LIKE 'public%'`), 1)
}
