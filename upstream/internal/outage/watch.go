package outage

import (
	"context"
	"time"

	"hotelsync/upstream/internal/attempt"
)

// suspiciousStreak is how many attempts of one call may fail in a row before the
// supplier is examined. It is more than one broken hotel usually makes.
const suspiciousStreak = 8

// Watch follows the attempts of one request, and belongs to its goroutine.
type Watch struct {
	monitor *Monitor
	ids     []string
	outages int64 // how many had ended when the attempts began

	failure  attempt.Result // the latest
	failedAt time.Time
	inStreak bool // it has failed amid a suspicious streak
}

// Watch begins to follow a request for the given hotels, or with nil for a listing.
func (m *Monitor) Watch(ids []string) Watch {
	return Watch{monitor: m, ids: ids, outages: m.outages.Load()}
}

// Succeeded notes a good reply. If the request had failed in a streak, the streak was
// an outage, and the other requests in it get their retries back.
func (w *Watch) Succeeded(result attempt.Result) {
	if w.ids != nil {
		w.monitor.evidence.noteServed(result)
	}
	if w.inStreak {
		w.monitor.outages.CompareAndSwap(w.outages, w.outages+1)
	}
}

// Failed notes a failed or refused attempt. For a refusal or a final failure, it waits
// until the blame is clear. With startOver, the attempts so far met an outage and do not count.
func (w *Watch) Failed(ctx context.Context, result attempt.Result, final bool) (startOver bool, err error) {
	m, since := w.monitor, w.failedAt
	w.failure, w.failedAt = result, time.Now()
	refused := result.Outcome == attempt.Refused
	if w.ids != nil {
		m.evidence.noteSuspects(w.ids)
		streak := m.evidence.extendStreak(result.Call)
		w.inStreak = w.inStreak || streak >= suspiciousStreak
		if streak%suspiciousStreak == 0 && !w.metOutage() {
			m.inquire(result, false)
		}
	} else if refused { // no hotel can be to blame
		m.config.Halter.KeyRefused(result)
		return false, context.Cause(m.ctx)
	}
	// Usually, another hotel served since the failure before this one is proof enough.
	if since.IsZero() || refused || w.inStreak {
		since = w.failedAt
	}
	if refused || final {
		err = w.awaitEvidence(ctx, since)
	}
	startOver = w.metOutage()
	if startOver {
		*w = m.Watch(w.ids)
	}
	return startOver, err
}

// HoldLastRetry waits until it is known how others have fared since the latest failure.
// Looking only after the last retry would miss an outage that ends just then.
func (w *Watch) HoldLastRetry(ctx context.Context) error { return w.awaitEvidence(ctx, w.failedAt) }

// ServedSince reports whether an attempt of the call that was sent after t has succeeded.
func (m *Monitor) ServedSince(call attempt.Call, t time.Time) bool {
	return m.evidence.servedAt(call).After(t)
}

// ThrottledAlone reports whether other hotels have been served since t. It probes if need be.
func (w *Watch) ThrottledAlone(ctx context.Context, result attempt.Result, t time.Time) (bool, error) {
	w.monitor.evidence.noteSuspects(w.ids)
	return w.othersServed(ctx, result, t)
}

func (w *Watch) metOutage() bool { return w.monitor.Down() || w.monitor.outages.Load() != w.outages }

// awaitEvidence returns once it is known how the supplier has treated others since the given time.
func (w *Watch) awaitEvidence(ctx context.Context, since time.Time) error {
	m := w.monitor
	// Other hotels' replies cost no quota, so they get a moment to arrive before any probe.
	const checks, shortestWait = 4, 5 * time.Millisecond
	if latency := m.config.Latency(); latency > 0 && w.ids != nil {
		for i := 0; i < checks && !m.ServedSince(w.failure.Call, since); i++ {
			if !sleep(ctx, min(max(latency/2, shortestWait), time.Second/checks)) {
				return ctx.Err()
			}
		}
	}
	if _, err := w.othersServed(ctx, w.failure, since); err != nil {
		return err
	}
	// The replies to others may be the first after an outage that is still being examined.
	return m.Wait(ctx)
}

// othersServed joins or starts inquiries until one about this kind of failure has begun since the given time.
func (w *Watch) othersServed(ctx context.Context, result attempt.Result, since time.Time) (bool, error) {
	m := w.monitor
	for !m.ServedSince(result.Call, since) {
		if result.Outcome != attempt.Throttled && w.metOutage() {
			return false, nil
		}
		i := m.inquire(result, w.ids == nil)
		if err := m.await(ctx, i); err != nil {
			return false, err
		}
		if !i.began.Before(since) && i.trigger.Call == result.Call && i.trigger.Outcome == result.Outcome {
			return i.works, nil
		}
	}
	return true, nil
}

// sleep reports whether the whole time has passed.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
