package guard

import (
	"slices"
	"testing"
)

func TestWhichCountsAreFindings(t *testing.T) {
	same := Sign{Same, lostPhone.Subject, "0"}
	for name, c := range map[string]struct {
		count            Count
		could            Could
		inARow, smallRun bool
		want             bool
	}{
		"ten of ten":                 {count: Count{Sign: lostPhone, Hits: 10}, could: Could{10, 0}},
		"eleven of eleven":           {count: Count{Sign: lostPhone, Hits: 11}, could: Could{11, 0}, want: true},
		"just the share":             {count: Count{Sign: lostPhone, Hits: 50}, could: Could{1000, 0}},
		"past the share":             {count: Count{Sign: lostPhone, Hits: 51}, could: Could{1000, 0}, want: true},
		"half of the changed":        {count: Count{Sign: lostPhone, Hits: 50}, could: Could{100, 100}},
		"most of the changed":        {count: Count{Sign: lostPhone, Hits: 51}, could: Could{100, 100}, want: true},
		"a streak":                   {count: Count{Sign: lostPhone, Hits: 100}, could: Could{9000, 0}, inARow: true, want: true},
		"a placeholder":              {count: Count{Sign: same, Hits: 20, OldValues: 3, Replaced: 80}, could: Could{80, 0}, want: true},
		"one value for another":      {count: Count{Sign: same, Hits: 80, OldValues: 2, Replaced: 80}, could: Could{80, 0}},
		"the same by chance":         {count: Count{Sign: same, Hits: 19, OldValues: 9, Replaced: 80}, could: Could{80, 0}},
		"open, and most show it":     {count: Count{Sign: lostPhone, Hits: 7, Peak: 12, Still: 7}, could: Could{80, 0}, want: true},
		"open, and half are mended":  {count: Count{Sign: lostPhone, Hits: 6, Peak: 12, Still: 6}, could: Could{80, 0}},
		"open, and the run is small": {count: Count{Sign: lostPhone, Hits: 1, Peak: 12, Still: 1}, could: Could{1, 0}, smallRun: true, want: true},
	} {
		judge := Judge{Terms: defaultTerms(), Tally: NewTally(), IsNight: !c.smallRun}
		judge.Tally.Could[Sign{Subject: lostPhone.Subject}], judge.Tally.InARow[c.count.Sign] = c.could, c.inARow
		if got, of := judge.IsFinding(c.count); got != c.want || of != c.could.Hotels {
			t.Errorf("%s: got %t, of %d", name, got, of)
		}
	}
}

func TestTheLimitOnEmptiedHotels(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Terms)
		want   float64
	}{
		"by default":               {func(*Terms) {}, 5},
		"a raised removal limit":   {func(t *Terms) { t.MaxRemovePercent = 30 }, 30},
		"a lowered removal limit":  {func(t *Terms) { t.MaxRemovePercent = 1 }, 1},
		"a raised change limit":    {func(t *Terms) { t.MaxChangePercent = 100 }, 10},
		"changes are allowed":      {func(t *Terms) { t.AllowChanges = true }, 10},
		"changes are only noticed": {func(t *Terms) { t.Mode = Warn }, 10},
	} {
		terms := defaultTerms()
		c.change(&terms)
		if got := terms.maxPercent(Emptied); got != c.want {
			t.Errorf("%s: got %v%%, want %v%%", name, got, c.want)
		}
	}
}

func TestAFindingIsCertainOnceTheRestCannotOutweighIt(t *testing.T) {
	judge := Judge{Terms: defaultTerms(), Tally: NewTally()}
	judge.Tally.Hits[lostPhone], judge.Tally.Recent[lostPhone] = 50, 50
	for hotels, want := range map[int][]Sign{999: {lostPhone}, 1000: nil} {
		if got := judge.Certain(Could{Hotels: hotels}); !slices.Equal(got, want) {
			t.Errorf("among %d hotels: got %v", hotels, got)
		}
	}
}

func TestWhatAFindingLeadsTo(t *testing.T) {
	kinds := []Kind{Gone, Emptied, Shrunk, Added, Lost, Same, Rewritten, Moved}
	letters := map[Response]string{Ignores: "-", Warns: "w", Holds: "H"}
	for _, c := range []struct {
		terms Terms
		want  string
	}{
		{Terms{Mode: Hold, Writes: true}, "HHHHHHHH"},
		{Terms{Mode: Pause, Writes: true}, "HHHHHHHH"},
		{Terms{Mode: Warn, Writes: true}, "HHw-wwww"},
		{Terms{Mode: Off, Writes: true}, "HH------"},
		{Terms{Mode: Hold}, "wwwwwwww"},
		{Terms{Mode: Hold, Writes: true, Permits: Permits{AllowRemovals: true}}, "----HHHH"},
		{Terms{Mode: Hold, Writes: true, Permits: Permits{AllowChanges: true}}, "HH------"},
	} {
		got := ""
		for _, kind := range kinds {
			got += letters[c.terms.RespondsTo(kind)]
		}
		if got != c.want {
			t.Errorf("%+v: got %s for %v, want %s", c.terms, got, kinds, c.want)
		}
	}
}
