// Package quota paces requests: under a ceiling, below the rate at which the
// supplier starts to refuse them, and as its headers ask.
package quota

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// burstSeconds lets callers catch up after the CPU was busy elsewhere.
	burstSeconds = 0.05
	// windowMargin stretches the second in which a limit's worth of requests may
	// go out, since requests take unequal times to arrive.
	windowMargin = 1.012
	// Above maxRate, requests are not paced at all.
	maxRate   = 1e6
	recheck   = time.Second
	keptSends = 2 * time.Second
)

// TooLongError says that the quota's next opening lies past the patience.
type TooLongError struct{ Wait time.Duration }

func (e *TooLongError) Error() string {
	return fmt.Sprintf("the quota is used up for another %s", e.Wait.Round(time.Second))
}

// Ticket numbers the requests that a Limiter has let through, from 1.
type Ticket int64

// Limiter is safe for concurrent use.
type Limiter struct {
	patience time.Duration
	origin   time.Time
	// Callers queue for turn. Only its holder sleeps, and it reserves no token, so a
	// pause or a new rate takes effect at once for everyone.
	// Most first queue for line, so that an urgent one finds only one of them ahead.
	line, turn chan struct{}
	changed    chan struct{}

	mu         sync.Mutex
	bucket     *rate.Limiter
	ceiling    float64
	backoff    backoff
	allowances map[int]allowance
	sends      []time.Duration // when the latest requests went out, since origin
	issued     Ticket
	stopped    error
	timeAtZero time.Duration // with a ceiling of 0
	zeroSince  time.Time
}

// allowance is what a rate-limit header on the reply to seenOn said: no request after last, until the reset.
type allowance struct {
	seenOn, last Ticket
	until        time.Time
}

// New returns a limiter with no ceiling.
func New(patience time.Duration) *Limiter {
	return &Limiter{
		patience: patience, origin: time.Now(),
		line: make(chan struct{}, 1), turn: make(chan struct{}, 1), changed: make(chan struct{}, 1),
		bucket: rate.NewLimiter(rate.Inf, 1), ceiling: math.Inf(1), allowances: map[int]allowance{},
	}
}

// Wait blocks until a request may go out.
func (l *Limiter) Wait(ctx context.Context) (Ticket, error) {
	if len(l.line) == 0 && len(l.turn) == 0 {
		if ticket, wait, err := l.take(); wait == 0 {
			return ticket, err
		}
	}
	select {
	case l.line <- struct{}{}:
		defer func() { <-l.line }()
		return l.WaitUrgently(ctx)
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

// WaitUrgently is Wait for a request that others depend on, such as a page of a listing.
func (l *Limiter) WaitUrgently(ctx context.Context) (Ticket, error) {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	for {
		ticket, wait, err := l.take()
		if wait == 0 {
			return ticket, err
		}
		select {
		case <-time.After(min(wait, recheck)):
		case <-l.changed:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

// take gives a ticket, an error, or the time to wait before asking again.
func (l *Limiter) take() (Ticket, time.Duration, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped != nil {
		return 0, 0, l.stopped
	}
	if l.ceiling == 0 {
		return 0, recheck, nil
	}
	now := time.Now()
	if pause := l.pause(now); pause > l.patience {
		return 0, 0, &TooLongError{pause}
	} else if pause > 0 {
		return 0, pause, nil
	}
	if l.backoff.episode.open {
		l.backoff.conclude()
		l.bucket = rate.NewLimiter(rate.Inf, 1) // no burst on a supplier that has just refused
	}
	if wait := l.pace(now, l.limit(now)); wait > 0 {
		return 0, wait, nil
	}
	at := now.Sub(l.origin)
	for len(l.sends) > 1 && at-l.sends[0] > keptSends {
		l.sends = l.sends[1:]
	}
	l.sends = append(l.sends, at)
	l.issued++
	return l.issued, 0, nil
}

func (l *Limiter) pause(now time.Time) time.Duration {
	pause := l.backoff.resume.Sub(now)
	for _, a := range l.allowances {
		if l.issued >= a.last {
			pause = max(pause, a.until.Sub(now))
		}
	}
	return pause
}

func (l *Limiter) limit(now time.Time) float64 { return min(l.ceiling, l.backoff.limit(now)) }

// pace takes a token, or says how long until there is one.
func (l *Limiter) pace(now time.Time, limit float64) time.Duration {
	if limit > maxRate {
		return 0
	}
	// A bucket alone would let its burst through on top of a full second's requests.
	if perWindow := max(1, int(limit)); len(l.sends) >= perWindow {
		window := seconds(float64(perWindow) / limit * windowMargin)
		if wait := l.sends[len(l.sends)-perWindow] + window - now.Sub(l.origin); wait > 0 {
			return wait
		}
	}
	if l.bucket.Limit() != rate.Limit(limit) {
		l.bucket.SetLimitAt(now, rate.Limit(limit))
		l.bucket.SetBurstAt(now, 1+int(math.Round(limit*burstSeconds)))
	}
	if l.bucket.AllowN(now, 1) {
		return 0
	}
	return max(time.Microsecond, seconds((1-l.bucket.TokensAt(now))/limit))
}

func seconds(s float64) time.Duration {
	const longest = 1e9 // keeps the conversion from overflowing
	return time.Duration(min(s, longest) * float64(time.Second))
}

func (l *Limiter) wake() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// SetCeiling sets the highest rate. +Inf lifts it, and 0 holds every caller.
func (l *Limiter) SetCeiling(perSecond float64) {
	if !(perSecond > 0) {
		perSecond = 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case perSecond == l.ceiling:
		return
	case perSecond == 0:
		l.zeroSince = time.Now()
	case l.ceiling == 0:
		l.timeAtZero += time.Since(l.zeroSince)
	}
	l.ceiling = perSecond
	l.wake()
}

// Clock returns the limiter's age, less the time with a ceiling of 0. The patience is measured on it.
func (l *Limiter) Clock() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ceiling == 0 {
		return l.zeroSince.Sub(l.origin) - l.timeAtZero
	}
	return time.Since(l.origin) - l.timeAtZero
}

// Limit returns the rate now in force, +Inf if there is none.
func (l *Limiter) Limit() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.limit(time.Now())
}

// Throttled pauses everyone after a request was refused, for retryAfter or, if
// that is 0, for a time of its own choice. It reports whether a new pause began.
func (l *Limiter) Throttled(ticket Ticket, retryAfter time.Duration) (pause time.Duration, began bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	began = ticket > l.backoff.episode.lastTicket
	if began {
		lastSecond, lastMoment := l.sentSince(now.Add(-time.Second)), l.sentSince(now.Add(-250*time.Millisecond))
		l.backoff.begin(now, l.issued, lastSecond, lastMoment > lastSecond*3/4)
	}
	return l.backoff.refuse(now, retryAfter), began
}

func (l *Limiter) sentSince(from time.Time) int {
	before, _ := slices.BinarySearch(l.sends, from.Sub(l.origin))
	return len(l.sends) - before
}

// Allow heeds a rate-limit header on the reply to ticket: until the reset, only
// remaining more requests may follow that one. Each window is tracked apart.
func (l *Limiter) Allow(window int, ticket Ticket, remaining int64, reset time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ticket > l.allowances[window].seenOn {
		l.allowances[window] = allowance{ticket, ticket + Ticket(remaining), reset}
		l.wake()
	}
}

// Stop makes every Wait, now and later, return err.
func (l *Limiter) Stop(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = err
	l.wake()
}
