package run_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// bulkSite reads a file of the simulator's, or with a page size its pages.
func bulkSite(t *testing.T, options simulator.Options, keep simulator.Keep, pageSize int) *Site {
	s := NewSite(t, options)
	s.UseProfile(func(reference []byte) []byte {
		if pageSize > 0 {
			return simulator.PagesProfile(reference, keep, pageSize)
		}
		return simulator.FileProfile(reference, keep, "zstd")
	})
	return s
}

// fromFile asks for a sync from tonight's hotels, with the lines edited.
func fromFile(s *Site, folder string, edit func(lines []string) []string) run.Request {
	var dump bytes.Buffer
	file := filepath.Join(folder, "hotels.jsonl")
	if err := s.Sim.WriteDump(&dump, ""); err != nil {
		s.T.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(strings.Join(edit(slices.Collect(strings.Lines(dump.String()))), "")), 0o600); err != nil {
		s.T.Fatal(err)
	}
	return run.Request{Kind: policy.Full, File: file}
}

func TestAFileInSeveralLanguagesIsSyncedAndAbsenceMeansGone(t *testing.T) {
	t.Parallel()
	for _, mode := range []store.Mode{store.PerTable, store.Swap} {
		t.Run(string(mode), func(t *testing.T) {
			s := bulkSite(t, simulator.Options{Hotels: 30, ChurnPercent: 20, DropPerNight: 2, AddPerNight: 1}, simulator.BulkOnly, 0)
			s.Config.Mode = mode
			s.Speak("en", "de", "zh")
			s.StartWorker()
			s.Load()
			s.NextNight()
			s.Exec(`DELETE FROM hotels_translations WHERE hotel_id = $1`, slices.DeleteFunc(IDs(1, 30), func(id string) bool {
				return slices.Contains(s.Sim.Changed(), id) || slices.Contains(s.Sim.Dropped(), id)
			})[0])
			written := len(s.Sim.Changed()) + 1 // and the one that differs only in its translations
			Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 29, Written: written, Unchanged: 29 - written, Removed: 2})
			s.InStep()
			if err := simcheck.CompareTranslations(t.Context(), s.URL, "public", s.Sim, []string{"de", "zh"}); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestABadFileRemovesNothingAndAHotelThatComesTwiceCountsOnce(t *testing.T) {
	s, folder := bulkSite(t, simulator.Options{Hotels: 20}, simulator.BulkOnly, 0), t.TempDir()
	s.Config.Supplier.BaseURL, s.Config.Supplier.Key = "", ""
	twice := fromFile(s, folder, func(lines []string) []string {
		return append(lines, strings.Replace(lines[0], `"name":"`, `"name":"Second `, 1))
	})
	Equal(t, "counts", s.Run(ledger.Succeeded, twice).Counts(), Counts{Listed: 20, Written: 20})
	s.InStep()

	cut := s.Run(ledger.Failed, fromFile(s, folder, func(lines []string) []string { return append(lines[:15], lines[15][:100]) }))
	Contains(t, cut.Message, "nothing was removed")
	badLine := s.Run(ledger.Partial, fromFile(s, folder, func(lines []string) []string { return slices.Replace(lines, 3, 5, "<html>\n") }))
	Equal(t, "counts", badLine.Counts(), Counts{Listed: 19, Unchanged: 18, Failed: 1})
	Contains(t, fmt.Sprint(badLine.Warnings), "line 4", "none is removed")
	Contains(t, holds(s, 15, fromFile(s, folder, func(lines []string) []string { return lines[:5] })), "15 of 20")
	s.InStep()
}

func TestAHotelThatPagesLackIsAskedForUnlessTheyFallShort(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 20, DropPerNight: 1}, simulator.WithCalls, 8)
	s.Load()
	s.NextNight()
	s.Answer(CallsTo(simulator.Pages), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		_, body := s.Sim.Reply(call)
		_, _ = io.WriteString(w, strings.Replace(string(body), `"total":19`, `"total":25`, 1))
	})
	short := s.Run(ledger.Succeeded, Sync())
	Equal(t, "counts", short.Counts(), Counts{Listed: 19, Unchanged: 19})
	Contains(t, fmt.Sprint(short.Warnings), "19", "25")
	s.Sim.Intercept(nil)
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 19, Unchanged: 19, Removed: 1})
	Equal(t, "calls by id", s.Sim.Stats().HotelCalls, 1)
}

func TestWithoutCallsALesserRunReadsTheSourceForItsHotels(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 12}, simulator.BulkOnly, 5)
	s.Exec(`ALTER TABLE hotels ADD CONSTRAINT refuses CHECK (hotel_id <> 'H0000002')`)
	s.Run(ledger.Partial, Sync())
	s.Exec(`ALTER TABLE hotels DROP CONSTRAINT refuses; UPDATE hotels SET name = 'damaged'`)
	Equal(t, "replay", s.Run(ledger.Succeeded, Replay()).Counts(), Counts{Listed: 1, Written: 1})
	s.Sim.Mark(simulator.Gone, simulator.ID(4))
	Equal(t, "given ids", s.Run(ledger.Succeeded, Sync(IDs(3, 4)...)).Counts(), Counts{Listed: 2, Written: 1, Removed: 1})
	Equal(t, "sampled", s.Run(ledger.Partial, run.Request{Kind: policy.Verify, Sample: 5}).Total, 5)
	Equal(t, "verified", s.Run(ledger.Partial, Verify()).Verify.Different, 9)
	Equal(t, "failures", s.FailedHotels(), nil)
	Equal(t, "calls for a replay of none", s.Run(ledger.Succeeded, Replay()).Requests, 0)
}

func TestAKilledPassIsReadAgainAndAReplacedFileIsNotMixedIn(t *testing.T) {
	s, folder := bulkSite(t, simulator.Options{Hotels: 30}, simulator.BulkOnly, 0), t.TempDir()
	s.Config.BatchSize, s.Config.Writers = 10, 1
	s.Exec(`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN new; END $$;
		CREATE TRIGGER hold BEFORE INSERT ON hotels FOR EACH ROW WHEN (new.hotel_id = 'H0000025') EXECUTE FUNCTION hold()`)
	release := s.Begin(`SELECT pg_advisory_xact_lock(1)`)
	p := s.Fragile().Start(fromFile(s, folder, slices.Clone))
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE settled = 20`)
	p.KillAndExpire()
	release()
	kept := s.Versions(IDs(3, 20)...)

	s.Sim.Mark(simulator.Gone, simulator.ID(1))
	s.Sim.Edit(Rework("new"), simulator.ID(2))
	resumed := s.Run(ledger.Succeeded, fromFile(s, folder, slices.Clone))
	Equal(t, "run", resumed.RunID, 1)
	Equal(t, "counts", resumed.Counts(), Counts{Listed: 29, Written: 29})
	Equal(t, "rows that were written already", s.Versions(IDs(3, 20)...), kept)
	Equal(t, "removed by the next sync", s.Run(ledger.Succeeded, fromFile(s, folder, slices.Clone)).Removed, 1)
	s.InStep(simulator.ID(1))
}

func TestAnEmptySourceRemovesNoHotelThatWasAskedFor(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 3}, simulator.BulkOnly, 5)
	s.Load()
	s.Answer(CallsTo(simulator.Pages), func(w http.ResponseWriter, _ *http.Request, _ simulator.Call) { w.WriteHeader(http.StatusNoContent) })
	Contains(t, s.Run(ledger.Failed, Sync(simulator.ID(1))).Message, "whether they are gone cannot be told")
	s.InStep()
}

func TestAResumedRunForgetsWhichHotelsTheOldSourceLacked(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 10}, simulator.BulkOnly, 5)
	s.Config.Mode = store.Atomic
	s.Load()
	lacked := simulator.ID(4)
	s.Sim.Mark(simulator.Gone, lacked)
	release := s.Begin(`LOCK hotels IN SHARE MODE`)
	first := s.Fragile().Start(Sync())
	s.AwaitBlockedWrite()
	first.KillAndExpire()
	release()

	s.Sim.Mark(simulator.Unmarked, lacked)
	s.Run(ledger.Succeeded, Sync(lacked))
	resumed := s.Run(ledger.Succeeded, Sync())
	Equal(t, "run", resumed.RunID, 2)
	Equal(t, "counts", resumed.Counts(), Counts{Listed: 10, Unchanged: 10})
	s.InStep()
}

func TestWhatAnOldFileOverwroteIsFetchedOnTheNextRefreshingNight(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 20}, simulator.WithListingAndCalls, 0)
	s.Config.Route, s.Config.RefreshNights = policy.ByID, 20
	old := fromFile(s, t.TempDir(), slices.Clone)
	s.Sim.Edit(Rework("new"), IDs(11, 15)...)
	s.Load()
	Equal(t, "overwritten", s.Run(ledger.Succeeded, old).Written, 5)
	Equal(t, "left over", s.Run(ledger.Succeeded, Sync()).Reasons.LeftOver, 5)
	s.InStep()
}

func TestAKilledRunOfALocalFileGoesOnOutsideTheCallingHours(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 3}, simulator.BulkOnly, 0)
	s.Config.Hours = laterHours(time.Now())
	file := fromFile(s, t.TempDir(), slices.Clone)
	release := s.Begin(`LOCK hotel_images IN SHARE MODE`)
	first := s.Fragile().Start(file)
	s.AwaitBlockedWrite()
	first.KillAndExpire()
	release()
	Equal(t, "run", s.Run(ledger.Succeeded, file).RunID, 1)
}

func TestTheCallingHoursDoNotBindTheCallsOfALocalFilesRun(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 3})
	s.UseProfile(func(reference []byte) []byte { return simulator.FileProfile(reference, simulator.WithCalls, "zstd") })
	s.Config.Hours = laterHours(time.Now())
	s.Sim.Mark(simulator.Gone, simulator.ID(3))
	Equal(t, "counts", s.Run(ledger.Succeeded, fromFile(s, t.TempDir(), slices.Clone)).Counts(), Counts{Listed: 2, Unchanged: 2, Removed: 1})
}

func TestASwapDropsWhatItStagedFromAFileThatWasReplaced(t *testing.T) {
	s, folder := LoadedSite(t, simulator.Options{Hotels: 30}), t.TempDir()
	s.UseProfile(func(reference []byte) []byte { return simulator.FileProfile(reference, simulator.BulkOnly, "zstd") })
	s.Config.Mode, s.Config.BatchSize, s.Config.Writers = store.Swap, 10, 1
	s.Exec(`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN new; END $$;
		CREATE TRIGGER hold BEFORE UPDATE ON public_sync.tasks FOR EACH ROW WHEN (new.settled > 20) EXECUTE FUNCTION hold()`)
	release := s.Begin(`SELECT pg_advisory_xact_lock(1)`)
	s.Sim.Edit(Rework("bad"), IDs(1, 3)...)
	p := s.Fragile().Start(fromFile(s, folder, slices.Clone))
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 AND waiting = 3`)
	p.KillAndExpire()
	release()

	// The new file lacks the first hotel, has the second as it is stored, and the third as it was staged.
	s.Sim.Edit(nil, IDs(1, 2)...)
	resumed := s.Run(ledger.Succeeded, fromFile(s, folder, func(lines []string) []string { return lines[1:] }))
	Equal(t, "run", resumed.RunID, 2)
	Equal(t, "names changed", resumed.Columns["hotels.name"].Changed, 1)
	s.InStep()
}
