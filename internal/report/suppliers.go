package report

import "encoding/json"

// Suppliers is the status of several suppliers, by their names. Its JSON is public.
type Suppliers struct {
	Runs map[string]RunsOrError `json:"suppliers"`
	// States lacks the suppliers that could not be read.
	States map[string]State `json:"states"`
}

// NewSuppliers returns a document with no supplier in it.
func NewSuppliers() Suppliers {
	return Suppliers{Runs: map[string]RunsOrError{}, States: map[string]State{}}
}

// Add enters a supplier's recent runs and state, or else the error of reading them.
func (s Suppliers) Add(name string, runs []Run, state State, err error) {
	if err != nil {
		s.Runs[name] = RunsOrError{Error: err.Error()}
		return
	}
	s.Runs[name], s.States[name] = RunsOrError{Runs: runs}, state
}

// RunsOrError is in JSON a list of runs, or {"error": "…"}.
type RunsOrError struct {
	Runs  []Run  `json:"-"`
	Error string `json:"error"`
}

// MarshalJSON implements json.Marshaler.
func (r RunsOrError) MarshalJSON() ([]byte, error) {
	if r.Error != "" {
		return json.Marshal(map[string]string{"error": r.Error})
	}
	return json.Marshal(append([]Run{}, r.Runs...))
}
