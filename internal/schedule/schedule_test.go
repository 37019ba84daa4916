package schedule

import (
	"strings"
	"testing"
	"time"
)

func mustParse(t *testing.T, expression, zone string) *Schedule {
	t.Helper()
	s, err := Parse(expression, zone)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestNext(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		expression, zone string
		times            []string // each is the next after the one before
	}{
		"UTC by default": {"@daily", "", []string{"2026-01-01T12:00Z", "2026-01-02T00:00Z", "2026-01-03T00:00Z"}},
		"in its zone":    {"0 2 * * 1", "Asia/Kolkata", []string{"2026-01-01T00:00Z", "2026-01-05T02:00+05:30", "2026-01-12T02:00+05:30"}},
		"a skipped time counts when the clocks jump": {"30 2 * * *", "Europe/Berlin",
			[]string{"2026-03-28T02:30+01:00", "2026-03-29T03:00+02:00", "2026-03-30T02:30+02:00"}},
		"two skipped times count once": {"15,45 2 * * *", "America/New_York",
			[]string{"2026-03-07T02:45-05:00", "2026-03-08T03:00-04:00", "2026-03-09T02:15-04:00"}},
		"a skipped midnight": {"@daily", "America/Santiago",
			[]string{"2026-09-05T00:00-04:00", "2026-09-06T01:00-03:00", "2026-09-07T00:00-03:00"}},
		"a repeated time counts once": {"30 2 * * *", "Europe/Berlin",
			[]string{"2026-10-24T02:30+02:00", "2026-10-25T02:30+02:00", "2026-10-26T02:30+01:00"}},
		"also when asked in the repeated hour": {"30 2 * * *", "Europe/Berlin", []string{"2026-10-25T02:10+01:00", "2026-10-26T02:30+01:00"}},
		"an hourly schedule keeps every hour": {"30 * * * *", "Europe/Berlin",
			[]string{"2026-10-25T01:30+02:00", "2026-10-25T02:30+02:00", "2026-10-25T02:30+01:00", "2026-10-25T03:30+01:00"}},
	} {
		s := mustParse(t, c.expression, c.zone)
		var previous time.Time
		for i, text := range c.times {
			want, err := time.Parse("2006-01-02T15:04Z07:00", text)
			if err != nil {
				t.Fatal(err)
			}
			if i > 0 && !s.Next(previous).Equal(want) {
				t.Errorf("%s: after %s comes %s, want %s", name, previous, s.Next(previous), want)
			}
			previous = want
		}
	}
}

func TestANightlyScheduleHasEveryNightOnce(t *testing.T) {
	t.Parallel()
	for _, zone := range []string{"Europe/Lisbon", "America/New_York", "America/Havana", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Auckland"} {
		for _, expression := range []string{"0 0 * * *", "0 1 * * *", "45 1 * * *", "15 2 * * *", "0 3 * * *"} {
			s := mustParse(t, expression, zone)
			at := time.Date(2025, 12, 31, 12, 0, 0, 0, s.zone)
			for day := 1; day <= 365; day++ {
				if at = s.Next(at); at.YearDay() != day {
					t.Fatalf("%q in %s: time %d of the year is %s", expression, zone, day, at)
				}
			}
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ expression, zone, want string }{
		{"@daily", "Berlin", "no time zone"},
		{"0 0 2 * * *", "", "give minute, hour"},
		{"TZ=UTC", "", "HOTELSYNC_TIME_ZONE"},
		{"0 2 30 2 *", "", "never comes"},
	} {
		if _, err := Parse(c.expression, c.zone); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q in %q: got %v, want %q", c.expression, c.zone, err, c.want)
		}
	}
}
