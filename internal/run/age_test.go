package run_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// keepDump has the supplier serve tonight's file from now on, as made at the given time.
func keepDump(s *Site, made time.Time) {
	_, content := s.Sim.Reply(simulator.Call{Endpoint: simulator.DumpFile})
	s.Answer(CallsTo(simulator.DumpFile), func(w http.ResponseWriter, r *http.Request, _ simulator.Call) {
		http.ServeContent(w, r, "", made, bytes.NewReader(content))
	})
}

// agedFile asks for a sync from a file of tonight's hotels that has the given time.
func agedFile(s *Site, made time.Time) run.Request {
	request := fromFile(s, s.T.TempDir(), slices.Clone)
	if err := os.Chtimes(request.File, made, made); err != nil {
		s.T.Fatal(err)
	}
	return request
}

func TestOlderContentNeverOverwritesNewer(t *testing.T) {
	t.Parallel()
	download := func(s *Site, made time.Time) run.Request {
		keepDump(s, made)
		return Sync()
	}
	for name, c := range map[string]struct {
		source func(*Site, time.Time) run.Request
		mode   store.Mode
	}{
		"a download":           {download, store.PerTable},
		"a download to a swap": {download, store.Swap},
		"a local file":         {agedFile, store.Atomic},
	} {
		t.Run(name, func(t *testing.T) {
			s := bulkSite(t, simulator.Options{Hotels: 5}, simulator.WithCalls, 0)
			s.Config.Mode = c.mode
			renamed, closed, opened, damaged := simulator.ID(1), simulator.ID(2), simulator.ID(3), simulator.ID(4)
			s.Sim.Mark(simulator.Gone, opened)
			old := c.source(s, time.Now().Add(-6*24*time.Hour))
			s.Run(ledger.Succeeded, old)

			s.Sim.Edit(Rework("new"), renamed)
			s.Sim.Mark(simulator.Gone, closed)
			s.Sim.Mark(simulator.Unmarked, opened)
			s.Run(ledger.Succeeded, Sync(renamed, closed, opened))
			s.Exec(`UPDATE hotels SET name = 'damaged' WHERE hotel_id = $1`, damaged)

			// Without calls, nothing would save a hotel that the file lacks.
			s.UseProfile(func(reference []byte) []byte { return simulator.FileProfile(reference, simulator.BulkOnly, "zstd") })
			again := s.Run(ledger.Succeeded, AllowingRemovals(old))
			Equal(t, "written and removed", []int{again.Written, again.Removed}, []int{1, 0})
			Contains(t, fmt.Sprint(again.Warnings), "2 hotels stay as they are")
			s.InStep()
		})
	}
}

func TestAFileOverwritesWhatWasCheckedWithinItsClocksMargin(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 3})
	s.UseProfile(func(reference []byte) []byte { return simulator.FileProfile(reference, simulator.BulkOnly, "zstd") })
	s.Sim.Edit(Rework("new"), simulator.ID(1))
	checked := s.Report(1).StartedAt
	Equal(t, "written from before the margin", s.Run(ledger.Succeeded, agedFile(s, checked.Add(-11*time.Minute))).Written, 0)
	Equal(t, "written from within it", s.Run(ledger.Succeeded, agedFile(s, checked.Add(-9*time.Minute))).Written, 1)
}

func TestAnOlderLocalFileLeavesWhatANewerOneBrought(t *testing.T) {
	s := bulkSite(t, simulator.Options{Hotels: 5}, simulator.BulkOnly, 0)
	renamed, closed, opened, reverted := simulator.ID(1), simulator.ID(2), simulator.ID(3), simulator.ID(4)
	daysOld := func(days int) run.Request {
		return AllowingRemovals(agedFile(s, time.Now().AddDate(0, 0, -days)))
	}
	s.Sim.Mark(simulator.Gone, opened)
	s.Sim.Edit(Rework("usual"), reverted)
	s.Run(ledger.Succeeded, daysOld(9))
	s.Sim.Edit(Rework("for a day"), reverted)
	older := daysOld(6)

	s.Sim.Edit(Rework("usual"), reverted) // so the newer file finds it unchanged
	s.Sim.Edit(Rework("new"), renamed)
	s.Sim.Mark(simulator.Gone, closed)
	s.Sim.Mark(simulator.Unmarked, opened)
	newer := daysOld(3)
	s.Run(ledger.Succeeded, newer)

	left := s.Run(ledger.Succeeded, older)
	Equal(t, "written and removed", []int{left.Written, left.Removed}, []int{0, 0})
	Contains(t, fmt.Sprint(left.Warnings), "4 hotels stay as they are", "touch")
	s.Exec(`UPDATE hotels SET name = 'damaged' WHERE hotel_id = $1`, renamed)
	Equal(t, "written by the same file again", s.Run(ledger.Succeeded, newer).Written, 1)
	s.InStep()

	if err := os.Chtimes(older.File, time.Now(), time.Now()); err != nil {
		t.Fatal(err)
	}
	touched := s.Run(ledger.Succeeded, older)
	Equal(t, "written and removed once it is touched", []int{touched.Written, touched.Removed}, []int{3, 1})

	s.Run(ledger.Succeeded, Undo(touched.RunID))
	s.Sim.Edit(Rework("newest"), renamed)
	Equal(t, "written once that is undone", s.Run(ledger.Succeeded, daysOld(1)).Written, 1)
	s.InStep()
}
