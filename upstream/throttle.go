package upstream

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/outage"
	"hotelsync/upstream/internal/transport"
)

const (
	// A request that is throttled this often, while others are served in between,
	// is being refused for itself and not for the quota.
	maxLoneThrottles = 8
	// After this many 429s with no reply to others to compare with, a probe is sent.
	probeAfterThrottles = 3
)

// throttleHistory is one request's 429s.
type throttleHistory struct {
	count, lone         int // lone ones came while others were served
	latest              time.Time
	servedAfterThrottle int64         // the client's count at the latest
	lastServed          time.Duration // when, on the limiter's clock, the supplier last served anyone
}

// waitOutThrottle reports whether the request should be sent again, which uses no
// retry. If not, it has turned the 429 into the hotel's own failure.
func (c *Client) waitOutThrottle(ctx context.Context, x *transport.Exchange, watch *outage.Watch, h *throttleHistory) (again bool, err error) {
	defer c.sender.QuotaWait.AddSince(time.Now())
	r, limiter, before := x.Reply, c.sender.Limiter, *h
	h.count, h.latest, h.servedAfterThrottle = h.count+1, time.Now(), c.servedAfterThrottle.Load()
	othersServed := h.count > 1 && c.monitor.ServedSince(r.Call, before.latest)
	if h.count == 1 || othersServed {
		h.lastServed = limiter.Clock()
	}
	// While other throttled requests get through in their turn, this one is only unlucky.
	alone := func() bool { return othersServed && c.servedAfterThrottle.Load() == before.servedAfterThrottle }

	wait := cmp.Or(r.RetryAfter, time.Second)
	if !alone() {
		var began bool
		wait, began = limiter.Throttled(x.Ticket, r.RetryAfter)
		if began {
			c.backoffLog.Do(func() { c.logBackoff(wait) })
		}
	}
	if !othersServed {
		if total := limiter.Clock() - h.lastServed + wait; total > c.options.Patience {
			return false, c.halter.QuotaUsedUp(total)
		}
		if h.count >= probeAfterThrottles && x.IDs != nil {
			if othersServed, err = watch.ThrottledAlone(ctx, r.Result, h.latest); err != nil {
				return false, err
			}
			h.latest = time.Now() // so that the probe is not taken for another hotel next time
		}
	}
	if alone() {
		h.lone, h.lastServed = h.lone+1, limiter.Clock()
		if h.lone >= maxLoneThrottles || wait > c.options.Patience {
			r.Outcome, r.Cause = attempt.Failed, r.Cause+" while other hotels are served"
			return false, nil
		}
	}

	// Letting others go first shows whether the next 429 is this hotel's own.
	select {
	case <-time.After(wait + 50*time.Millisecond + min(2*c.sender.Fetchers.Latency(), time.Second)):
	case <-c.halter.ctx.Done(): // the next attempt gets the reason
	case <-ctx.Done():
	}
	return true, ctx.Err()
}

func (c *Client) logBackoff(pause time.Duration) {
	fields := logrus.Fields{"pause": pause.Round(time.Millisecond).String()}
	if rate := c.sender.Limiter.Limit(); !math.IsInf(rate, 1) {
		fields["refused_rate"] = math.Round(rate*10) / 10
	}
	c.options.Log.WithFields(fields).Info("the supplier is throttling; backing off")
}
