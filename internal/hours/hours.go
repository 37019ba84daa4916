// Package hours holds the time of day in which a supplier may be called.
package hours

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // the container image has no zone files
)

// Hours run by a zone's clocks, from one minute of the day up to another, perhaps over midnight. The zero value is always.
type Hours struct {
	From  int `json:"from"`
	Until int `json:"until"`
}

// Parse reads a span such as 22:00-06:00.
func Parse(text string) (Hours, error) {
	var minutes []int
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "–", "-"), "-") {
		if clock, err := time.Parse("15:04", strings.Replace(strings.TrimSpace(part), "24:00", "00:00", 1)); err == nil {
			minutes = append(minutes, minuteOfDay(clock))
		} else {
			minutes = append(minutes, -1)
		}
	}
	if len(minutes) != 2 || min(minutes[0], minutes[1]) < 0 {
		return Hours{}, fmt.Errorf("%q is no span of hours; write it as 22:00-06:00", text)
	}
	if minutes[0] == minutes[1] {
		return Hours{}, fmt.Errorf("%q ends when it begins; to call at any hour, leave the setting out", text)
	}
	return Hours{minutes[0], minutes[1]}, nil
}

func minuteOfDay(t time.Time) int { return t.Hour()*60 + t.Minute() }

func (h Hours) String() string {
	return fmt.Sprintf("%02d:%02d-%02d:%02d", h.From/60, h.From%60, h.Until/60, h.Until%60)
}

// Contain reports whether a clock in t's zone shows a time within the hours.
func (h Hours) Contain(t time.Time) bool {
	now := minuteOfDay(t)
	if h.From < h.Until {
		return h.From <= now && now < h.Until
	}
	return h.From <= now || now < h.Until
}

// Next returns the first moment from t on that is within the hours.
func (h Hours) Next(t time.Time) time.Time { return h.firstWhere(t, true) }

// End returns the first moment from t on that is outside them, or the zero time for hours that never end.
func (h Hours) End(t time.Time) time.Time {
	if h.From == h.Until {
		return time.Time{}
	}
	return h.firstWhere(t, false)
}

// firstWhere goes a minute at a time, which is right across any change of the clocks.
func (h Hours) firstWhere(t time.Time, within bool) time.Time {
	for h.Contain(t) != within {
		t = t.Truncate(time.Minute).Add(time.Minute)
	}
	return t
}

// Tomorrow returns the first moment of the next day in t's zone.
func Tomorrow(t time.Time) time.Time {
	for today := t.YearDay(); t.YearDay() == today; {
		t = t.Truncate(time.Minute).Add(time.Minute)
	}
	return t
}
