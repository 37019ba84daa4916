package run

import (
	"context"
	"fmt"
	"time"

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

func (c Config) calling() ledger.Calling {
	calling := ledger.Calling{DailyCalls: c.DailyCalls, Hours: c.Hours, Zone: c.zone()}
	if c.Profile != nil {
		calling.CallsPerHotel = c.Profile.CallsPerHotel()
	}
	return calling
}

func (c Config) mayCall(ctx context.Context, conn pg.Conn) error {
	calling, err := c.calling().WithUsed(ctx, conn)
	if stop := calling.StopAt(time.Now()); err == nil && stop != nil {
		return &LaterError{stop.Reason, stop.MayCallAt}
	}
	return err
}
