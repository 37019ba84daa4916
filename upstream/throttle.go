package upstream

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/upstream/internal/quota"
)

const (
	// A request that is throttled this often, while others are served in between,
	// is being refused for itself and not for the quota.
	maxLoneThrottles = 8
	// probeAfterThrottles is when a request with nobody beside it asks for a probe.
	probeAfterThrottles = 3
	backoffLogSeconds   = 30
)

// throttleHistory is one exchange's 429s.
type throttleHistory struct {
	count, lone int
	latest      moment
	// since is when, on the limiter's clock, the supplier last served anyone.
	since time.Duration
}

// waitOutThrottle reports whether the request should be sent again, which uses no retry.
func (c *Client) waitOutThrottle(ctx context.Context, x *exchange, ticket quota.Ticket) (again bool, err error) {
	if x.effort == probing {
		c.limiter.Throttled(ticket, x.retryAfter)
		return false, nil
	}
	h, began := &x.throttle, now()
	defer func() { c.quotaWait.Add(int64(now() - began)) }()

	previous := h.latest
	served := h.count > 0 && c.monitor.servedSince(x.route, previous)
	if h.count, h.latest = h.count+1, began; h.count == 1 || served {
		h.since = c.limiter.Clock()
	}
	// While throttled requests get through in their turn, this one is only unlucky.
	queueing := func() bool { return moment(c.throttledServedAt.Load()) > previous }
	lone := served && !queueing()
	wait := cmp.Or(x.retryAfter, time.Second)
	if !lone {
		var fresh bool
		if wait, fresh = c.limiter.Throttled(ticket, x.retryAfter); fresh {
			c.logBackoff(wait)
		}
	}
	if !served {
		if served, err = c.servesOthers(ctx, x, wait); err != nil {
			return false, err
		}
		lone = served && !queueing()
	}
	if lone {
		h.lone, h.since = h.lone+1, c.limiter.Clock()
		if h.lone >= maxLoneThrottles || wait > c.options.Patience {
			x.outcome, x.cause, x.permanent = failed, x.cause+" while other hotels are served", true
			x.attempts += h.count - 1
			return false, nil
		}
	}
	// Letting others go first shows whether the next 429 is this hotel's own.
	const headStart = 50 * time.Millisecond
	return true, c.monitor.sleep(ctx, wait+headStart+min(2*c.crew.Latency(), time.Second))
}

// servesOthers is for a 429 with no sign that the supplier serves anyone.
func (c *Client) servesOthers(ctx context.Context, x *exchange, wait time.Duration) (bool, error) {
	if waited := c.limiter.Clock() - x.throttle.since; waited+wait > c.options.Patience {
		return false, c.haltForQuota(waited + wait)
	}
	if x.throttle.count < probeAfterThrottles || x.ids == nil {
		return false, nil
	}
	c.witnesses.noteSuspects(x.ids)
	finding, err := c.monitor.ask(ctx, x, x.throttle.latest)
	x.throttle.latest = now() // the probe has been counted
	return finding == works, err
}

func (c *Client) haltForQuota(wait time.Duration) *Halt {
	return c.monitor.halt(fmt.Sprintf("the supplier's quota is used up: the wait of %s is more than the patience of %s. "+
		"Run the same command again when the quota is renewed; if this keeps happening, lower HOTELSYNC_RATE or ask for a larger quota",
		wait.Round(100*time.Millisecond), c.options.Patience))
}

func (c *Client) logBackoff(pause time.Duration) {
	at, last := time.Now().Unix(), c.backoffLogged.Load()
	if at-last < backoffLogSeconds || !c.backoffLogged.CompareAndSwap(last, at) {
		return
	}
	fields := logrus.Fields{"pause": pause.Round(time.Millisecond).String()}
	if rate := c.limiter.Limit(); !math.IsInf(rate, 1) {
		fields["refused_rate"] = math.Round(rate*10) / 10
	}
	c.log.WithFields(fields).Info("the supplier is throttling; backing off")
}
