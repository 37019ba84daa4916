package upstream

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"hotelsync/internal/testkit/nine"

	"golang.org/x/time/rate"
)

func (v visit) throttle(retryAfter string) bool {
	v.Header().Set("Retry-After", retryAfter)
	return v.send(429, "")
}

func TestThrottlingUsesNoRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		overQuota := during(0, 10*time.Minute)
		s := newSupplier(50, func(v visit) bool { return overQuota() && v.throttle("5") })
		c := s.simulate(t, func(o *Options) { o.Retries = 0 })
		wantList(t, "failures", must(fetchAll(t.Context(), c, s.ids)))
	})
}

func TestRetryAfterIsHonouredIfItMakesSense(t *testing.T) {
	const second, slack = time.Second, 100 * time.Millisecond
	inSevenSeconds := time.Date(2000, 1, 1, 0, 0, 7, 0, time.UTC).Format(http.TimeFormat) // on the fake clock
	for retryAfter, want := range map[string]time.Duration{
		"20": 20 * second, "2.5": 2500 * time.Millisecond, inSevenSeconds: 7 * second, "0": 100 * time.Millisecond,
		"": second, "soon": second, "-5": second, "9999999999": second, "Thu, 01 Jan 1970 00:00:00 GMT": second,
	} {
		onFakeClock(t, retryAfter, func(t *testing.T) {
			began := time.Now()
			c := newSupplier(1, func(v visit) bool { return !v.content && v.count == 1 && v.throttle(retryAfter) }).simulate(t)
			wantRows(t, fetchOne(t, c, "h1"), nine.Rooms, "r1|-|-|-|-")
			wantBetween(t, "time taken", time.Since(began), want, want+2*slack)
			wantBetween(t, "quota wait", c.Stats().QuotaWait, want, want+slack)
			wantEqual(t, "throttled", c.Stats().Throttled, 1)
		})
	}
}

func TestThrottlingPausesEveryone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSupplier(2, func(v visit) bool { return v.id == "h1" && !v.content && v.count == 1 && v.throttle("60") }).simulate(t)
		var first sync.WaitGroup
		first.Go(func() { must(c.Fetch(t.Context(), []string{"h1"})) })
		time.Sleep(time.Second)
		began := time.Now()
		fetchOne(t, c, "h2")
		wantBetween(t, "another hotel's wait", time.Since(began), 59*time.Second, 60*time.Second)
		first.Wait()
	})
}

func TestThrottlingPastThePatienceHalts(t *testing.T) {
	for retryAfter, mostRequests := range map[string]int64{"86400": 9, "0": 700, "nonsense": 200} {
		onFakeClock(t, retryAfter, func(t *testing.T) {
			s := newSupplier(20, func(v visit) bool { return v.throttle(retryAfter) })
			fetching, listing := s.simulate(t, patience(time.Minute)), s.simulate(t, patience(time.Minute))
			_, err := fetchAll(t.Context(), fetching, s.ids)
			wantHalt(t, err, QuotaUsedUp, "quota is used up")
			_, err = listAll(t.Context(), listing, time.Time{})
			wantHalt(t, err, QuotaUsedUp, "quota is used up")
			wantBetween(t, "requests", fetching.Stats().Requests+listing.Stats().Requests, 2, mostRequests)
		})
	}
}

func TestHotelThatAloneIsThrottledFailsInTheEnd(t *testing.T) {
	for _, hotels := range []int{1, 100} {
		for _, retryAfter := range []string{"", "1", "60"} {
			onFakeClock(t, fmt.Sprint(hotels, " hotels, Retry-After ", retryAfter), func(t *testing.T) {
				s := newSupplier(hotels, func(v visit) bool { return v.id == "h1" && v.throttle(retryAfter) })
				wantList(t, "failures", must(fetchAll(t.Context(), s.simulateCheaply(t), s.ids)), "h1")
			})
		}
	}
	onFakeClock(t, "several, under a tight quota", func(t *testing.T) {
		bucket := rate.NewLimiter(20, 20)
		s := newSupplier(300, func(v visit) bool { return (!bucket.Allow() || strings.HasSuffix(v.id, "50")) && v.throttle("1") })
		wantList(t, "failures", must(fetchAll(t.Context(), s.simulateCheaply(t), s.ids)), "h150", "h250", "h50")
	})
	onFakeClock(t, "a replay of only such hotels", func(t *testing.T) {
		s := newSupplier(9, func(v visit) bool { return len(v.id) == 2 && v.throttle("1") })
		wantList(t, "failures", must(fetchAll(t.Context(), s.simulate(t, knowing("h100")), s.ids)), s.ids...)
	})
}

func TestTightQuotaBlamesNoHotel(t *testing.T) {
	for quota, hotels := range map[int]int{1: 120, 5: 120, 50: 400} {
		for _, fetchers := range []int{4, 100} {
			for _, retryAfter := range []string{"", "1"} {
				onFakeClock(t, fmt.Sprintf("quota %d, %d fetchers, Retry-After %q", quota, fetchers, retryAfter), func(t *testing.T) {
					bucket, began := rate.NewLimiter(rate.Limit(quota), quota), time.Now()
					s := newSupplier(hotels, func(v visit) bool { return !bucket.Allow() && v.throttle(retryAfter) })
					c := s.simulateCheaply(t)
					c.SetRate(500)
					wantList(t, "failures", must(fetchWith(t.Context(), c, fetchers, s.ids)))
					atFullQuota := time.Duration(2*hotels) * time.Second / time.Duration(quota)
					wantBetween(t, "time taken", time.Since(began), atFullQuota-2*time.Second, atFullQuota*5/4)
					wantBetween(t, "refused", c.Stats().Throttled, 1, 100)
				})
			}
		}
	}
}

func TestRetryAfterOnAServerErrorIsHonouredUpToAMinute(t *testing.T) {
	for retryAfter, want := range map[string]time.Duration{"4.5": 4500 * time.Millisecond, "86400": time.Minute} {
		onFakeClock(t, retryAfter, func(t *testing.T) {
			began := time.Now()
			fetchOne(t, newSupplier(1, func(v visit) bool {
				v.Header().Set("Retry-After", retryAfter)
				return !v.content && v.count == 1 && v.send(503, "")
			}).simulate(t), "h1")
			wantEqual(t, "time taken", time.Since(began), want+3*simulatedLatency)
		})
	}
}
