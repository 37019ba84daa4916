package mixtest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"hotelsync/internal/run"
	"hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// hand changes what hotelsync has written, in both the site and the model.
type hand struct {
	*world
	random *rand.Rand
	// untouched are the hotels that are left. Each gets one edit, so it does not matter which night heals it.
	untouched []string
}

// editByHand damages rows and a whole table, which the next night must heal.
func (w *world) editByHand(random *rand.Rand) {
	h := &hand{world: w, random: random}
	n := h.wholeNight(len(w.languages) == 0)
	n.allowRemovals = n.allowRemovals || !n.provesAbsence()
	w.passNight(random, n) // so that the next recalls the hotels that stay as they are
	w.catalogue.moveOn(random)
	h.chooseHotels()
	h.editRows()
	pick(random, []func(){func() {}, h.truncate, h.restoreCopy, h.replaceColumn})()
	w.passNight(random, n)
	w.check()
	// This takes two more nights, so the short test does it in one write mode only.
	if w.site.Config.Mode == store.PerTable || w.stepNumber >= stepsPerRound {
		h.editDuringNight()
	}
	w.model.runs = nil // the model does not know what an undo makes of a damaged row
}

// editDuringNight damages rows while a run is under way and while it is paused. The night after must leave none damaged.
func (h *hand) editDuringNight() {
	h.chooseHotels()
	interrupted := h.wholeNight(false)
	interrupted.meanwhile = h.editRows
	h.passNight(h.random, interrupted)
	h.passNight(h.random, h.wholeNight(len(h.languages) == 0))
}

func (h *hand) wholeNight(mayBeFromFile bool) night {
	for {
		n := h.drawNight(h.random)
		if n.outage.language == "" && (mayBeFromFile || n.route != fromFile) {
			return n
		}
	}
}

// pause calls meanwhile as a run waits for the supplier, and again once its process is dead.
func (w *world) pause(site *runtest.Site, request run.Request, supplier *supplier, meanwhile func()) {
	supplier.hangAfter(1)
	process := site.Fragile().Start(request)
	site.Await("a request to hang", supplier.isHanging)
	w.say("the run is under way")
	meanwhile()
	process.KillAndExpire()
	w.say("the run is paused")
	meanwhile()
	supplier.answerAll()
}

func (h *hand) chooseHotels() {
	h.untouched = nil
	for _, offered := range h.catalogue.offered(firstLanguage) {
		if h.model.holds(offered.ID) {
			h.untouched = append(h.untouched, offered.ID)
		}
	}
	h.random.Shuffle(len(h.untouched), func(i, j int) { h.untouched[i], h.untouched[j] = h.untouched[j], h.untouched[i] })
}

func (h *hand) editRows() {
	edits := []func(){h.reword, h.deleteRow, h.addRow, h.moveRow}
	for _, at := range h.random.Perm(len(edits)) {
		edits[at]()
	}
}

// takeRow uses up a hotel, and returns one of its rows in the tables or their translations, or 0.
// It passes over rows that have translations if they are to go, as those would have to go too.
func (h *hand) takeRow(isToGo bool, tables ...*table) serial {
	for at, id := range h.untouched {
		rows := h.model.where(func(r row) bool { return r.hotel == id && slices.Contains(tables, r.table) })
		rows = slices.DeleteFunc(rows, func(s serial) bool {
			return isToGo && len(h.model.where(func(r row) bool { return r.translates == s })) > 0
		})
		if len(rows) > 0 {
			h.untouched = slices.Delete(h.untouched, at, at+1)
			return pick(h.random, rows)
		}
	}
	return 0
}

// is gives the condition that t is this row.
func (h *hand) is(s serial) string {
	r := h.model.rows[s]
	return fmt.Sprintf("%s = '%s'", addressSQL(r.table), address(r.table, r.hotel, r.values))
}

func (h *hand) exec(format string, args ...any) {
	h.say("by hand: "+format, args...)
	h.site.Exec(fmt.Sprintf(format, args...))
}

func (h *hand) reword() {
	t := pick(h.random, []*table{h.layout.main, h.layout.rooms, h.layout.policies})
	s := h.takeRow(false, t, t.translations)
	if s == 0 {
		return
	}
	h.exec(`UPDATE %s t SET %s = 'by hand' WHERE %s`, h.model.rows[s].table.name, t.translated, h.is(s))
	h.model.update(s, values{t.translated: "by hand"})
}

func (h *hand) deleteRow() {
	s := h.takeRow(true, h.layout.rooms, h.layout.policies, h.layout.policies.translations)
	if s == 0 {
		return
	}
	h.exec(`DELETE FROM %s t WHERE %s`, h.model.rows[s].table.name, h.is(s))
	h.model.delete(s)
}

// strayPosition is past the end of every list.
const strayPosition = "90"

func (h *hand) addRow() {
	t := h.layout.policies
	beside := h.takeRow(false, t)
	if beside == 0 {
		return
	}
	h.exec(`INSERT INTO %[1]s (%[2]s, %[3]s, kind, body) SELECT %[2]s, %[4]s, 'stray', 'by hand' FROM %[1]s t WHERE %[5]s`,
		t.name, h.layout.policyLink, t.key[0], strayPosition, h.is(beside))
	h.model.insert(row{table: t, hotel: h.model.rows[beside].hotel, values: values{t.key[0]: strayPosition, "kind": "stray", "body": "by hand"}})
}

// besideRowByHand has a row added by hand for as long as an undo takes, which must leave it.
func (w *world) besideRowByHand(random *rand.Rand, undo func()) {
	h := &hand{world: w, random: random}
	h.chooseHotels()
	h.addRow()
	undo()
	w.check()
	h.exec(`DELETE FROM %s WHERE kind = 'stray'`, w.layout.policies.name)
	recorded := w.model.runs[len(w.model.runs)-1]
	for _, s := range w.model.where(func(r row) bool { return r.values["kind"] == "stray" }) {
		w.model.delete(s)
		delete(recorded.before, s)
		delete(recorded.after, s)
	}
}

func (h *hand) moveRow() {
	t := h.layout.policies
	s, beside := h.takeRow(true, t), h.takeRow(false, t)
	if s == 0 || beside == 0 {
		return
	}
	h.exec(`UPDATE %[1]s t SET %[2]s = (SELECT %[2]s FROM %[1]s t WHERE %[3]s), %[4]s = %[5]s WHERE %[6]s`,
		t.name, h.layout.policyLink, h.is(beside), t.key[0], strayPosition, h.is(s))
	h.model.rows[s] = row{table: t, hotel: h.model.rows[beside].hotel, values: h.model.rows[s].values.with(values{t.key[0]: strayPosition})}
}

func (h *hand) truncate() {
	t := h.layout.policies
	h.exec(`TRUNCATE %s, %s`, t.name, t.translations.name)
	for _, s := range h.model.where(func(r row) bool { return r.table == t }) {
		h.model.delete(s)
	}
}

// restoreCopy brings back as many rows as there were, with other texts.
func (h *hand) restoreCopy() {
	t := h.layout.policies
	h.exec(`
		CREATE TEMP TABLE originals ON COMMIT DROP AS TABLE %[1]s;
		CREATE TEMP TABLE translations ON COMMIT DROP AS TABLE %[2]s;
		UPDATE originals SET body = 'restored';
		TRUNCATE %[1]s, %[2]s;
		INSERT INTO %[1]s OVERRIDING SYSTEM VALUE TABLE originals;
		INSERT INTO %[2]s OVERRIDING SYSTEM VALUE TABLE translations`, t.name, t.translations.name)
	h.setEverywhere(t, values{"body": "restored"})
}

// replaceColumn changes what every row holds, and writes none.
func (h *hand) replaceColumn() {
	t := h.layout.rooms
	h.exec(`ALTER TABLE %[1]s DROP %[2]s; ALTER TABLE %[1]s ADD %[2]s text`, t.name, t.translated)
	h.setEverywhere(t, values{t.translated: ""})
}

func (h *hand) setEverywhere(t *table, changes values) {
	for _, s := range h.model.where(func(r row) bool { return r.table == t }) {
		h.model.update(s, changes)
	}
}
