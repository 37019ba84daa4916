package hours

import (
	"testing"
	"time"
)

func TestHoursCrossMidnightAndChangesOfTheClocks(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ hours, now, next, end string }{
		{"22:00-06:00", "2026-01-10T12:00:30+01:00", "2026-01-10T22:00:00+01:00", "2026-01-11T06:00:00+01:00"},
		{"22:00 - 06:00", "2026-01-10T05:59:59+01:00", "2026-01-10T05:59:59+01:00", "2026-01-10T06:00:00+01:00"},
		{"8:00-24:00", "2026-01-10T00:00:00+01:00", "2026-01-10T08:00:00+01:00", "2026-01-11T00:00:00+01:00"},
		{"22:00-06:00", "2026-03-28T21:00:00+01:00", "2026-03-28T22:00:00+01:00", "2026-03-29T06:00:00+02:00"},
		{"22:00-06:00", "2026-10-24T21:00:00+02:00", "2026-10-24T22:00:00+02:00", "2026-10-25T06:00:00+01:00"},
		{"02:30-04:00", "2026-03-29T01:00:00+01:00", "2026-03-29T03:00:00+02:00", "2026-03-29T04:00:00+02:00"},
		{"02:10-02:50", "2026-03-29T01:00:00+01:00", "2026-03-30T02:10:00+02:00", "2026-03-30T02:50:00+02:00"},
	} {
		h, err := Parse(c.hours)
		now, _ := time.Parse(time.RFC3339, c.now)
		next := h.Next(now.In(berlin))
		if got, want := next.Format(time.RFC3339)+h.End(next).Format(time.RFC3339), c.next+c.end; got != want || err != nil {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
	for _, bad := range []string{"22-06", "22:00", "22:00-25:00", "03:00-03:00", "1:00-2:00-3:00"} {
		if _, err := Parse(bad); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}
