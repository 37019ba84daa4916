package run

import (
	"context"
	"fmt"
	"time"

	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// LaterError means that a full sync may make no call now. That is the plan working, and no fault.
type LaterError struct {
	Why  string
	From time.Time
}

func (e *LaterError) Error() string {
	return fmt.Sprintf("%s, so no call was made; the next may be made at %s", e.Why, e.From.Format("2006-01-02 15:04 MST"))
}

func (c Config) mayCall(ctx context.Context, conn pg.Conn) error {
	now := time.Now().In(c.zone())
	if c.DailyCalls > 0 {
		used, err := ledger.CallsOn(ctx, conn, now)
		if err != nil {
			return err
		}
		// What is too little for one more hotel is left over by the run that used the rest.
		if left := c.DailyCalls - used; used > 0 && float64(left) < 1+c.Profile.CallsPerHotel() {
			return &LaterError{fmt.Sprintf("the day's %d calls (HOTELSYNC_DAILY_CALLS) are used up", c.DailyCalls), c.Hours.Next(hours.Tomorrow(now))}
		}
	}
	if !c.Hours.Contain(now) {
		return &LaterError{fmt.Sprintf("it is outside the calling hours of %s (HOTELSYNC_HOURS)", c.Hours), c.Hours.Next(now)}
	}
	return nil
}
