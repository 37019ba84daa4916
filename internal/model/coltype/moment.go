package coltype

import (
	"regexp"
	"strings"
	"time"
)

// moment is a date, with the clock and zone that came with it.
type moment struct {
	date time.Time // midnight in UTC
	clock
	hasClock bool
}

const (
	weekday   = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?`
	dayOfName = `(?P<day>\d\d?)(?:st|nd|rd|th|\.)?`
	monthName = `(?P<month>[a-z]{3,9})\.?`
	fullYear  = `(?P<year>\d{4})`
	thenClock = `(?:(?:T|,? +(?:at )?)(?P<clock>.+))?`
)

// dateSpellings all have a year of four digits, as one of two could be the day.
var dateSpellings = []*regexp.Regexp{
	spelling(fullYear + `-?(?P<month>\d\d)-?(?P<day>\d\d)` + thenClock),
	spelling(`(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?P<clock>\d{4}|\d{6})`),
	spelling(fullYear + `[-/.年] ?(?P<month>\d\d?|[a-z]{3,9})[-/.月] ?(?P<day>\d\d?)[.日]?` + thenClock),
	spelling(weekday + dayOfName + `[-/ ]?` + monthName + `,?[-/ ]?` + fullYear + thenClock),
	spelling(weekday + monthName + `[-/ ]` + dayOfName + `,?[-/ ]` + fullYear + thenClock),
	spelling(`(?P<day>\d\d?)(?P<eitherOrder>[-/.]) ?(?P<month>\d\d?)[-/.] ?` + fullYear + thenClock),
}

func spelling(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^` + pattern + `$`) }

// readMoment reads what has only one meaning.
func readMoment(text string) (moment, Problem) {
	for _, pattern := range dateSpellings {
		if parts := pattern.FindStringSubmatch(text); parts != nil {
			return readSpelled(pattern, parts)
		}
	}
	return readUnixTime(text)
}

func readSpelled(pattern *regexp.Regexp, parts []string) (moment, Problem) {
	part := func(name string) string { return parts[pattern.SubexpIndex(name)] }
	year, month, dayOfMonth := int(number(part("year"))), monthNumber(part("month")), int(number(part("day")))
	if pattern.SubexpIndex("eitherOrder") >= 0 {
		if dayOfMonth != month && min(dayOfMonth, month) >= 1 && max(dayOfMonth, month) <= 12 {
			return moment{}, Ambiguous
		}
		dayOfMonth, month = max(dayOfMonth, month), min(dayOfMonth, month)
	}
	date := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if year == 0 || int(date.Month()) != month || date.Day() != dayOfMonth {
		return moment{}, Unreadable
	}
	if part("clock") == "" {
		return moment{date: date}, ""
	}
	c, ok := readClock(part("clock"))
	if !ok {
		return moment{}, Unreadable
	}
	return moment{date: date, clock: c, hasClock: true}, ""
}

// monthNumber reads digits, or the start of an English name. It gives 0 for any other word.
func monthNumber(text string) int {
	if text[0] <= '9' {
		return int(number(text))
	}
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(text)) {
			return int(month)
		}
	}
	return 0
}

// These lengths cover the years 1973 to 2286 in seconds, and 2001 to 2286 in milliseconds. Others could be dates.
var (
	unixSeconds      = regexp.MustCompile(`^([1-9]\d{8,9})(?:\.(\d{1,9}))?$`)
	unixMilliseconds = regexp.MustCompile(`^([1-9]\d{9})(\d{3})$`)
)

func readUnixTime(text string) (moment, Problem) {
	parts := unixSeconds.FindStringSubmatch(text)
	if parts == nil {
		parts = unixMilliseconds.FindStringSubmatch(text)
	}
	if parts == nil {
		return moment{}, Unreadable
	}
	withHour, err := time.Parse("2006010215", text)
	if err == nil && withHour.Year() >= 2000 && withHour.Year() < 2100 {
		return moment{}, Ambiguous
	}
	seconds, fraction := number(parts[1]), number((parts[2] + "000000")[:maxSecondDigits])
	c := clock{sinceMidnight: seconds%secondsPerDay*second + fraction, namesZone: true}
	return moment{date: time.Unix(seconds-seconds%secondsPerDay, 0).UTC(), clock: c, hasClock: true}, ""
}

// InZone respells a date or time so that it names its offset. One that names none is taken to be in the
// zone, and a Unix time gets the zone's calendar and clock. Any other value is returned as it is.
func InZone(value []byte, zone *time.Location) []byte {
	text := strings.TrimSpace(string(value))
	m, problem := readMoment(text)
	if problem != "" {
		return value
	}
	at := m.date.Add(time.Duration(m.sinceMidnight) * time.Microsecond)
	if _, problem := readUnixTime(text); problem == "" {
		return at.In(zone).AppendFormat(nil, time.RFC3339Nano)
	}
	if m.namesZone {
		return value
	}
	// The clock stays as it was sent, so that a midnight which the zone skips keeps its day.
	local := time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), 0, zone)
	return []byte(m.date.Format(time.DateOnly) + "T" + formatTime(m.sinceMidnight) + local.Format("Z07:00"))
}
