package mixtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hotelsync/internal/testkit/runtest"
)

// storedRow is a row as the database has it.
type storedRow struct {
	Hotel  string
	Values values
}

// rowIDs are the ids that the database has given. The model cannot foresee one, so it learns each at first sight.
type rowIDs struct {
	of   map[serial]string
	used map[string]bool // by table and id
}

// check says what is wrong with a row's id, if anything.
func (ids rowIDs) check(s serial, t *table, id string) string {
	known, seen := ids.of[s]
	switch {
	case seen && id != known:
		return fmt.Sprintf("has id %s, want %s", id, known)
	case !seen && ids.used[t.name+" "+id]:
		return fmt.Sprintf("is a new row, but has id %s, which another had", id)
	}
	ids.of[s], ids.used[t.name+" "+id] = id, true
	return ""
}

const differencesShown = 12

// check ends the test unless the tables and the held hotels are as the model has them.
func (w *world) check() {
	found := append(w.differences(), w.staleInMirror()...)
	found = slices.Concat(found, w.faultsInFeed(), w.faultsInSearch())
	got := runtest.Column[string](w.site, `SELECT DISTINCT hotel_id FROM public_sync.hold_hotels ORDER BY 1`)
	if want := w.held.ids(); !slices.Equal(got, want) {
		found = slices.Insert(found, 0, fmt.Sprintf("%v are held, want %v: %+v", got, want, w.site.Held()))
	}
	w.failOn(found)
}

func (w *world) failOn(differences []string) {
	if count := len(differences); count > 0 {
		w.t.Fatalf("%d differences in step %d:\n%s", count, w.stepNumber, strings.Join(differences[:min(count, differencesShown)], "\n"))
	}
}

// differences lists where the tables are not as the model has them.
func (w *world) differences() (found []string) {
	for _, t := range w.layout.withTranslations() {
		found = append(found, w.differencesIn(t)...)
	}
	slices.Sort(found)
	return found
}

func (w *world) differencesIn(t *table) (found []string) {
	stored := map[string]values{}
	for _, r := range w.read(t) {
		at := address(t, r.Hotel, r.Values)
		if stored[at] != nil {
			found = append(found, at+" is there twice")
		}
		stored[at] = r.Values
	}
	for _, s := range w.model.where(func(r row) bool { return r.table == t }) {
		want := w.model.rows[s]
		at := address(t, want.hotel, want.values)
		got, exists := stored[at]
		delete(stored, at)
		if !exists {
			found = append(found, fmt.Sprintf("%s is missing: %v", at, want.values))
			continue
		}
		id := got["id"]
		delete(got, "id")
		if !maps.Equal(got, want.values) {
			columns := differingColumns(got, want.values)
			found = append(found, fmt.Sprintf("%s has %v, want %v", at, got.only(columns...), want.values.only(columns...)))
		}
		if !t.hasID {
			continue
		}
		if fault := w.ids.check(s, t, id); fault != "" {
			found = append(found, at+" "+fault)
		}
	}
	for at, got := range stored {
		found = append(found, fmt.Sprintf("%s should not be there: %v", at, got))
	}
	return found
}

// read returns every column but those that name the hotel.
func (w *world) read(t *table) []storedRow {
	return runtest.Column[storedRow](w.site, `
		SELECT jsonb_build_object('Hotel', `+t.hotelSQL+`, 'Values', (
			SELECT jsonb_object_agg(key, value) FROM jsonb_each_text(to_jsonb(t))
			WHERE value IS NOT NULL AND key NOT IN ('hotel_id', 'property_id', 'supplier', 'supplier_code')))
		FROM `+t.name+` t`)
}

func address(t *table, hotel string, v values) string {
	parts := []string{hotel, t.name}
	for _, column := range t.key {
		parts = append(parts, v[column])
	}
	return strings.Join(parts, " ")
}

// addressSQL gives the address of the row t.
func addressSQL(t *table) string {
	return `concat_ws(' ', ` + strings.Join(append([]string{t.hotelSQL, "'" + t.name + "'"}, t.key...), ", ") + `)`
}
