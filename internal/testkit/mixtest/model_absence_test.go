package mixtest

// absences follows the hotels that full syncs lack.
type absences struct {
	// lacked are those that the last full sync lacked, and spared those of them that have been stored ever since.
	lacked, spared map[string]bool
}

// undecided reports whether a lacked hotel has come back by an undo.
// The rules do not say whether the sync that lacked it still counts.
func (a *absences) undecided(m *model) bool {
	for id := range a.lacked {
		if !a.spared[id] && m.holds(id) {
			return true
		}
	}
	return false
}

// afterSync removes the absent hotels: at once if their absence is proved, and else on the second night in a row.
func (a *absences) afterSync(m *model, absent []string, proved bool) {
	lacked, spared := map[string]bool{}, map[string]bool{}
	for _, id := range absent {
		if proved || a.lacked[id] {
			m.remove(id)
		}
		lacked[id], spared[id] = true, m.holds(id)
	}
	a.lacked, a.spared = lacked, spared
}

// forgetRemoved is for after any other run.
func (a *absences) forgetRemoved(m *model) {
	for id := range a.spared {
		a.spared[id] = a.spared[id] && m.holds(id)
	}
}
