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
)

// quota measures the share of the quota that is used from the first hotel call to the last.
// Starting and finishing are left out, as they are nothing in a night.
func (b *bench) quota(ctx context.Context) error {
	catalogue := simulator.Options{Hotels: b.quotaSeconds * quotaPerSecond / 2, Quota: quotaPerSecond, Latency: supplierLatency}
	var rows [][]string
	for _, want := range []struct {
		rate                        int
		usedPercent, refusedPercent float64
	}{{quotaPerSecond, 98, 0.1}, {5 * quotaPerSecond, 80, 2}} {
		var runs series
		var shares []float64
		for range b.repeat {
			err := b.withTrial(ctx, hotelsync, catalogue, func(t *trial) error {
				t.settings = append(t.settings, "HOTELSYNC_RATE="+strconv.Itoa(want.rate))
				var fetching span
				t.sim.Intercept(fetching.watch)
				r, err := t.sync(ctx, 1)
				runs, shares = append(runs, r), append(shares, fetching.percentUsed(r.refused))
				return err
			})
			if err != nil {
				return err
			}
		}
		used := median(shares)
		refused := runs.medianOf(func(r result) float64 { return 100 * r.refused / r.calls })
		r := runs.median()
		rows = append(rows, []string{
			strconv.Itoa(want.rate), fixed(r.calls, 0), fixed(r.refused, 0), fixed(used, 2) + "%",
		})
		b.wantAtLeast(fmt.Sprintf("rate %d: quota used", want.rate), used, want.usedPercent, "%")
		b.wantAtMost(fmt.Sprintf("rate %d: calls refused", want.rate), refused, want.refusedPercent, "%")
	}
	printTable(fmt.Sprintf("%d hotels, quota of %d/s, %s latency, from the first hotel call to the last", catalogue.Hotels, quotaPerSecond, supplierLatency),
		[]string{"Rate set", "Calls", "Refused", "Quota used"}, rows)
	return nil
}

// span is the time from the first hotel call to the last, and the calls within it.
// Pages of the listing count among those, as they take quota too.
type span struct {
	mu                sync.Mutex
	first, last       time.Time
	calls, callsSoFar int // after the first hotel call: up to the last one, and up to now
}

func (s *span) watch(_ http.ResponseWriter, _ *http.Request, call simulator.Call) (answered bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(call.Endpoint, time.Now())
	return false
}

func (s *span) add(endpoint simulator.Endpoint, at time.Time) {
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
