package worker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/upstream"
)

// spentError means that the day's calls or the calling hours have run out.
type spentError struct{ ledger.Stop }

func (e *spentError) Error() string { return e.Reason }

func isSpent(err error) bool {
	_, spent := errors.AsType[*spentError](err)
	return spent
}

// stopOf takes an error that isSpent. Retries can use up the calls before an outage is certain, so failed calls count too.
func stopOf(err error, stats upstream.Stats) ledger.Stop {
	spent, _ := errors.AsType[*spentError](err)
	stop := spent.Stop
	stop.Outage = stats.Down || 2*stats.Failed > stats.Requests
	return stop
}

// budget keeps a worker to the schema's daily calls and the run's hours. Under a limit it
// draws calls from the ledger a few at a time, before they are made. Without one it only counts.
type budget struct {
	db      *database
	run     ledger.Run
	log     logrus.FieldLogger
	control pg.DB
	zone    *time.Location

	mu        sync.Mutex
	open      map[*allowance]bool
	day       string
	drawn     int // counted in the ledger, and not yet promised to anyone
	uncounted int // made without a limit, and not yet in the ledger
	// ended is why a probe got no call. No outage can end after that, so no more work may begin.
	ended error
}

// allowance is the calls that are set aside for one group of hotels, or none for a whole task.
type allowance struct {
	calls  int // guarded by the budget's mu
	day    string
	cancel context.CancelCauseFunc
}

type allowanceKey struct{}

// within runs work, whose context ends if it asks for a call that the budget lacks. Work begins only if so many fit.
func (b *budget) within(ctx context.Context, calls int, work func(context.Context) error) error {
	inner, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	a := &allowance{cancel: cancel}
	if err := b.setAside(ctx, a, calls); err != nil {
		return err
	}
	defer b.takeBack(a)
	err := work(context.WithValue(inner, allowanceKey{}, a))
	if cause := context.Cause(inner); err != nil && cause != nil && ctx.Err() == nil {
		return cause
	}
	return err
}

// spend is called before every attempt at a request.
func (b *budget) spend(ctx context.Context) error {
	a, asked := ctx.Value(allowanceKey{}).(*allowance)
	if !asked {
		a = &allowance{cancel: b.endAll} // a probe of an outage, which all of them wait for
	}
	b.mu.Lock()
	err := b.topUp(ctx, a, 1)
	if err == nil {
		a.calls--
		if b.run.Limits.DailyCalls == 0 {
			b.uncounted++
		}
	}
	b.mu.Unlock()
	if err != nil {
		a.cancel(err)
	}
	return err
}

func (b *budget) endAll(cause error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ended = cause
	for a := range b.open {
		a.cancel(cause)
	}
}

func (b *budget) setAside(ctx context.Context, a *allowance, calls int) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if calls > 0 {
		if b.ended != nil {
			return b.ended
		}
		if err := b.topUp(ctx, a, calls); err != nil {
			return err
		}
	}
	b.open[a] = true
	return nil
}

// topUp sees to it that the allowance has so many calls, for today.
func (b *budget) topUp(ctx context.Context, a *allowance, calls int) error {
	limits, now := b.run.Limits, time.Now().In(b.zone)
	if !limits.Hours.Contain(now) {
		return &spentError{ledger.Stop{
			Limit: ledger.CallingHours, Reason: fmt.Sprintf("the calling hours of %s (HOTELSYNC_HOURS) are over", limits.Hours), MayCallAt: limits.Hours.Next(now),
		}}
	}
	if limits.DailyCalls == 0 {
		a.calls = calls
		return nil
	}
	if today := now.Format(time.DateOnly); today != b.day {
		b.day, b.drawn = today, 0
	}
	if a.day != b.day {
		a.day, a.calls = b.day, 0
	}
	needed := max(0, calls-a.calls)
	if b.drawn < needed {
		// A crash wastes what was drawn, so that is at most a hundredth of the day.
		var granted int
		err := b.db.transact(ctx, func(tx pg.Tx) (err error) {
			granted, err = ledger.ReserveCalls(ctx, tx, b.day, max(needed-b.drawn, min(limits.DailyCalls/100, 500)), limits.DailyCalls)
			return err
		})
		if err != nil {
			return err
		}
		b.drawn += granted
		if b.drawn < needed {
			return &spentError{ledger.Stop{Limit: ledger.DailyCalls, Reason: ledger.UsedUp(limits.DailyCalls), MayCallAt: limits.Hours.Next(hours.Tomorrow(now))}}
		}
	}
	b.drawn, a.calls = b.drawn-needed, a.calls+needed
	return nil
}

func (b *budget) takeBack(a *allowance) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.open, a)
	if a.day != "" && a.day == b.day {
		b.drawn += a.calls
	}
}

func (b *budget) unused() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.drawn
}

// report tells the ledger of the calls made without a limit, and gives back those drawn and not needed.
func (b *budget) report(ctx context.Context, giveBack bool) {
	if !b.mu.TryLock() {
		if !giveBack {
			return // a heartbeat must not wait for the database twice
		}
		b.mu.Lock()
	}
	day, calls := time.Now().In(b.zone).Format(time.DateOnly), b.uncounted
	b.uncounted = 0
	if giveBack && b.drawn > 0 {
		day, calls, b.drawn = b.day, -b.drawn, 0
	}
	b.mu.Unlock()
	if calls == 0 {
		return
	}
	add := func(tx pg.Tx) error { return ledger.AddCalls(ctx, tx.Conn, day, calls) }
	// After a failover the draw may be lost, so only a lease that holds may give calls back.
	transact := b.db.fenced
	if calls > 0 {
		transact = b.control.Tx
	}
	if err := transact(ctx, add); err != nil {
		b.log.WithError(err).Debug("the count of today's calls is off by a few")
	}
}
