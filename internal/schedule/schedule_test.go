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

func TestSevenIsSunday(t *testing.T) {
	t.Parallel()
	for weekdays, want := range map[string]string{
		"7": "Sun", "7-7": "Sun", "1,7": "Mon Sun", "5-7": "Fri Sat Sun", "FRI-7": "Fri Sat Sun", "sat-sun": "Sat Sun", "sun-sun": "Sun",
		"0-7": "Mon Tue Wed Thu Fri Sat Sun", "1-7/2": "Mon Wed Fri Sun", "2-7/2": "Tue Thu Sat", "*/7": "Sun", "1-2,6-7": "Mon Tue Sat Sun",
	} {
		s, err := Parse("0 7 * * "+weekdays, "")
		if err != nil {
			t.Error(err)
			continue
		}
		var days []string
		monday := time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC)
		for at := s.Next(monday); at.Before(monday.AddDate(0, 0, 7)) && at.Hour() == 7; at = s.Next(at) {
			days = append(days, at.Format("Mon"))
		}
		if got := strings.Join(days, " "); got != want {
			t.Errorf("%s: got %s, want %s", weekdays, got, want)
		}
	}
	for _, weekdays := range []string{"8", "17", "5-8", "8-7", "7-1", "5-7/0", "5-7/x"} {
		if _, err := Parse("0 2 * * "+weekdays, ""); err == nil {
			t.Errorf("%s was accepted", weekdays)
		}
	}
}
