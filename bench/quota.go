package main

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"hotelsync/internal/demo/simulator"
)

const (
	quotaPerSecond  = 500
	supplierLatency = 150 * time.Millisecond
	// The early calls show how soon an unknown quota is found, which a long run's mean hides.
	firstEarlyCall, lastEarlyCall = 2_000, 15_500
)

// quota measures the share of the quota that is used from the first hotel call to the last.
// Starting and finishing are left out, as they are nothing in a night.
func (b *bench) quota(ctx context.Context) error {
	catalogue := simulator.Options{Hotels: b.quotaSeconds * quotaPerSecond / 2, Quota: quotaPerSecond, Latency: supplierLatency}
	earlyCalls := fmt.Sprintf("calls %d to %d", firstEarlyCall, lastEarlyCall)
	var rows [][]string
	for _, want := range []struct {
		rate, burst                 int
		usedPercent, refusedPercent float64
	}{
		{quotaPerSecond, quotaPerSecond, 98, 0.1},
		{5 * quotaPerSecond, quotaPerSecond, 92, 2},
		// A small bucket does not save up the calls that a pause leaves unused.
		{5 * quotaPerSecond, quotaPerSecond / 5, 92, 2},
	} {
		catalogue.QuotaBurst = want.burst
		title := fmt.Sprintf("rate %d, burst %d: ", want.rate, want.burst)
		var runs series
		var shares, earlyShares []float64
		for range b.repeat {
			err := b.withTrial(ctx, hotelsync, catalogue, func(t *trial) error {
				t.settings = append(t.settings, "HOTELSYNC_RATE="+strconv.Itoa(want.rate))
				var fetching span
				var early earlySpan
				t.sim.Intercept(func(_ http.ResponseWriter, _ *http.Request, call simulator.Call) (answered bool) {
					fetching.add(call.Endpoint, time.Now())
					early.add(time.Now(), t.sim.Stats().Refused)
					return false
				})
				r, err := t.sync(ctx, 1)
				runs, shares = append(runs, r), append(shares, fetching.percentUsed(r.refused))
				if share, complete := early.percentUsed(); complete {
					earlyShares = append(earlyShares, share)
				}
				return err
			})
			if err != nil {
				return err
			}
		}
		used := median(shares)
		refused := runs.medianOf(func(r result) float64 { return 100 * r.refused / r.calls })
		r := runs.median()
		earlyCell := "too few calls"
		if len(earlyShares) > 0 {
			earlyCell = fixed(median(earlyShares), 2) + "%"
			b.wantAtLeast(title+"quota used, "+earlyCalls, median(earlyShares), want.usedPercent, "%")
		}
		rows = append(rows, []string{
			strconv.Itoa(want.rate), strconv.Itoa(want.burst), fixed(r.calls, 0), fixed(r.refused, 0), fixed(used, 2) + "%", earlyCell,
		})
		b.wantAtLeast(title+"quota used", used, want.usedPercent, "%")
		b.wantAtMost(title+"calls refused", refused, want.refusedPercent, "%")
	}
	printTable(fmt.Sprintf("%d hotels, quota of %d/s, %s latency, from the first hotel call to the last", catalogue.Hotels, quotaPerSecond, supplierLatency),
		[]string{"Rate set", "Supplier's burst", "Calls", "Refused", "Quota used", "In " + earlyCalls}, rows)
	return nil
}

// span is the time from the first hotel call to the last, and the calls within it.
// Pages of the listing count among those, as they take quota too.
type span struct {
	mu                sync.Mutex
	first, last       time.Time
	calls, callsSoFar int // after the first hotel call: up to the last one, and up to now
}

func (s *span) add(endpoint simulator.Endpoint, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.first.IsZero() {
		s.callsSoFar++
	}
	if endpoint == simulator.Listing {
		return
	}
	if s.first.IsZero() {
		s.first = at
	}
	s.last, s.calls = at, s.callsSoFar
}

func (s *span) percentUsed(refused float64) float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return 100 * (float64(s.calls) - refused) / s.last.Sub(s.first).Seconds() / quotaPerSecond
}

// earlySpan is the time from firstEarlyCall to lastEarlyCall, and the refusals within it.
type earlySpan struct {
	mu             sync.Mutex
	first, last    time.Time
	calls, refused int
}

func (s *earlySpan) add(at time.Time, refusedSoFar int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	switch s.calls {
	case firstEarlyCall:
		s.first, s.refused = at, -refusedSoFar
	case lastEarlyCall:
		s.last, s.refused = at, s.refused+refusedSoFar
	}
}

func (s *earlySpan) percentUsed() (percent float64, complete bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	accepted := float64(lastEarlyCall - firstEarlyCall - s.refused)
	return 100 * accepted / s.last.Sub(s.first).Seconds() / quotaPerSecond, s.calls >= lastEarlyCall
}
