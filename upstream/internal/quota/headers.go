package quota

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	shortestPause = 100 * time.Millisecond
	// No quota lasts longer than a month: a longer wait is nonsense.
	longestSensible = 32 * 24 * time.Hour
	// zonelessTime is read as UTC.
	zonelessTime = "2006-01-02T15:04:05"
)

// WaitIn reads how long a header such as Retry-After says to wait. It takes
// seconds, a date, or Unix time in seconds or milliseconds, and returns 0 for
// anything that makes no sense.
func WaitIn(header http.Header, name string, now time.Time) time.Duration {
	text := strings.TrimSpace(header.Get(name))
	if text == "" {
		return 0
	}
	var wait time.Duration
	const earliestUnix, earliestUnixMilli = 1e9, 1e12
	switch n, err := strconv.ParseFloat(text, 64); {
	case err != nil:
		date, err := http.ParseTime(text)
		if err != nil {
			date, err = time.Parse(zonelessTime, text)
		}
		if err != nil {
			return 0
		}
		wait = date.Sub(supplierTime(header, now))
	case !(n >= 0 && n < 10*earliestUnixMilli):
		return 0
	case n >= earliestUnixMilli:
		wait = time.UnixMilli(int64(n)).Sub(supplierTime(header, now))
	case n >= earliestUnix:
		wait = time.UnixMilli(int64(n * 1000)).Sub(supplierTime(header, now))
	default:
		wait = seconds(n)
	}
	if wait < 0 || wait > longestSensible {
		return 0
	}
	return max(wait, shortestPause)
}

// supplierTime prefers the supplier's clock when the two clearly disagree.
func supplierTime(header http.Header, now time.Time) time.Time {
	if date, err := http.ParseTime(header.Get("Date")); err == nil && now.Sub(date).Abs() > 2*time.Second {
		return date
	}
	return now
}
