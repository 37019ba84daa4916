package mixtest

import (
	"maps"
	"math"
	"slices"

	"hotelsync/internal/report"
	"hotelsync/internal/testkit/runtest"
)

// isUndone reports whether an undo that stands has taken the run back. An undo that had nothing to take back does not count.
func (m *model) isUndone(runID int64) (undone, certain bool) {
	cancelledFrom := int64(math.MaxInt64)
	for _, run := range slices.Backward(m.runs) {
		if run.undid == 0 || run.id < runID || run.id >= cancelledFrom {
			continue
		}
		if maps.EqualFunc(run.before, run.after, func(a, b row) bool { return maps.Equal(a.values, b.values) }) {
			return false, false // its changes may have cancelled out, or there were none
		}
		cancelledFrom = run.undid
		if run.undid <= runID {
			return true, true
		}
	}
	return false, true
}

// checkState ends the test if the state of the data contradicts the model.
func (w *world) checkState() {
	state, err := w.site.Operator().Reports.State(w.t.Context(), nil)
	w.must(err)
	lastSync := int64(w.site.Number(`SELECT coalesce(max(id), 0) FROM public_sync.runs WHERE kind = 'sync'`))
	undone, certain := w.model.isUndone(lastSync)
	// Edits by hand empty the model's list of runs.
	certain = certain && slices.ContainsFunc(w.model.runs, func(run pastRun) bool { return run.id == lastSync })
	failures := len(w.site.Failures())

	var allowed []report.Condition
	switch {
	case len(w.held) > 0:
		allowed = []report.Condition{report.Held}
	case !certain:
		allowed = []report.Condition{report.NeverSynced, report.Undone, report.Warned, report.FailuresOpen, report.Unmended, report.InStep}
	case undone:
		allowed = []report.Condition{report.Undone}
	case failures > 0:
		allowed = []report.Condition{report.Warned, report.FailuresOpen}
	case w.model.runs[len(w.model.runs)-1].id == lastSync:
		allowed = []report.Condition{report.Warned, report.InStep}
	default:
		allowed = []report.Condition{report.Warned, report.Unmended, report.Undone, report.InStep}
	}
	if !slices.Contains(allowed, state.Condition) || state.HeldHotels != len(w.held) || state.OpenFailures != failures {
		w.t.Fatalf("the state is %+v, want one of %v with %d held hotels and %d failures", state, allowed, len(w.held), failures)
	}
	if certain {
		runtest.Equal(w.t, "the last sync is undone", w.site.Report(lastSync).IsUndone(), undone)
	}
}
