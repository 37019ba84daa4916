package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/store"
)

// follower reads the feed as an indexer would.
type follower struct {
	*site
	cursor string
}

func (f *follower) catchUp(limit int) (changes []history.FeedChange) {
	f.t.Helper()
	for {
		page := call[changePage](f.site, http.StatusOK, fmt.Sprintf("GET /api/changes?limit=%d&after=%s", limit, f.cursor), "")
		if len(page.Changes) > limit {
			f.t.Fatalf("got %d changes for a limit of %d", len(page.Changes), limit)
		}
		changes, f.cursor = append(changes, page.Changes...), page.Next
		if len(page.Changes) == 0 {
			return changes
		}
	}
}

func (f *follower) want(want ...string) {
	f.t.Helper()
	var got []string
	for _, c := range f.catchUp(2) {
		got = append(got, fmt.Sprint(c.HotelID, " ", c.Change, " ", c.Tables))
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("got %q, want %q", got, want)
	}
}

func logEntry(table, ids string) string {
	return `INSERT INTO public_sync.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids) VALUES (1, '` + table + `', false, 0, 0, '{` + ids + `}');`
}

func TestFeedHasWhatCommitsOutOfOrder(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	f, slow := follower{site: s}, s.connect()
	f.want()
	_, err := slow.Exec(t.Context(), `BEGIN;`+logEntry("hotels", "a,b,c"))
	s.check(err)
	s.exec(logEntry("hotels", "d,e,f") + logEntry("hotel_rooms", "e"))
	f.want("d changed [hotels]", "f changed [hotels]", "e changed [hotel_rooms hotels]")
	_, err = slow.Exec(t.Context(), `COMMIT`)
	s.check(err)
	f.want("a changed [hotels]", "b changed [hotels]", "c changed [hotels]")
	f.want()

	f.cursor = "4" // a follower that crashed before it saved its cursor
	f.want("b changed [hotels]", "c changed [hotels]")
	for _, query := range []string{"after=7", "after=-1", "after=x", "limit=0"} {
		s.expect(http.StatusBadRequest, "GET /api/changes?"+query, "", nil)
	}
}

func TestFeedTellsOnceThatARunAddedAHotel(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	f := follower{site: s}
	add := func(table, ids string) {
		s.exec(logEntry(table, ids) + `UPDATE public_sync.change_log SET added = true WHERE NOT in_feed`)
	}
	add("hotels", "a")
	f.want("a added [hotels]")
	add("hotel_rooms", "a,b")
	f.want("b added [hotel_rooms]", "a changed [hotel_rooms]")
	s.exec(strings.Replace(logEntry("hotels", "a"), "false", "true", 1))
	f.want("a removed [hotels]")
	add("hotels", "a,b")
	f.want("a added [hotels]", "b changed [hotels]")
}

func TestFeedFollowsRunsAsTheyWrite(t *testing.T) {
	t.Parallel()
	for _, mode := range []store.Mode{store.PerTable, store.Swap} {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			s := newSite(t, setup{mode: mode})
			f := follower{site: s}
			id := call[report.Run](s, http.StatusAccepted, "POST /api/runs", "").RunID
			seen, told := map[string]int{}, map[string]bool{}
			for running := true; running; {
				running = call[runDetail](s, http.StatusOK, fmt.Sprint("GET /api/runs/", id), "").Status == ledger.Running
				for _, c := range f.catchUp(7) {
					if told[c.HotelID] == (c.Change == "added") {
						t.Errorf("%+v, told before: %v", c, told[c.HotelID])
					}
					told[c.HotelID] = true
					for _, table := range c.Tables {
						seen[fmt.Sprint(c.HotelID, table, c.RunID)]++
					}
				}
			}
			logged := map[string]int{}
			s.check(report.ChangesOf(t.Context(), s.engine.DB.Conn, id, func(c report.Change) error {
				for _, table := range c.Tables {
					logged[fmt.Sprint(c.HotelID, table, id)] = 1
				}
				return nil
			}))
			if len(logged) < 20 || !maps.Equal(seen, logged) {
				t.Errorf("followed %v\nlogged %v", seen, logged)
			}

			s.supplier.Update(func(o *simulator.Options) { o.Night, o.DropPerNight, o.AddPerNight, o.ChurnPercent = 2, 1, 2, 15 })
			s.finish(ledger.Succeeded, "POST /api/runs", "")
			kinds := map[string]int{}
			for _, c := range f.catchUp(4) {
				kinds[c.Change]++
			}
			if want := map[string]int{"added": 2, "changed": 3, "removed": 1}; !maps.Equal(kinds, want) {
				t.Errorf("the second night had %v, want %v", kinds, want)
			}
		})
	}
}

func TestFeedRefusesOnlyCursorsThatHaveMissedChanges(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	pruneAll := func() {
		s.exec(`UPDATE public_sync.runs SET stopped_at = stopped_at - interval '2 hours', kind = 'targeted'`) // the last full sync would be kept
		s.finish(ledger.Succeeded, "POST /api/runs", "")
	}
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	behind, f := call[changePage](s, http.StatusOK, "GET /api/changes?limit=19", "").Next, follower{site: s}
	f.catchUp(100)
	pruneAll()
	f.want()
	if got := s.expect(http.StatusGone, "GET /api/changes?after="+behind, "", nil); !strings.Contains(got.body, "HOTELSYNC_RETENTION") {
		t.Errorf("got %s", got.body)
	}

	s.exec(strings.Replace(logEntry("hotels", "unread"), "(1,", "(2,", 1))
	pruneAll()
	s.expect(http.StatusGone, "GET /api/changes?after="+f.cursor, "", nil)
	f.cursor = ""
	s.exec(logEntry("hotels", "a"))
	f.want("a changed [hotels]")
}
