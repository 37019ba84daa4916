package quota

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/time/rate"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// These tests run on synctest's clock, so they take no time and do not depend on the machine.

func fixedWindows(perSecond int) func() bool {
	var window int64
	var used int
	return func() bool {
		if now := time.Now().Add(370 * time.Millisecond).Unix(); now != window {
			window, used = now, 0
		}
		used++
		return used <= perSecond
	}
}

// drive sends all that the limiter allows to a supplier that takes 150 ms to answer.
func drive(l *Limiter, length, retryAfter time.Duration, admit func() bool) (accepted, refused int) {
	ctx, cancel := context.WithTimeout(context.Background(), length)
	defer cancel()
	var mu sync.Mutex
	var fetchers sync.WaitGroup
	for range 60 {
		fetchers.Go(func() {
			for ctx.Err() == nil {
				ticket, err := l.Wait(ctx)
				if err != nil {
					return
				}
				mu.Lock()
				ok := admit()
				if ok {
					accepted++
				} else {
					refused++
				}
				mu.Unlock()
				if ok {
					time.Sleep(150 * time.Millisecond)
				} else {
					time.Sleep(5 * time.Millisecond)
					l.Throttled(ticket, retryAfter)
				}
			}
		})
	}
	fetchers.Wait()
	return accepted, refused
}

func TestQuotaIsUsedButNotOverrun(t *testing.T) {
	const quota = 100
	for name, supplier := range map[string]func() func() bool{
		"bucket":       func() func() bool { return rate.NewLimiter(quota, quota).Allow },
		"small bucket": func() func() bool { return rate.NewLimiter(quota, quota/10).Allow },
		"windows":      func() func() bool { return fixedWindows(quota) },
	} {
		for _, want := range []struct {
			ceiling, used, refused float64
			length                 time.Duration
		}{{quota, 0.97, 0, 30 * time.Second}, {5 * quota, 0.8, 0.02, 30 * time.Second}, {math.Inf(1), 0.85, 0.01, 2 * time.Minute}} {
			for _, retryAfter := range []time.Duration{0, time.Second} {
				t.Run(fmt.Sprint(name, want.ceiling, retryAfter), func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) {
						l := New(time.Hour)
						l.SetCeiling(want.ceiling)
						accepted, refused := drive(l, want.length, retryAfter, supplier())
						used, share := float64(accepted)/quota/want.length.Seconds(), float64(refused)/float64(accepted+refused)
						if used < want.used || share > want.refused {
							t.Errorf("used %.3f of the quota, and %.4f were refused", used, share)
						}
					})
				})
			}
		}
	}
}

func TestRateCreepsBackToTheCeilingAndNoFurther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(time.Hour)
		l.SetCeiling(50)
		drive(l, time.Minute, time.Second, fixedWindows(5))
		if limit := l.Limit(); limit < 3 || limit > 7 {
			t.Errorf("the limit is %v against a quota of 5", limit)
		}
		drive(l, 5*time.Minute, 0, func() bool { return true })
		if limit := l.Limit(); limit != 50 {
			t.Errorf("the limit is %v after the quota was lifted", limit)
		}
	})
}

func TestWaitersFollowANewCeilingAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(time.Second)
		l.SetCeiling(0)
		time.AfterFunc(10*time.Second, func() { l.SetCeiling(100) })
		time.AfterFunc(20*time.Second, func() { l.SetCeiling(0.5) })
		if sent, _ := drive(l, 30*time.Second, 0, func() bool { return true }); sent < 980 || sent > 1006 {
			t.Errorf("sent %d, want about 1000 and 5", sent)
		}
		if clock := l.Clock(); clock.Round(time.Second) != 20*time.Second {
			t.Errorf("the clock reads %s; it should have stood still for 10s", clock)
		}
	})
}

func TestHeadersHoldRequestsUntilTheReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, began := New(time.Minute), time.Now()
		ticket, _ := l.Wait(t.Context())
		l.Allow(0, ticket, 2, began.Add(40*time.Second))
		for _, want := range []time.Duration{0, 0, 40 * time.Second} {
			if ticket, _ = l.Wait(t.Context()); time.Since(began) != want {
				t.Errorf("ticket %d came after %s, want %s", ticket, time.Since(began), want)
			}
		}
		l.Allow(1, ticket, 0, began.Add(time.Hour))
		if _, err := l.Wait(t.Context()); !errors.As(err, new(*TooLongError)) {
			t.Errorf("got %v for a wait past the patience", err)
		}
	})
}

func TestWaitIn(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]time.Duration{
		"2": 2 * time.Second, "1.5": 1500 * time.Millisecond, "0": shortestPause, "86400": 24 * time.Hour,
		"Sun, 01 Mar 2026 12:00:07 GMT": 7 * time.Second, "Sunday, 01-Mar-26 12:00:07 GMT": 7 * time.Second,
		fmt.Sprint(now.Unix() + 3): 3 * time.Second, fmt.Sprint(now.UnixMilli() + 250): 250 * time.Millisecond,
		"2026-03-01T12:00:09": 9 * time.Second, "2026-03-01T11:00:00": 0,
		"Sun, 01 Mar 2026 11:00:00 GMT": 0, "": 0, "soon": 0, "-1": 0, "NaN": 0, "Inf": 0, "9999999999": 0, "1e300": 0,
	} {
		if got := WaitIn(http.Header{"Retry-After": {text}}, "Retry-After", now); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	skewed := http.Header{"Date": {"Sun, 01 Mar 2026 15:00:00 GMT"}, "Retry-After": {"Sun, 01 Mar 2026 15:00:05 GMT"}}
	if got := WaitIn(skewed, "Retry-After", now); got != 5*time.Second {
		t.Errorf("got %s from a supplier whose clock is ahead", got)
	}
}

func TestConcurrencyFollowsRateAndLatency(t *testing.T) {
	fixed := func(d time.Duration) func(int, int) time.Duration { return func(int, int) time.Duration { return d } }
	// Each fetcher adds to the queue for the CPU, and now and then a request jumps it.
	queueing := func(size, i int) time.Duration { return time.Duration(1+size*min(i, 1)) * 100 * time.Microsecond }
	for name, test := range map[string]struct {
		rate        float64
		latency     func(size, i int) time.Duration
		least, most int
	}{
		"low rate":                   {1, fixed(100 * time.Millisecond), 4, 4},
		"usual":                      {500, fixed(150 * time.Millisecond), 150, 160},
		"slow supplier":              {500, fixed(3 * time.Second), 512, 512},
		"no ceiling, slow supplier":  {math.Inf(1), fixed(150 * time.Millisecond), 300, 512},
		"no ceiling, busy CPU":       {math.Inf(1), queueing, 96, 96},
		"needless ceiling, busy CPU": {100_000, queueing, 96, 96},
	} {
		synctest.Test(t, func(t *testing.T) {
			var fetchers Concurrency
			for range 300 {
				size := fetchers.For(test.rate)
				for i := range 20 {
					fetchers.Observe(test.latency(size, i))
				}
				time.Sleep(100 * time.Millisecond)
			}
			if size := fetchers.For(test.rate); size < test.least || size > test.most {
				t.Errorf("%s: %d fetchers", name, size)
			}
		})
	}
}

func TestAnUrgentRequestPassesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(time.Minute)
		l.SetCeiling(10)
		var queued sync.WaitGroup
		defer queued.Wait()
		for range 50 {
			queued.Go(func() { _, _ = l.Wait(t.Context()) })
		}
		synctest.Wait()
		if ticket, err := l.WaitUrgently(t.Context()); err != nil || ticket > 4 {
			t.Errorf("it went out as request %d of 51, with error %v", ticket, err)
		}
	})
}
