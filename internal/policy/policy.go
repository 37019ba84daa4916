// Package policy says, in one table, what each kind of run does. Other code reads a
// run's Policy, and does not ask for its kind.
package policy

// Kind says what a run is for. Its values are public.
type Kind string

// The kinds of run.
const (
	Full       Kind = "sync"
	Targeted   Kind = "targeted" // a sync of given ids, or of what changed since a time
	Replay     Kind = "replay"
	Verify     Kind = "verify"
	Remove     Kind = "remove"
	Undo       Kind = "undo"
	Accept     Kind = "accept"
	AfterWrite Kind = "after_write" // calls that function of the model for stored hotels
)

// Hotels says which hotels a run is about.
type Hotels int

// The sets of hotels.
const (
	Catalogue Hotels = iota // all that the supplier has, and the stored ones
	Changed                 // those that the supplier has changed since a time
	Sample
	Given
	Failing  // those with open failures
	Undone   // those that the undone runs wrote
	Accepted // those that the accepted findings hold
	Stored
)

// Source says where a run gets each hotel's rows.
type Source int

// The sources.
const (
	Supplier  Source = iota // by calls, pages or a download, as the Route says
	LocalFile               // and the supplier's calls, for the hotels that it lacks
	History
	HeldRows
	Nowhere    // every hotel is taken for gone
	StoredRows // they stay as they are
)

// Route is how a run gets the supplier's hotels.
type Route string

// The routes.
const (
	ByID Route = "id"
	Bulk Route = "bulk"
)

// Proof is what a run shows about a hotel that it has settled.
type Proof int

// The proofs.
const (
	// Nothing leaves the hotel's last check, and what it is owed, as they are.
	Nothing Proof = iota
	// EqualRows counts as a check where the rows were found equal. The hotel stays owed.
	EqualRows
	// InStep counts as a check, and the hotel is no longer owed.
	InStep
	// Outdated says that what was written may be older than the supplier's, so the hotel is owed a fetch.
	Outdated
)

// Policy is one row of the table.
type Policy struct {
	Hotels Hotels
	Source Source
	Proves Proof

	// Writes says that it may change hotels, and Reports that it tells how they differed.
	Writes, Reports bool
	// IsNight says that it is the sync of the whole catalogue. Only that may swap tables or
	// confirm an absence. A second one joins it, and it cancels the runs that give way.
	IsNight bool
	// TakesOwed says that it also fetches the hotels that earlier runs left owed.
	TakesOwed bool

	// KeepsHours says that the calling hours bind it. It then does not begin or resume while it may make no call.
	KeepsHours bool
	// MayDefer says that it still succeeds if calls or hours run out. The hotels that it did not reach are owed.
	MayDefer bool
	// Guarded says that drastic changes are judged, and HasFailureBudget that too many failures pause it.
	Guarded, HasFailureBudget bool
	// SetsRetention says that its settings are the site's, and so may shorten how long things are kept.
	SetsRetention bool

	// GivesWay says that a night's sync may cancel it.
	GivesWay bool
	// GoesStale says that it starts afresh, and does not resume, once another run has written.
	GoesStale bool
}

// NeedsProfile reports whether the run maps the supplier's hotels.
func (p Policy) NeedsProfile() bool { return p.Source == Supplier || p.Source == LocalFile }

// UsesKeptRows reports whether the run works on rows that an earlier one kept or stored. Those say nothing of the supplier's latest.
func (p Policy) UsesKeptRows() bool {
	return p.Source == History || p.Source == HeldRows || p.Source == StoredRows
}

// ReadsListing reports whether the supplier says which hotels the run takes.
func (p Policy) ReadsListing() bool {
	return p.Hotels == Catalogue || p.Hotels == Changed || p.Hotels == Sample
}

// Route sends a run over some hotels by id, wherever the profile has calls. Usual is the route for the whole catalogue.
func (p Policy) Route(usual Route, hasCalls bool) Route {
	switch {
	case !p.NeedsProfile():
		return ByID
	case p.Source == LocalFile:
		return Bulk
	case p.Hotels == Catalogue:
		return usual
	case hasCalls:
		return ByID
	}
	return Bulk
}
