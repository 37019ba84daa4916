package guard

import "testing"

func TestWhatBecomesOfGoneHotels(t *testing.T) {
	for name, c := range map[string]struct {
		given Departures
		step  Step
		held  bool
	}{
		"an empty listing":        {Departures{WholeCatalogue: true}, GiveVerdict, true},
		"no change since a time":  {Departures{FromListing: true}, GiveVerdict, false},
		"ten of ten":              {Departures{Gone: 10, Leaving: 10, Stored: 10}, GiveVerdict, false},
		"just the share":          {Departures{Gone: 20, Answered: 1, Leaving: 20, Stored: 200}, GiveVerdict, false},
		"past the share":          {Departures{Gone: 21, Answered: 1, Leaving: 21, Stored: 200}, GiveVerdict, true},
		"too many unproved":       {Departures{Unproved: 30, Stored: 200}, GiveVerdict, true},
		"allowed":                 {Departures{Allowed: true, WholeCatalogue: true, Gone: 200}, GiveVerdict, false},
		"no hotel answers":        {Departures{Gone: 11}, AskWitnesses, false},
		"nor does a witness":      {Departures{Gone: 11, Witnesses: NoneAnswered}, GiveVerdict, true},
		"a witness answers":       {Departures{Gone: 11, Witnesses: OneAnswered}, GiveVerdict, false},
		"unknown ids, no witness": {Departures{Gone: 11, Witnesses: NoneStored}, GiveVerdict, false},
		"listed ids, no witness":  {Departures{Gone: 11, Witnesses: NoneStored, FromListing: true}, GiveVerdict, true},
		"listed and yet gone":     {Departures{FromListing: true, Gone: 11, Answered: 1, ListedYetGone: 11}, AskAgain, false},
		"gone twice":              {Departures{FromListing: true, Gone: 11, Answered: 1, ListedYetGone: 11, AskedAgain: true}, GiveVerdict, false},
	} {
		c.given.MaxPercent = 10
		held, _ := Judge{Departures: &c.given}.IsFinding(Count{Sign: Departure, Hits: max(1, c.given.Leaving)})
		if step := c.given.NextStep(); step != c.step || held != c.held {
			t.Errorf("%s: got step %d, held %t", name, step, held)
		}
	}
}

func TestWhenNewHotelsAreHeld(t *testing.T) {
	for _, c := range []struct {
		added, leaving, lacking int
		want                    bool
	}{{200, 0, 0, false}, {200, 10, 10, false}, {200, 200, 200, true}, {200, 0, 200, true}, {50, 100, 100, false}, {10, 11, 11, false}} {
		judge := Judge{Departures: &Departures{MaxPercent: 5, Stored: 200, Leaving: c.leaving, Lacking: c.lacking}}
		if got, _ := judge.IsFinding(Count{Sign: Arrival, Hits: c.added}); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
