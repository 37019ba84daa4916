package guard

import (
	"fmt"

	"hotelsync/internal/cause"
)

// Departures is what a run knows, at its end, of the hotels that it would remove.
type Departures struct {
	// Allowed says that the operator has let removals through.
	Allowed    bool
	MaxPercent float64
	// FromListing says that the ids came from the supplier, and WholeCatalogue that they are meant to be all.
	FromListing, WholeCatalogue bool
	Listed                      int
	// The supplier said of Gone hotels that they are gone, and gave Answered ones.
	Gone, Answered int
	// Leaving of the Stored hotels would be removed. Unlisted ones are absent from the listing, and still answer.
	Leaving, Unlisted, Stored int
	UnlistedExample           string
	// Lacking hotels are stored and absent from the listing, whatever came of asking for them.
	Lacking int
	// Unproved is set if too many hotels are absent from a source that may have lost them unnoticed.
	Unproved int
	// ListedYetGone hotels are in the listing and were said to be gone.
	ListedYetGone int
	AskedAgain    bool
	Witnesses     Witnesses
}

// Warnings has a sentence on the hotels that stay though the listing lacks them, if there are any.
func (d Departures) Warnings() []cause.Notice {
	if d.Unlisted == 0 {
		return nil
	}
	return []cause.Notice{{Cause: cause.Unlisted, Text: fmt.Sprintf("the listing lacks %d of %d stored hotels that still answer, such as %s, so they are kept",
		d.Unlisted, d.Stored, d.UnlistedExample)}}
}

// Kept describes the stored hotels that a run's source lacks, and that stay because nothing proves them gone.
type Kept struct {
	Hotels  int
	Example string
	// Reason is a clause that says why the source may have lost hotels unnoticed.
	Reason                    string
	ByFullSync, FromLocalFile bool
}

// Warning says how many hotels are kept, why, and until when.
func (k Kept) Warning() cause.Notice {
	who := fmt.Sprintf("%d stored hotels are absent, such as %s, and are kept", k.Hotels, k.Example)
	if k.Hotels == 1 {
		who = fmt.Sprintf("1 stored hotel is absent, %s, and is kept", k.Example)
	}
	until := "two full syncs in a row confirm that"
	if k.ByFullSync && k.FromLocalFile {
		until = "the next full sync, from a newer file, confirms that"
	} else if k.ByFullSync {
		until = "the next full sync confirms that"
	}
	return cause.Notice{Cause: cause.UnprovedAbsence, Text: fmt.Sprintf("%s until %s: %s, and no call can check an absence", who, until, k.Reason)}
}

// Witnesses is what came of asking the supplier for hotels known to be healthy.
type Witnesses int

// What came of it.
const (
	NotAsked Witnesses = iota
	NoneStored
	NoneAnswered
	OneAnswered
)

// Step is what a run must do next about its gone hotels.
type Step int

// The steps.
const (
	GiveVerdict  Step = iota
	AskWitnesses      // ask for healthy hotels, and come back with the result
	AskAgain          // ask for the gone hotels once more
)

// NextStep has a run make sure of what it would otherwise remove.
func (d Departures) NextStep() Step {
	switch {
	case d.Allowed || d.areTooMany() || d.Suspicion() != "":
	case d.allAreGone() && d.Witnesses == NotAsked:
		return AskWitnesses
	case d.FromListing && d.ListedYetGone > FreeHotels && !d.AskedAgain:
		// The supplier contradicts its own listing, as it does while a gateway answers 404 for it.
		return AskAgain
	}
	return GiveVerdict
}

// A run may be a small share of the catalogue, and yet the supplier says "gone" to everything.
func (d Departures) allAreGone() bool { return d.Gone > FreeHotels && d.Answered == 0 }

func (d Departures) areTooMany() bool {
	return tooMany(d.Leaving, d.Stored, d.MaxPercent) || d.Unproved > 0
}

// Suspicion says why the supplier is not to be believed on any hotel that is gone, or is empty.
func (d Departures) Suspicion() string {
	// With no stored hotel and no listing, nothing says that these hotels ever existed.
	refuted := d.Witnesses == NoneAnswered || d.Witnesses == NoneStored && d.FromListing
	switch {
	case d.Allowed:
	case d.WholeCatalogue && d.Listed == 0:
		return "the supplier's listing is empty"
	case d.allAreGone() && refuted:
		return fmt.Sprintf("the supplier says that %d hotels are gone and gives no other, as a wrong URL or a broken gateway would", d.Gone)
	}
	return ""
}

func (d Departures) isFinding(c Count) bool {
	if c.Sign == Departure {
		return c.Hits > 0 && (d.areTooMany() || d.Suspicion() != "")
	}
	left := max(d.Leaving, d.Lacking)
	return tooMany(left, d.Stored, d.MaxPercent) && c.Hits > FreeHotels && 2*c.Hits > left
}
