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

var (
	datePattern  = regexp.MustCompile(`^(\d{4})-?(\d\d)-?(\d\d)(?:[Tt ](.+))?$`)
	clockPattern = regexp.MustCompile(`(?i)^(\d\d?:\d\d|\d{4})(?::?(\d\d)(?:[.,](\d+))?)? ?([AP]M)? ?(?:Z|UTC|GMT|([+-])(\d\d)(?::?([0-5]\d))?)?$`)
)

// readClock reads a time of day, and its zone's distance east of UTC, in microseconds.
func readClock(text string) (clock, zone int64, ok bool) {
	parts := clockPattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, false
	}
	hhmm := number(strings.Replace(parts[1], ":", "", 1))
	hours, minutes, seconds := hhmm/100, hhmm%100, number(parts[2])
	if half := parts[4]; half != "" {
		if hours > 12 {
			return 0, 0, false
		}
		hours %= 12
		if strings.EqualFold(half, "PM") {
			hours += 12
		}
	}
	// The server too rounds the fraction as a float.
	fraction, _ := strconv.ParseFloat("0."+parts[3], 64)
	clock = hours*hour + minutes*minute + seconds*second + int64(math.RoundToEven(fraction*second))
	zone = number(parts[6])*hour + number(parts[7])*minute
	if parts[5] == "-" {
		zone = -zone
	}
	return clock, zone, minutes < 60 && seconds <= 60 && clock <= day && number(parts[6]) <= maxZoneHours
}

// number reads digits that a pattern matched. None is zero.
func number(digits string) (n int64) {
	for _, c := range digits {
		n = n*10 + int64(c-'0')
	}
	return n
}

func (t *Type) appendTime(out, value []byte) ([]byte, Problem) {
	clock, _, ok := readClock(string(value))
	if !ok {
		return nil, Unreadable
	}
	return appendSigned(out, t.roundSeconds(clock), 8), ""
}

// appendDated reads a date with an optional time and zone. Only a timestamptz heeds the zone,
// and takes UTC where there is none. The others keep the supplier's calendar and clock.
func (t *Type) appendDated(out, value []byte) ([]byte, Problem) {
	parts := datePattern.FindStringSubmatch(string(value))
	if parts == nil {
		return nil, Unreadable
	}
	date, err := time.Parse("20060102", parts[1]+parts[2]+parts[3])
	clock, zone, ok := readClock(parts[4])
	if err != nil || date.Year() == 0 || !ok && parts[4] != "" {
		return nil, Unreadable
	}
	days := (date.Unix() - epoch) / secondsPerDay
	switch t.Kind {
	case Date:
		return appendSigned(out, days, 4), ""
	case Timestamptz:
		clock -= zone
	}
	return appendSigned(out, t.roundSeconds(days*day+clock), 8), ""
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
