package guard

// Mode is what a run does about a finding.
type Mode string

// The modes.
const (
	Hold  Mode = "hold"
	Pause Mode = "pause" // hold, and pause the run once a finding is certain
	Warn  Mode = "warn"
	Off   Mode = "off"
)

// Permits let signs through for one run.
type Permits struct{ AllowRemovals, AllowChanges bool }

// Lets reports whether the permits cover a kind of sign.
func (p Permits) Lets(kind Kind) bool {
	switch kind {
	case Gone, Emptied:
		return p.AllowRemovals
	case Shrunk, Added:
		return p.AllowRemovals || p.AllowChanges
	}
	return p.AllowChanges
}

// Terms are all that a verdict depends on, beside the counts.
type Terms struct {
	Mode Mode
	Permits
	MaxChangePercent, MaxRemovePercent float64
	// Writes is false for a run that only looks, and so can only warn.
	Writes bool
}

// Response is what a finding leads to.
type Response int

// The responses.
const (
	Ignores Response = iota
	Warns
	Holds
)

// RespondsTo says what a finding of the kind would lead to.
func (t Terms) RespondsTo(kind Kind) Response {
	binds := isRemoval(kind) || t.HoldsChanges()
	switch {
	case t.Lets(kind), !binds && (t.Mode == Off || kind == Added):
		return Ignores
	case binds && t.Writes:
		return Holds
	}
	return Warns
}

// HoldsChanges reports whether the mode holds more than removals.
func (t Terms) HoldsChanges() bool { return t.Mode != Warn && t.Mode != Off }

func isRemoval(kind Kind) bool { return kind == Gone || kind == Emptied }

const defaultRemovePercent = 10

func (t Terms) maxPercent(kind Kind) float64 {
	// Losing all rows is no less drastic than losing most, unless the operator has made room for it.
	if kind == Emptied && t.RespondsTo(Shrunk) == Holds && t.MaxRemovePercent <= defaultRemovePercent {
		return min(t.MaxRemovePercent, t.MaxChangePercent)
	}
	if isRemoval(kind) {
		return t.MaxRemovePercent
	}
	return t.MaxChangePercent
}
