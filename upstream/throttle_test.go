package upstream

import (
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"hotelsync/hotel"
)

func (v visit) throttle(retryAfter string) bool {
	v.Header().Set("Retry-After", retryAfter)
	return v.send(429, "")
}

func TestThrottlingUsesNoRetry(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	s := newSupplier(1, func(v visit) bool { return requests.Add(1) <= 6 && v.throttle("0") })
	c := s.connect(t, func(o *Options) { o.Retries = 0 })
	began := time.Now()
	wantRows(t, fetchOne(t, c, "h1"), hotel.Rooms, "r1|-|-|-|-")
	wantEqual(t, "throttled", c.Stats().Throttled, 6)
	if time.Since(began) < 500*time.Millisecond || c.Stats().QuotaWait < 400*time.Millisecond {
		t.Errorf("Retry-After: 0 made a tight loop: %+v", c.Stats())
	}
}

func TestThrottlingPausesEveryone(t *testing.T) {
	t.Parallel()
	c := newSupplier(2, func(v visit) bool { return v.id == "h1" && !v.content && v.count == 1 && v.throttle("0.8") }).connect(t)
	began := time.Now()
	var run errgroup.Group
	run.Go(func() error { _, err := c.Fetch(t.Context(), []string{"h1"}); return err })
	eventually(t, "the 429 arrives", func() bool { return c.Stats().Throttled == 1 })
	time.Sleep(300 * time.Millisecond)
	fetchOne(t, c, "h2")
	if waited := time.Since(began); waited < 800*time.Millisecond {
		t.Errorf("another hotel was fetched after only %s", waited)
	}
	wantEqual(t, "error", run.Wait(), nil)
}

func TestThrottlingPastThePatienceHalts(t *testing.T) {
	t.Parallel()
	for _, retryAfter := range []string{"86400", "0.1", "nonsense"} {
		s := newSupplier(20, func(v visit) bool { return v.throttle(retryAfter) })
		_, err := fetchAll(t.Context(), s.connect(t, patience(time.Second)), s.ids)
		wantHalt(t, err, "quota is used up")
		_, err = listAll(t.Context(), s.connect(t, patience(300*time.Millisecond)), time.Time{})
		wantHalt(t, err, "quota is used up")
	}
}

func TestHotelThatAloneIsThrottledFailsInTheEnd(t *testing.T) {
	t.Parallel()
	for _, hotels := range []int{1, 300} {
		t.Run(strconv.Itoa(hotels), func(t *testing.T) {
			t.Parallel()
			s := newSupplier(hotels, func(v visit) bool { return v.id == "h1" && v.throttle("0.1") })
			wantList(t, "failures", must(fetchAll(t.Context(), s.connect(t), s.ids)), "h1")
		})
	}
}

func TestRetryAfterOnAServerErrorIsHonoured(t *testing.T) {
	t.Parallel()
	c := newSupplier(1, func(v visit) bool {
		v.Header().Set("Retry-After", "0.4")
		return !v.content && v.count == 1 && v.send(503, "")
	}).connect(t)
	began := time.Now()
	fetchOne(t, c, "h1")
	if waited := time.Since(began); waited < 400*time.Millisecond {
		t.Errorf("retried after only %s", waited)
	}
}
