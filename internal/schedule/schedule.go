// Package schedule starts the runs that nobody asks for: the nightly sync and
// automatic replays.
package schedule

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // the container image has no zone files

	"github.com/robfig/cron/v3"
)

// Schedule is a cron expression in a time zone.
type Schedule struct {
	times cron.Schedule
	zone  *time.Location
	// byWallClock is set if the expression names hours, which daylight saving can skip or repeat.
	byWallClock bool
}

const everyHour = 1<<24 - 1

// Parse reads five cron fields, or a name such as @daily. An empty zone is UTC.
func Parse(expression, zone string) (*Schedule, error) {
	location, err := time.LoadLocation(zone)
	if err != nil {
		return nil, fmt.Errorf("%q is no time zone; use a name such as Europe/Berlin", zone)
	}
	expression = strings.TrimSpace(expression)
	if strings.Contains(expression, "TZ=") {
		return nil, fmt.Errorf("%q names a time zone; put that in HOTELSYNC_TIME_ZONE", expression)
	}
	times, err := cron.ParseStandard(withSundayAsZero(expression))
	if err != nil {
		return nil, fmt.Errorf(`cannot read %q (%w); give minute, hour, day, month and weekday, such as "30 2 * * *", or @daily`, expression, err)
	}
	fields, hasFields := times.(*cron.SpecSchedule)
	s := &Schedule{times: times, zone: location, byWallClock: hasFields && fields.Hour&everyHour != everyHour}
	if s.Next(time.Now()).IsZero() {
		return nil, fmt.Errorf("%q names a date that never comes", expression)
	}
	return s, nil
}

// Next returns the schedule's first time after the given one, or the zero time
// if there is none. A time of day that daylight saving repeats counts the first
// time only; one that it skips counts when the clocks jump.
func (s *Schedule) Next(after time.Time) time.Time {
	after = after.In(s.zone)
	if !s.byWallClock {
		return s.times.Next(after)
	}
	// Given the zone itself, cron would lose the skipped night and fire twice in the other.
	for reading := s.times.Next(clockReading(after)); !reading.IsZero(); reading = s.times.Next(reading) {
		if moment := s.firstReached(reading); moment.After(after) {
			return moment
		}
	}
	return time.Time{}
}

// clockReading returns what a clock in t's zone shows, as a time in UTC.
func clockReading(t time.Time) time.Time { return t.UTC().Add(offset(t)) }

func offset(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}

// firstReached returns the moment at which the zone's clocks first show a reading, or jump past it.
func (s *Schedule) firstReached(reading time.Time) time.Time {
	withOffsetOf := func(t time.Time) time.Time { return reading.Add(-offset(t.In(s.zone))).In(s.zone) }
	byOldOffset, byNewOffset := withOffsetOf(reading.AddDate(0, 0, -1)), withOffsetOf(reading.AddDate(0, 0, 1))
	for _, moment := range []time.Time{byOldOffset, byNewOffset} {
		if clockReading(moment).Equal(reading) {
			return moment
		}
	}
	jump, _ := byOldOffset.ZoneBounds()
	return jump
}
