package run_test

import (
	"net/http"
	"testing"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestAFurtherLanguageThatFailsKeepsItsRowsAndCostsNothingElse(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 6}, func(t *testing.T, s *Site) {
		s.Speak("en", "de", "zh")
		s.Run(ledger.Succeeded, Sync())
		Equal(t, "calls", s.Sim.Stats().HotelCalls, 6*2*3)
		one := simulator.ID(1)
		const german = `SELECT name FROM hotels_translations WHERE hotel_id = $1 AND language = 'de'`
		before := Column[string](s, german, one)
		s.Sim.Edit(Rework("new"), one)
		s.Answer(func(call simulator.Call) bool { return call.HotelID == one && call.Language == "de" },
			func(w http.ResponseWriter, _ *http.Request, _ simulator.Call) { w.WriteHeader(http.StatusBadGateway) })
		s.Run(ledger.Partial, Sync())
		s.InStep()
		Equal(t, "the failed language", Column[string](s, german, one), before)
		Contains(t, s.Failures()[0].Cause, "in de")
		if err := simcheck.CompareTranslations(t.Context(), s.URL, "public", s.Sim, []string{"zh"}); err != nil {
			t.Error(err)
		}
	})
}
