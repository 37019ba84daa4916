package worker

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"hotelsync/internal/ledger"
)

const (
	// smoothing is the time, in seconds, over which rates are averaged.
	smoothing = 5.0
	// A shorter span says too little of what the worker waits for.
	shortestSample = 50 * time.Millisecond
)

// meter is what a worker measures of itself.
type meter struct {
	calling    atomic.Int32 // goroutines in a call to the source
	feeding    atomic.Int32 // partitions with ids still to feed
	storing    atomic.Int32 // batches, plans and finishes under way
	windowFull atomic.Bool  // of hotels that wait for the database
	troubleAt  atomic.Int64 // the last failed heartbeat, in Unix nanoseconds
	hotels     atomic.Int64 // fetched so far
	bytes      atomic.Int64 // of their records

	transactions atomic.Int64 // that began to write or settle hotels

	// needsShare tells the heartbeat that work has begun while the worker has no share of the rate.
	needsShare signal
	noShare    atomic.Bool

	caller    caller
	queueFull func() bool

	mu            sync.Mutex
	usage         ledger.Usage
	sampledAt     time.Time
	elapsed       float64
	sampledHotels int64
	quotaWait     time.Duration
}

func newMeter(caller caller, queueFull func() bool) *meter {
	return &meter{caller: caller, queueFull: queueFull, needsShare: newSignal(), sampledAt: time.Now()}
}

// during counts a stretch of work in one of the meter's counters.
func (m *meter) during(counter *atomic.Int32) (done func()) {
	if counter.Add(1) == 1 && m.noShare.Load() {
		m.needsShare.send()
	}
	return func() { counter.Add(-1) }
}

// timeBetweenCalls is how long the rate alone may keep the worker from its next call.
func (m *meter) timeBetweenCalls() time.Duration {
	if rate := m.caller.Stats().Rate; rate > 0 {
		return time.Duration(min(1/rate, 1e9) * float64(time.Second))
	}
	return 0
}

func (m *meter) sinceTrouble() time.Duration { return time.Since(time.Unix(0, m.troubleAt.Load())) }

// sample gives the time since the last sample to whatever holds the worker back now.
func (m *meter) sample() ledger.Usage {
	stats := m.caller.Stats()
	m.mu.Lock()
	defer m.mu.Unlock()
	u := &m.usage
	u.Busy = m.calling.Load() > 0 || m.feeding.Load() > 0
	u.Down, u.DownFor, u.PatienceLeft = stats.Down, stats.DownFor, stats.PatienceLeft
	span := time.Since(m.sampledAt)
	if span < shortestSample {
		now := *u
		now.Requests = stats.Requests
		return now
	}
	seconds := span.Seconds()
	switch {
	case !u.Busy && m.storing.Load() == 0:
		u.Bottleneck = ""
	case m.windowFull.Load(), m.calling.Load() == 0, m.queueFull(), m.sinceTrouble() < span:
		u.Bottleneck = ledger.Database
		u.Spent.Database += seconds
	case !stats.Down && (stats.QuotaWait-m.quotaWait > span/2 || stats.Requests == u.Requests && u.Bottleneck == ledger.Quota):
		u.Bottleneck = ledger.Quota
		u.Spent.Quota += seconds
	default:
		u.Bottleneck = ledger.Supplier
		u.Spent.Supplier += seconds
	}
	m.elapsed += seconds
	weight := math.Min(1, seconds/math.Min(m.elapsed, smoothing))
	hotels := m.hotels.Load()
	u.HotelsPerSecond += weight * (float64(hotels-m.sampledHotels)/seconds - u.HotelsPerSecond)
	u.RequestsPerSecond += weight * (float64(stats.Requests-u.Requests)/seconds - u.RequestsPerSecond)
	if stats.Down {
		m.elapsed = 0 // an outage says nothing of the pace after it
	}
	u.Requests, m.sampledHotels, m.quotaWait, m.sampledAt = stats.Requests, hotels, stats.QuotaWait, time.Now()
	return *u
}
