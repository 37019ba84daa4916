package ledger

import (
	"context"
	"fmt"
	"time"

	"hotelsync/internal/hours"
	"hotelsync/internal/pg"
)

// Limit is a setting that stops calls.
type Limit string

// The limits.
const (
	DailyCalls   Limit = "daily_calls"
	CallingHours Limit = "hours"
)

// Stop says which limit stops calls, and until when. It is stored as this JSON, which is public.
type Stop struct {
	Limit Limit `json:"limit"`
	// Reason says so in words, with the setting's value.
	Reason    string    `json:"reason"`
	MayCallAt time.Time `json:"may_call_at"`
	// Outage says that the supplier was down, or had failed most of the run's calls.
	Outage bool `json:"outage,omitempty"`
}

// Calling says when a full sync may call the supplier.
type Calling struct {
	DailyCalls int
	// CallsPerHotel may be 0 where the profile is not known.
	CallsPerHotel float64
	Hours         hours.Hours
	Zone          *time.Location
	// Used has the calls of recent days, by their dates.
	Used map[string]int
}

// WithUsed reads the calls that have been made.
func (c Calling) WithUsed(ctx context.Context, conn pg.Conn) (_ Calling, err error) {
	if c.DailyCalls > 0 {
		c.Used = nil
		err = conn.QueryRow(ctx, `SELECT coalesce(jsonb_object_agg(day, calls), '{}') FROM {sync}.spending`).Scan(&c.Used)
	}
	return c, err
}

// isUsedUp allows that what is too little for one more hotel is left over by the run that used the rest.
func (c Calling) isUsedUp(day time.Time) bool {
	used := c.Used[day.Format(time.DateOnly)]
	return c.DailyCalls > 0 && used > 0 && float64(c.DailyCalls-used) < 1+c.CallsPerHotel
}

// Next returns the first moment from t on at which calls may be made.
func (c Calling) Next(t time.Time) time.Time {
	t = c.Hours.Next(t.In(c.Zone))
	for c.isUsedUp(t) {
		t = c.Hours.Next(hours.Tomorrow(t))
	}
	return t
}

// StopAt returns nil if calls may be made at t.
func (c Calling) StopAt(t time.Time) *Stop {
	switch t = t.In(c.Zone); {
	case c.isUsedUp(t):
		return &Stop{Limit: DailyCalls, Reason: UsedUp(c.DailyCalls), MayCallAt: c.Next(t)}
	case !c.Hours.Contain(t):
		reason := fmt.Sprintf("it is outside the calling hours of %s (HOTELSYNC_HOURS) in the zone %s", c.Hours, c.Zone)
		return &Stop{Limit: CallingHours, Reason: reason, MayCallAt: c.Next(t)}
	}
	return nil
}

// UsedUp words the limit DailyCalls.
func UsedUp(dailyCalls int) string {
	return fmt.Sprintf("the day's %d calls (HOTELSYNC_DAILY_CALLS) are used up", dailyCalls)
}
