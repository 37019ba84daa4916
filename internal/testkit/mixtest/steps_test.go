package mixtest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"hotelsync/internal/run"
	"hotelsync/internal/testkit/runtest"
)

// step does one thing to both the site and the model, and says what.
type step func(*world, *rand.Rand)

// stepKinds are drawn in proportion to their weights.
var stepKinds = []struct {
	weight int
	step   step
}{
	{9, (*world).syncNight},
	{1, (*world).crashAndResume},
	{1, (*world).refuseNames},
	{1, (*world).passBadSpell},
	{3, (*world).switchLanguages},
	{3, (*world).editUserColumns},
	{2, (*world).growModel},
	{1, (*world).removeByHand},
	{5, (*world).undoRuns},
}

// stepsPerRound end with edits by hand, since no undo can reach back past those.
const stepsPerRound = 9

// drawStep begins with two nights and some edits, so that later steps have something to lose. A bad spell follows.
func drawStep(random *rand.Rand, number int) step {
	opening := []step{(*world).syncNight, (*world).editUserColumns, (*world).syncNight, (*world).passBadSpell}
	if number < len(opening) {
		return opening[number]
	}
	if number%stepsPerRound == stepsPerRound-1 {
		return (*world).editByHand
	}
	var steps []step
	for _, kind := range stepKinds {
		steps = append(steps, slices.Repeat([]step{kind.step}, kind.weight)...)
	}
	return pick(random, steps)
}

var languageSettings = [][]string{nil, {"de"}, {"fr"}, {"de", "fr"}, {"fr", "de"}}

func (w *world) switchLanguages(random *rand.Rand) {
	w.languages = pick(random, languageSettings)
	w.say("further languages are now %v", w.languages)
}

// editUserColumns writes a new value into a third of the rows that have a column of the user's.
func (w *world) editUserColumns(random *rand.Rand) {
	w.say("the user edits their columns")
	for _, t := range w.layout.withTranslations() {
		for _, column := range t.editable {
			var addresses, texts []string
			for _, s := range w.model.where(func(r row) bool { return r.table == t }) {
				if random.IntN(3) != 0 {
					continue
				}
				r, text := w.model.rows[s], fmt.Sprintf("edit%d.%d", w.stepNumber, s)
				w.model.update(s, values{column: text})
				addresses, texts = append(addresses, address(t, r.hotel, r.values)), append(texts, text)
			}
			w.site.Exec(`UPDATE `+t.name+` t SET `+column+` = e.text FROM unnest($1::text[], $2::text[]) e (address, text)
				WHERE e.address = `+addressSQL(t), addresses, texts)
		}
	}
}

func (w *world) growModel(random *rand.Rand) {
	switch {
	case !w.growth.FaxMapped && (w.growth.FloorMapped || random.IntN(2) == 0):
		w.say("the user's column fax becomes mapped")
		w.growth.FaxMapped = true
		w.layout.main.editable = slices.DeleteFunc(w.layout.main.editable, func(column string) bool { return column == "fax" })
	case !w.growth.FloorMapped:
		w.say("the model gains the column floor")
		w.growth.FloorMapped = true
		if w.layout.schema != "" { // hotelsync alters only tables with plain names
			w.site.Exec(`ALTER TABLE ` + w.layout.rooms.name + ` ADD floor integer`)
		}
	default:
		w.syncNight(random)
	}
}

func (w *world) removeByHand(random *rand.Rand) {
	id := pick(random, w.catalogue.hotels).ID
	w.say("remove %s", id)
	runID := w.finish(w.siteWithoutSupplier(), runtest.Remove(id), false)
	w.model.record(runID, func() { w.model.remove(id) })
	w.absences.forgetRemoved(w.model)
}

// undoRuns undoes the last run or an earlier one. Either may be an undo.
func (w *world) undoRuns(random *rand.Rand) {
	runs := w.model.runs
	if len(runs) == 0 { // the steps before were left out, or edited by hand
		return
	}
	reach := pick(random, []int{1, 1, 3, 3, len(runs)})
	target := pick(random, runs[max(len(runs)-reach, 0):])
	w.besideRowByHand(random, func() { w.undo(target.id) })
}

func (w *world) undo(target int64) {
	w.say("undo run %d", target)
	runID := w.finish(w.siteWithoutSupplier(), runtest.Undo(target), false)
	w.model.recordUndo(runID, target)
	w.absences.forgetRemoved(w.model)
}

// siteWithoutSupplier is for the commands that need only the database's settings.
func (w *world) siteWithoutSupplier() *runtest.Site {
	return w.site.With(func(c *run.Config) { c.Profile = nil })
}
