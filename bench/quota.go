package main

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"hotelsync/internal/simulator"
)

const (
	quotaPerSecond  = 500
	supplierLatency = 150 * time.Millisecond
)

// quota judges by the whole process, from start to exit. The use between the first and the last
// per-hotel call is shown too, to tell a slow start or listing from a slow fetch.
func (b *bench) quota(ctx context.Context) error {
	catalogue := simulator.Options{Hotels: b.quotaSeconds * quotaPerSecond / 2, Quota: quotaPerSecond, Latency: supplierLatency}
	var rows [][]string
	for _, want := range []struct {
		rate                        int
		usedPercent, refusedPercent float64
	}{{quotaPerSecond, 97, 0.1}, {5 * quotaPerSecond, 80, 2}} {
		var runs series
		var fetchingSeconds []float64
		for range b.repeat {
			err := b.withTrial(ctx, hotelsync, catalogue, func(t *trial) error {
				t.settings = append(t.settings, "HOTELSYNC_RATE="+strconv.Itoa(want.rate))
				var fetching span
				t.sim.Intercept(fetching.watch)
				r, err := t.sync(ctx, 1)
				runs, fetchingSeconds = append(runs, r), append(fetchingSeconds, fetching.seconds())
				return err
			})
			if err != nil {
				return err
			}
		}
		used := runs.medianOf(func(r result) float64 { return 100 * (r.calls - r.refused) / r.seconds / quotaPerSecond })
		refused := runs.medianOf(func(r result) float64 { return 100 * r.refused / r.calls })
		usedFetching := 100 * float64(2*catalogue.Hotels) / median(fetchingSeconds) / quotaPerSecond
		r := runs.median()
		rows = append(rows, []string{
			strconv.Itoa(want.rate), fixed(r.seconds, 1), fixed(r.calls, 0), fixed(r.refused, 0),
			fixed(used, 1) + "%", fixed(usedFetching, 1) + "%",
		})
		b.wantAtLeast(fmt.Sprintf("rate %d: quota used", want.rate), used, want.usedPercent, "%")
		b.wantAtMost(fmt.Sprintf("rate %d: calls refused", want.rate), refused, want.refusedPercent, "%")
	}
	printTable(fmt.Sprintf("%d hotels, quota of %d/s, %s latency", catalogue.Hotels, quotaPerSecond, supplierLatency),
		[]string{"Rate set", "Seconds", "Calls", "Refused", "Quota used", "While fetching"}, rows)
	return nil
}

// span is the time from the first per-hotel call to the last.
type span struct {
	mu          sync.Mutex
	first, last time.Time
}

func (s *span) watch(_ http.ResponseWriter, _ *http.Request, call simulator.Call) (answered bool) {
	if call.Endpoint == simulator.Listing {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.last = time.Now(); s.first.IsZero() {
		s.first = s.last
	}
	return false
}

func (s *span) seconds() float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last.Sub(s.first).Seconds()
}
