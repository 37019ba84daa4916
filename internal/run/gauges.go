package run

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"hotelsync/upstream"
)

// Bottleneck is what a run is waiting for.
type Bottleneck string

// The bottlenecks.
const (
	Quota    Bottleneck = "quota"
	Supplier Bottleneck = "supplier"
	Database Bottleneck = "database"
)

// TimeSpent is the seconds for which each bottleneck held the workers back.
type TimeSpent struct {
	Quota    float64 `json:"quota"`
	Supplier float64 `json:"supplier"`
	Database float64 `json:"database"`
}

// gauges are what a shift measures of itself.
type gauges struct {
	calling    atomic.Int32 // goroutines in a call to the supplier
	holding    atomic.Int32 // partitions with ids still to feed
	storing    atomic.Int32 // batches, plans and finishes under way
	comparing  atomic.Int64 // hotels in those batches
	windowFull atomic.Bool
	shareless  atomic.Bool
	pausing    atomic.Bool
	troubleAt  atomic.Int64 // the last failed heartbeat, in Unix nanoseconds
	total      atomic.Int64 // the run's hotels, once known
	hotels     atomic.Int64 // fetched so far
	bytes      atomic.Int64 // of their records

	mu      sync.Mutex
	last    reading
	lastAt  time.Time
	elapsed float64
	tuned   [2]int // the fetchers and batch size that were last logged
	tunedAt time.Time
}

type reading struct {
	busy                               bool
	bottleneck                         Bottleneck
	hotels, requests                   int64
	hotelsPerSecond, requestsPerSecond float64
	quotaWait                          time.Duration
	spent                              TimeSpent
}

// smoothing is the time, in seconds, over which rates are averaged.
const smoothing = 5.0

// sample gives the time since the last sample to whatever holds the shift back now.
func (s *shift) sample() reading {
	var stats upstream.Stats
	if s.supplier != nil {
		stats = s.supplier.Stats()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &s.last
	r.busy = s.calling.Load() > 0 || s.holding.Load() > 0
	if s.lastAt.IsZero() {
		s.lastAt = time.Now()
	}
	span := time.Since(s.lastAt)
	if span < beatEvery/10 {
		now := *r
		now.requests = stats.Requests
		return now
	}
	seconds := span.Seconds()
	switch {
	case !r.busy && s.storing.Load() == 0:
		r.bottleneck = ""
	case s.windowFull.Load(), s.calling.Load() == 0, s.pipeline.Queued() >= s.engine.config.QueueSize*9/10,
		s.troubleAt.Load() > s.lastAt.UnixNano():
		r.bottleneck = Database
		r.spent.Database += seconds
	case !stats.Down && (stats.QuotaWait-r.quotaWait > span/2 || stats.Requests == r.requests && r.bottleneck == Quota):
		r.bottleneck = Quota
		r.spent.Quota += seconds
	default:
		r.bottleneck = Supplier
		r.spent.Supplier += seconds
	}
	s.elapsed += seconds
	weight := math.Min(1, seconds/math.Min(s.elapsed, smoothing))
	hotels := s.hotels.Load()
	r.hotelsPerSecond += weight * (float64(hotels-r.hotels)/seconds - r.hotelsPerSecond)
	r.requestsPerSecond += weight * (float64(stats.Requests-r.requests)/seconds - r.requestsPerSecond)
	r.hotels, r.requests, r.quotaWait, s.lastAt = hotels, stats.Requests, stats.QuotaWait, time.Now()
	return *r
}

// occupy counts a stretch of work that needs quota, and asks for a share if there is none.
func (s *shift) occupy(counter *atomic.Int32) (done func()) {
	if counter.Add(1) == 1 && s.shareless.Load() {
		s.beatNow.send()
	}
	return func() { counter.Add(-1) }
}
