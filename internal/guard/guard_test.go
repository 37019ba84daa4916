package guard

import (
	"strings"
	"testing"
)

func TestRemoval(t *testing.T) {
	for name, c := range map[string]struct {
		given Departures
		step  Step
		says  string
	}{
		"nothing gone":            {Departures{WholeCatalogue: true, Listed: 5, Answered: 5}, Remove, ""},
		"an empty listing":        {Departures{WholeCatalogue: true}, Refuse, "listing is empty"},
		"no change since a time":  {Departures{FromListing: true}, Remove, ""},
		"ten of ten":              {Departures{Gone: 10, Leaving: 10, Stored: 10}, Remove, ""},
		"just the share":          {Departures{Gone: 20, Answered: 1, Leaving: 20, Stored: 200}, Remove, ""},
		"past the share":          {Departures{Gone: 21, Answered: 1, Leaving: 21, Stored: 200}, Refuse, "21 of 200"},
		"past it, allowed":        {Departures{Allowed: true, WholeCatalogue: true, Gone: 200, Leaving: 200, Stored: 200}, Remove, ""},
		"no hotel answers":        {Departures{Gone: 11}, AskWitnesses, ""},
		"nor does a witness":      {Departures{Gone: 11, Witnesses: NoneAnswered}, Refuse, "gives no other"},
		"a witness answers":       {Departures{Gone: 11, Witnesses: OneAnswered}, Remove, ""},
		"unknown ids, no witness": {Departures{Gone: 11, Witnesses: NoneStored}, Remove, ""},
		"listed ids, no witness":  {Departures{Gone: 11, Witnesses: NoneStored, FromListing: true}, Refuse, "gives no other"},
		"listed and yet gone":     {Departures{FromListing: true, Gone: 11, Answered: 1, ListedYetGone: 11}, AskAgain, ""},
		"gone twice":              {Departures{FromListing: true, Gone: 11, Answered: 1, ListedYetGone: 11, AskedAgain: true}, Remove, ""},
	} {
		c.given.MaxPercent = 10
		if step, reason := Removal(c.given); step != c.step || !strings.Contains(reason, c.says) || (reason == "") != (c.says == "") {
			t.Errorf("%s: got step %d, %q; want step %d, %q", name, step, reason, c.step, c.says)
		}
	}
}

func TestEmptying(t *testing.T) {
	for _, c := range []struct {
		emptied, compared int
		stops             bool
	}{{100, 100, false}, {101, 101, true}, {200, 2000, false}, {201, 2000, true}} {
		if reason := Emptying("hotel_rooms", c.emptied, c.compared, 10); strings.Contains(reason, "hotel_rooms") != c.stops {
			t.Errorf("%+v: got %q", c, reason)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		failed, hotels, budget int
		stops                  bool
	}{{1000, 2000, 0, false}, {1001, 2000, 0, true}, {2000, 200_000, 0, false}, {2001, 200_000, 0, true}, {5, 100, 5, false}, {6, 100, 5, true}} {
		if reason := Failures(c.failed, c.hotels, c.budget); (reason != "") != c.stops {
			t.Errorf("%+v: got %q", c, reason)
		}
	}
}
