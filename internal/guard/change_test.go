package guard

import (
	"fmt"
	"strings"
	"testing"
)

// firstAlarm returns how many of 100,000 hotels had shown the sign at the alarm, or 0.
func firstAlarm(harm Harm, shows func(hotel int) (old, fresh string, hit bool)) (hits int) {
	streak := new(Watch).Streak(Sign{harm, "hotels.name"})
	for hotel := range 100_000 {
		old, fresh, hit := shows(hotel)
		if !hit {
			streak.Miss()
		} else if hits++; streak.Hit(Hit{fmt.Sprint(hotel), old, fresh}) {
			return hits
		}
	}
	return 0
}

func TestWhenTheChangeGuardRaisesTheAlarm(t *testing.T) {
	own := func(hotel int) string { return fmt.Sprint("name ", hotel) }
	for name, c := range map[string]struct {
		harm  Harm
		shows func(int) (string, string, bool)
		want  int
	}{
		"every hotel":               {LosesValue, func(h int) (string, string, bool) { return own(h), "", true }, 100},
		"late in the night":         {LosesValue, func(h int) (string, string, bool) { return own(h), "", h > 99_000 }, 100},
		"every second hotel":        {LosesRows, func(h int) (string, string, bool) { return "9", "1", h%2 == 0 }, 133},
		"one in six":                {LosesRows, func(h int) (string, string, bool) { return "9", "1", h%6 == 0 }, 0},
		"99 in a row, now and then": {LosesValue, func(h int) (string, string, bool) { return own(h), "", h%1000 < 99 }, 0},
		"a placeholder":             {SameValue, func(h int) (string, string, bool) { return own(h), "TEST", true }, 100},
		"a placeholder after new names": {SameValue, func(h int) (string, string, bool) {
			if h < 5000 {
				return own(h), own(h + 1), true
			}
			return own(h), "TEST", true
		}, 5100},
		"new names":            {SameValue, func(h int) (string, string, bool) { return own(h), own(h + 1), true }, 0},
		"a placeholder mended": {SameValue, func(h int) (string, string, bool) { return "TEST", own(h), true }, 0},
		"a chain renamed":      {SameValue, func(int) (string, string, bool) { return "Old Inns", "New Inns", true }, 0},
	} {
		if got := firstAlarm(c.harm, c.shows); got < c.want || got > c.want+c.want/50 {
			t.Errorf("%s: the alarm came after %d hotels, want %d", name, got, c.want)
		}
	}
}

func TestAnotherPlaceholderRaisesTheAlarmAgain(t *testing.T) {
	var watch Watch
	for _, placeholder := range []string{"TEST", "N/A"} {
		alarm := false
		for hotel := 0; hotel < 500 && !alarm; hotel++ {
			alarm = watch.Streak(Sign{SameValue, "hotels.name"}).Hit(Hit{fmt.Sprint(hotel), fmt.Sprint("name ", hotel), placeholder})
			watch.Tidy()
		}
		if !alarm {
			t.Errorf("500 hotels became %q without an alarm", placeholder)
		}
	}
	if found := watch.Findings(); len(found) != 2 || !strings.Contains(found[0], "TEST") || !strings.Contains(found[1], "N/A") {
		t.Errorf("got the findings %q, want one for each placeholder", found)
	}
}
