package upstream

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// suspiciousStreak is how many attempts of one call may fail in a row before the
// supplier is examined. It is more than one broken hotel usually makes.
const suspiciousStreak = 8

// monitor decides whether a failure is the hotel's or the supplier's, and holds
// everyone back while the supplier is down. It runs one inquiry at a time.
type monitor struct {
	client *Client
	ctx    context.Context // ends with a *Halt as its cause
	stop   context.CancelCauseFunc
	routes map[*route]*routeHealth // the hotel calls

	outage  atomic.Pointer[inquiry] // nil while the supplier is up
	outages atomic.Int64

	mu      sync.Mutex
	current *inquiry
	running sync.WaitGroup
}

type routeHealth struct {
	servedAt atomic.Int64 // when the latest good attempt began
	streak   atomic.Int64
}

// inquiry is one examination of the supplier, and the outage that may follow.
type inquiry struct {
	route   *route
	fault   fault
	began   moment
	finding finding // set before done is closed
	done    chan struct{}
}

func newMonitor(c *Client) *monitor {
	m := &monitor{client: c, routes: map[*route]*routeHealth{}}
	m.ctx, m.stop = context.WithCancelCause(context.Background())
	for _, call := range c.profile.calls {
		m.routes[&call.route] = &routeHealth{}
	}
	return m
}

func (m *monitor) noteSuccess(r *route, began moment) {
	if health := m.routes[r]; health != nil {
		health.streak.Store(0)
		if int64(began) > health.servedAt.Load() {
			health.servedAt.Store(int64(began))
		}
	}
}

func (m *monitor) servedAt(r *route) moment {
	if health := m.routes[r]; health != nil {
		return moment(health.servedAt.Load())
	}
	return 0
}

// servedSince counts only attempts begun after t: earlier ones may predate an outage.
func (m *monitor) servedSince(r *route, t moment) bool { return m.servedAt(r) > t }

func (m *monitor) noteFailure(x *exchange) {
	health := m.routes[x.route]
	if health == nil {
		return
	}
	m.client.witnesses.noteSuspects(x.ids)
	streak := health.streak.Add(1)
	x.inStreak = x.inStreak || streak >= suspiciousStreak
	if streak%suspiciousStreak == 0 && !m.interrupted(x) {
		m.inquire(x)
	}
}

// noteRecovery counts a streak as an outage once one of its hotels answers, so
// that the others get their retries back even if no probe saw it.
func (m *monitor) noteRecovery(x *exchange) {
	if x.inStreak {
		m.outages.CompareAndSwap(x.outages, x.outages+1)
	}
}

// interrupted reports whether an outage began or ended during the exchange's attempts.
func (m *monitor) interrupted(x *exchange) bool {
	return m.outage.Load() != nil || m.outages.Load() != x.outages
}

// clear returns once the exchange's failure is known to be its own, or an outage's.
func (m *monitor) clear(ctx context.Context, x *exchange) error {
	if x.outcome == refused && x.ids == nil {
		return m.haltForKey(x.route, x.fault)
	}
	since := x.failedAt[1]
	if since == 0 || x.outcome == refused || x.inStreak {
		since = x.failedAt[0]
	}
	return m.awaitEvidence(ctx, x, since)
}

// holdLastRetry keeps the deciding attempt back until the supplier is seen to work.
// A good reply only after that attempt may be the first since an outage ended.
func (m *monitor) holdLastRetry(ctx context.Context, x *exchange) error {
	if x.attempts == 0 || x.attempts != m.client.options.Retries || x.redirects > 0 {
		return nil
	}
	began := now()
	defer func() { m.client.supplierWait.Add(int64(now() - began)) }()
	return m.awaitEvidence(ctx, x, x.failedAt[0])
}

// awaitEvidence returns once it is known how the supplier has treated others since the given moment.
func (m *monitor) awaitEvidence(ctx context.Context, x *exchange, since moment) error {
	// Other hotels' replies are free evidence, so give them a moment before probing.
	const glances, shortestGlance = 4, 5 * time.Millisecond
	if latency := m.client.crew.Latency(); latency > 0 && x.ids != nil {
		for i := 0; i < glances && !m.servedSince(x.route, since); i++ {
			if err := m.sleep(ctx, min(max(latency/2, shortestGlance), time.Second/glances)); err != nil {
				return err
			}
		}
	}
	if _, err := m.ask(ctx, x, since); err != nil {
		return err
	}
	// The replies to others may be the first after an outage that is still being examined.
	m.mu.Lock()
	i := m.current
	m.mu.Unlock()
	if i == nil {
		return nil
	}
	return m.await(ctx, i)
}

// ask finds out whether the supplier has worked for others since the given moment.
func (m *monitor) ask(ctx context.Context, x *exchange, since moment) (finding, error) {
	for {
		switch {
		case m.ctx.Err() != nil:
			return unclear, context.Cause(m.ctx)
		case m.servedSince(x.route, since):
			return works, nil
		case x.outcome != throttled && m.interrupted(x):
			return down, nil
		}
		i := m.inquire(x)
		if err := m.await(ctx, i); err != nil {
			return unclear, err
		}
		if i.began >= since && i.route == x.route && i.fault.outcome == x.outcome {
			return i.finding, nil
		}
	}
}

// inquire returns the inquiry that is under way, or else starts one.
func (m *monitor) inquire(x *exchange) *inquiry {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current != nil {
		return m.current
	}
	i := &inquiry{route: x.route, fault: x.fault, began: now(), done: make(chan struct{})}
	if m.ctx.Err() != nil {
		return i
	}
	m.current = i
	m.running.Go(func() {
		i.finding = m.investigate(i)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.current = nil
		close(i.done)
	})
	return i
}

func (m *monitor) investigate(i *inquiry) finding {
	c := m.client
	began := c.limiter.Clock()
	s := survey{client: c, ctx: m.ctx, inquiry: i}
	finding := s.examine()
	if finding == works && s.sawOutageEnd() {
		m.outages.Add(1)
		return down
	}
	if finding == down && m.ctx.Err() == nil {
		m.outage.Store(i)
		log := c.log.WithField("cause", i.route.label+": "+i.fault.describe())
		log.WithField("patience", c.options.Patience.String()).Warn("the supplier is down; pausing until it is back")
		finding = s.awaitRecovery(began)
		if finding == works {
			m.outages.Add(1)
			m.outage.Store(nil)
			c.log.WithField("lasted", (now() - i.began).Round(time.Millisecond).String()).Info("the supplier is back; carrying on")
			return down
		}
	}
	switch finding {
	case keyRefused:
		_ = m.haltForKey(s.refusedRoute, s.refusal)
	case down:
		_ = m.halt(fmt.Sprintf("the supplier has been down for longer than the patience of %s (%s: %s). "+
			"Run the same command again when it is back", c.options.Patience, i.route.label, i.fault.describe()))
	}
	return finding
}

func (m *monitor) waitUntilUp(ctx context.Context) error {
	i := m.outage.Load()
	if i == nil {
		return nil
	}
	began := now()
	defer func() { m.client.supplierWait.Add(int64(now() - began)) }()
	return m.await(ctx, i)
}

func (m *monitor) await(ctx context.Context, i *inquiry) error {
	select {
	case <-i.done:
	case <-m.ctx.Done():
	case <-ctx.Done():
		return ctx.Err()
	}
	return context.Cause(m.ctx)
}

// sleep also ends when the client halts.
func (m *monitor) sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-m.ctx.Done():
	case <-ctx.Done():
		return ctx.Err()
	}
	return context.Cause(m.ctx)
}

func (m *monitor) haltForKey(r *route, f fault) *Halt {
	settings := "HOTELSYNC_API_KEY"
	if _, secret := m.client.profile.Needs(); secret {
		settings += ", HOTELSYNC_API_SECRET and this machine's clock"
	}
	return m.halt(fmt.Sprintf("the supplier refused the API key (%s: %s). Check %s, then run the same command again",
		r.label, f.describe(), settings))
}

// halt returns the first reason that was given.
func (m *monitor) halt(reason string) *Halt {
	m.stop(&Halt{Reason: reason})
	halt, _ := errors.AsType[*Halt](context.Cause(m.ctx))
	m.client.limiter.Stop(halt)
	return halt
}

func (m *monitor) close() {
	m.mu.Lock()
	_ = m.halt("the connection to the supplier was closed")
	m.mu.Unlock()
	m.running.Wait()
}
