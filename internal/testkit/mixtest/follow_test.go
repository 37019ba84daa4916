package mixtest

import (
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/history"
	"hotelsync/internal/search"
)

// followed is what a follower of the feed has learnt.
type followed struct {
	cursor *int64
	// addedIn has the run that was last told to have added a hotel, until it is told to be removed.
	addedIn map[string]int64
	// names are the hotels' as the model had them when the feed last told of their main rows.
	names map[string]string
}

// faultsInFeed lets the log's entries through a few at a time, as to a follower who reads while the run writes.
func (w *world) faultsInFeed() (found []string) {
	f := &w.followed
	if f.addedIn == nil {
		f.addedIn, f.names = map[string]int64{}, map[string]string{}
	}
	const entriesAtOnce = 7
	first, last := w.site.Number(`SELECT coalesce(min(id), 1) FROM public_sync.change_log WHERE NOT in_feed`), w.site.Number(`SELECT coalesce(max(id), 0) FROM public_sync.change_log WHERE NOT in_feed`)
	w.site.Exec(`UPDATE public_sync.change_log SET in_feed = true WHERE NOT in_feed`)
	shown := w.shownNames()
	for from := first; from <= last; from += entriesAtOnce {
		w.site.Exec(`UPDATE public_sync.change_log SET in_feed = false WHERE id >= $1 AND id < $2`, from, from+entriesAtOnce)
		changes, next, err := history.ReadFeed(w.t.Context(), w.site.Operator().DB, f.cursor, 10_000)
		w.must(err)
		f.cursor = &next
		for _, c := range changes {
			switch {
			case c.Change == "added" && f.addedIn[c.HotelID] == c.RunID:
				found = append(found, fmt.Sprintf("the feed tells again that run %d added %s", c.RunID, c.HotelID))
			case c.Change == "added":
				f.addedIn[c.HotelID] = c.RunID
			case c.Change == "removed":
				delete(f.addedIn, c.HotelID)
			}
			if slices.Contains(c.Tables, w.layout.main.name) {
				f.names[c.HotelID] = shown[c.HotelID]
			}
		}
	}
	for id := range shown {
		if f.addedIn[id] == 0 {
			found = append(found, "the feed has not told that "+id+" was added")
		}
	}
	return found
}

// shownNames returns the name of each hotel that the model has stored.
func (w *world) shownNames() map[string]string {
	names := map[string]string{}
	for _, s := range w.model.where(func(r row) bool { return r.table == w.layout.main }) {
		if r := w.model.rows[s]; r.values["listed"] != "false" && !strings.HasPrefix(r.hotel, "other") {
			names[r.hotel] = r.values[w.layout.main.translated]
		}
	}
	return names
}

// faultsInSearch looks for each hotel by its id and by its name. Search knows a name as a run last wrote it.
func (w *world) faultsInSearch() (found []string) {
	ctx, db := w.t.Context(), w.site.Operator().DB
	for more := true; more; {
		var err error
		more, err = search.Advance(ctx, db)
		w.must(err)
	}
	shown := w.shownNames()
	for id, name := range w.followed.names {
		if name != shown[id] {
			continue // edited by hand since
		}
		text := strings.ToUpper(name)
		if name == "" {
			text = id
		}
		matches, err := search.Find(ctx, db, text, 100)
		w.must(err)
		_, want := shown[id]
		if got := slices.ContainsFunc(matches, func(m search.Match) bool { return m.HotelID == id && m.Name == name }); got != want || !want && len(matches) > 0 {
			found = append(found, fmt.Sprintf("a search for %q finds %v, and %s is stored: %v", text, matches, id, want))
		}
	}
	return found
}
