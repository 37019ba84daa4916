package quota

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"
)

func slidingWindow(perSecond int) func() bool {
	var admitted []time.Time
	return func() bool {
		if len(admitted) >= perSecond && time.Since(admitted[len(admitted)-perSecond]) < time.Second {
			return false
		}
		admitted = append(admitted, time.Now())
		return true
	}
}

// earlyUse starts a run as a worker does: some pages of a listing, and then as many fetchers as are wanted.
// It returns the calls accepted a second from the 2,000th to the 15,500th, and the share of all that were refused.
func earlyUse(t *testing.T, ceiling float64, pages int, admit func() bool) (perSecond, refusedShare float64) {
	const firstCall, lastCall, latency, refusalLatency = 2_000, 15_500, 150 * time.Millisecond, 5 * time.Millisecond
	l := New(time.Hour)
	l.SetCeiling(ceiling)
	for range pages {
		_, _ = l.Wait(t.Context())
		time.Sleep(latency)
	}
	var fetchers Concurrency
	var sizes ReplySizes
	var repliesDue []time.Time
	var from time.Time
	var accepted, refused int
	for call := 1; call <= lastCall; call++ {
		for len(repliesDue) >= min(fetchers.For(l.Limit()), sizes.Fetchers(2, 1)) {
			time.Sleep(time.Until(repliesDue[0]))
			repliesDue = repliesDue[1:]
			fetchers.Observe(latency)
			sizes.Observe(3000, 1)
		}
		ticket, _ := l.Wait(t.Context())
		repliesDue = append(repliesDue, time.Now().Add(latency))
		if call == firstCall {
			from, accepted = time.Now(), 0
		}
		if admit() {
			accepted++
		} else {
			refused++
			time.AfterFunc(refusalLatency, func() { l.Throttled(ticket, time.Second) })
		}
	}
	return float64(accepted) / time.Since(from).Seconds(), float64(refused) / lastCall
}

func TestUnknownQuotaIsFoundEarly(t *testing.T) {
	const quota = 500
	bucket := func(burst int) func() func() bool {
		return func() func() bool { return rate.NewLimiter(quota, burst).Allow }
	}
	for name, test := range map[string]struct {
		supplier func() func() bool
		used     float64
	}{
		"bucket of 50":   {bucket(50), 0.90},
		"bucket of 100":  {bucket(100), 0.92},
		"bucket of 500":  {bucket(500), 0.97},
		"sliding window": {func() func() bool { return slidingWindow(quota) }, 0.92},
		// A pause costs a whole window, and their number depends on where in a window the run starts.
		"fixed windows": {func() func() bool { return fixedWindows(quota) }, 0.88},
	} {
		for _, pages := range []int{0, 8} {
			t.Run(fmt.Sprintf("%s after %d pages", name, pages), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					perSecond, refused := earlyUse(t, 5*quota, pages, test.supplier())
					t.Logf("used %.3f of the quota, and %.4f were refused", perSecond/quota, refused)
					if perSecond < test.used*quota || refused >= 0.02 {
						t.Errorf("want %.2f used, and under 0.02 refused", test.used)
					}
				})
			})
		}
	}
}

func TestStrayRefusalsDoNotDriveTheRateDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ceiling, length = 50, 10 * time.Minute
		l, random := New(time.Hour), rand.New(rand.NewPCG(1, 2))
		l.SetCeiling(ceiling)
		accepted, _ := drive(l, length, time.Second, func() bool { return random.IntN(200) > 0 })
		if used := float64(accepted) / ceiling / length.Seconds(); used < 0.6 {
			t.Errorf("used %.3f of the ceiling", used)
		}
	})
}
