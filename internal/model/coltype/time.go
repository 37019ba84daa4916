package coltype

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// PostgreSQL counts days and microseconds from the start of the year 2000.
const (
	epoch         = 946684800 // in Unix time
	secondsPerDay = 24 * 60 * 60
	microsecond   = 1
	second        = 1e6 * microsecond
	minute        = 60 * second
	hour          = 60 * minute
	day           = 24 * hour

	maxZoneHours = 15
)

var clockPattern = regexp.MustCompile(`(?i)^(?:(\d\d?:\d\d|\d{4})(?::?(\d\d)(?:[.,](\d+))?)? ?(?:([AP])\.?M\.?)?|(\d\d?) ?([AP])\.?M\.?)` +
	` ?((?:Z|UTC|GMT)?(?:([+-])(\d\d)(?::?([0-5]\d))?)?)$`)

// clock is a time of day, and its zone's distance east of UTC, in microseconds.
type clock struct {
	sinceMidnight, zone int64
	namesZone           bool
}

func readClock(text string) (c clock, ok bool) {
	parts := clockPattern.FindStringSubmatch(text)
	if parts == nil {
		return clock{}, false
	}
	hhmm := number(strings.Replace(parts[1], ":", "", 1))
	hours, minutes, seconds := hhmm/100+number(parts[5]), hhmm%100, number(parts[2])
	if half := parts[4] + parts[6]; half != "" {
		if hours > 12 {
			return clock{}, false
		}
		hours %= 12
		if strings.EqualFold(half, "P") {
			hours += 12
		}
	}
	// The server too rounds the fraction as a float.
	fraction, _ := strconv.ParseFloat("0."+parts[3], 64)
	c.sinceMidnight = hours*hour + minutes*minute + seconds*second + int64(math.RoundToEven(fraction*second))
	c.zone, c.namesZone = number(parts[9])*hour+number(parts[10])*minute, parts[7] != ""
	if parts[8] == "-" {
		c.zone = -c.zone
	}
	return c, minutes < 60 && seconds <= 60 && c.sinceMidnight <= day && number(parts[9]) <= maxZoneHours
}

// number reads digits that a pattern matched. None is zero.
func number(digits string) (n int64) {
	for _, c := range digits {
		n = n*10 + int64(c-'0')
	}
	return n
}

// appendTime keeps the supplier's clock: a time of day, such as a check-in, is meant locally.
func (t *Type) appendTime(out, value []byte) ([]byte, Problem) {
	c, ok := readClock(string(value))
	if !ok {
		m, problem := readMoment(string(value))
		if problem != "" || !m.hasClock {
			return nil, Unreadable
		}
		c = m.clock
	}
	return appendSigned(out, t.roundSeconds(c.sinceMidnight), 8), ""
}

// appendDated gives a date the supplier's calendar day, and both kinds of timestamp the time in UTC.
func (t *Type) appendDated(out, value []byte) ([]byte, Problem) {
	m, problem := readMoment(string(value))
	if problem != "" {
		return nil, problem
	}
	days := (m.date.Unix() - epoch) / secondsPerDay
	if t.Kind == Date {
		return appendSigned(out, days, 4), ""
	}
	return appendSigned(out, t.roundSeconds(days*day+m.sinceMidnight-m.zone), 8), ""
}

// roundSeconds rounds to the type's precision as the server does: half away from the epoch.
func (t *Type) roundSeconds(n int64) int64 {
	if t.typmod == noTypmod {
		return n
	}
	unit := int64(math.Pow10(maxSecondDigits - int(t.typmod)))
	if n < 0 {
		return (n - unit/2) / unit * unit
	}
	return (n + unit/2) / unit * unit
}

func formatTime(n int64) string {
	fraction := strings.TrimRight(fmt.Sprintf(".%06d", n%second), ".0")
	return fmt.Sprintf("%02d:%02d:%02d%s", n/hour, n%hour/minute, n%minute/second, fraction)
}

func formatDate(days int64) string {
	switch days {
	case math.MaxInt32:
		return "infinity"
	case math.MinInt32:
		return "-infinity"
	}
	return formatDated(days, "")
}

func formatTimestamp(n int64, zone string) string {
	switch n {
	case math.MaxInt64:
		return "infinity"
	case math.MinInt64:
		return "-infinity"
	}
	clock := (n%day + day) % day
	return formatDated((n-clock)/day, " "+formatTime(clock)+zone)
}

func formatDated(days int64, clock string) string {
	year, month, dayOfMonth := time.Unix(epoch+days*secondsPerDay, 0).UTC().Date()
	era := ""
	if year < 1 {
		year, era = 1-year, " BC"
	}
	return fmt.Sprintf("%04d-%02d-%02d%s%s", year, month, dayOfMonth, clock, era)
}
