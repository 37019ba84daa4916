package ledger_test

import (
	"testing"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

var inThreeLanguages = []ledger.Pass{{}, {Value: "north", Language: "de"}, {Value: "south", Language: "de"}, {Language: "zh"}}

// The numbers of those passes.
const firstLanguage, germanNorth, germanSouth, chinese = 1, 2, 3, 4

// beginTranslating begins a run, and has its first language find three hotels unchanged.
func (b *books) beginTranslating(r ledger.Run) ledger.Run {
	r.Route = policy.Bulk
	r = b.begin(r)
	b.claim(r, ledger.PlanTask)
	b.tx(func(tx pg.Tx) error { return ledger.CutPasses(b.t.Context(), tx, r.ID, inThreeLanguages) })
	b.settle(r, firstLanguage, b.try(r, firstLanguage, []string{"a", "b", "c"}), ledger.Unchanged)
	return r
}

// translate reads a further language's pass from its start, and gives the hotels that it takes one outcome.
func (b *books) translate(r ledger.Run, pass int, outcome ledger.Outcome, ids ...string) (taken []string) {
	ctx, language := b.t.Context(), inThreeLanguages[pass-1].Language
	b.tx(func(tx pg.Tx) error { return ledger.RestartPass(ctx, tx, r, pass) })
	b.tx(func(tx pg.Tx) error {
		hotels, err := ledger.Arrive(ctx, tx, r, ledger.Arrival{Partition: pass, Chunk: 1, Language: language, IDs: ids})
		b.must(err)
		var verdicts []ledger.Verdict
		for _, h := range hotels {
			verdict := ledger.Verdict{Hotel: h, Outcome: outcome}
			if outcome == ledger.Different {
				verdict.Finding = &ledger.Finding{HotelID: h.ID, Kind: "different"}
			}
			verdicts, taken = append(verdicts, verdict), append(taken, h.ID)
		}
		return ledger.SettleTranslations(ctx, tx, r, pass, verdicts)
	})
	return taken
}

func TestARestartedLanguageForgetsWhatItKeptAndNothingElse(t *testing.T) {
	b := newBooks(t)
	r := b.beginTranslating(ledger.Run{Kind: policy.Full, FromListing: true, WriteMode: store.Swap})
	keep := func(language string, ids ...string) {
		b.exec(`
			WITH kept AS (SELECT unnest($3::text[]) AS id),
			staged AS (INSERT INTO {sync}.staged_records SELECT $2, id, '' FROM kept),
			signs AS (INSERT INTO {sync}.signs SELECT $1, id, $2, 'sign', '', '' FROM kept)
			INSERT INTO {sync}.held SELECT id, $2, $1, '', '', 0, '' FROM kept`, r.ID, language, ids)
	}
	keep("", "a")
	keep("de", b.translate(r, germanNorth, ledger.Waiting, "a", "b")...)
	keep("de", b.translate(r, germanSouth, ledger.Waiting, "c")...)
	keep("zh", b.translate(r, chinese, ledger.Waiting, "a")...)
	b.pause(r)
	b.tx(func(tx pg.Tx) error { return ledger.ResumeRun(t.Context(), tx, r.ID) })

	Equal(t, "taken by the second try", b.translate(r, germanNorth, ledger.Unchanged, "b", "c"), []string{"b"})
	for _, table := range []string{"staged_records", "signs", "held"} {
		Equal(t, table, b.texts(`SELECT hotel_id || ':' || language FROM {sync}.`+table+` ORDER BY 1`), []string{"a:", "a:zh", "c:de"})
	}
	Equal(t, "counted as written", b.texts(`SELECT hotel_id FROM {sync}.translated ORDER BY 1`), []string{"a", "c"})
}

func TestARestartedLanguageOfAVerifyForgetsItsDifferences(t *testing.T) {
	b := newBooks(t)
	r := b.beginTranslating(ledger.Run{Kind: policy.Verify, FromListing: true})
	b.translate(r, germanNorth, ledger.Different, "a", "b")
	b.translate(r, germanSouth, ledger.Different, "c")
	b.translate(r, chinese, ledger.Different, "a", "c")
	b.translate(r, germanNorth, ledger.Unchanged, "a", "b")
	Equal(t, "examples", b.texts(`SELECT hotel_id FROM {sync}.findings ORDER BY 1`), []string{"a", "c"})
	b.exec(`INSERT INTO {sync}.tasks (run_id, number) VALUES ($1, $2)`, r.ID, ledger.FinishTask)
	b.tx(func(tx pg.Tx) error {
		outOfStep, err := ledger.CorrectCounts(t.Context(), tx, r)
		Equal(t, "out of step", outOfStep, 2)
		return err
	})
}
