package quota

import (
	"math"
	"sync"
	"time"
)

const (
	fewestFetchers = 4
	mostFetchers   = 512
	// busyFetchers keep the CPU busy when replies take no time.
	busyFetchers   = 96
	startFetchers  = 96
	assumedLatency = 0.2 // seconds, until one is measured
	// headroom doubles the fetchers that the rate needs, so that it stays filled when replies slow down.
	headroom = 2
	// Up to these rates a slow reply is the supplier's doing. Beyond them it may
	// only be waiting for the CPU, where more fetchers would slow it further.
	cpuSafeRate, cpuSafeRateUnlimited = 1000, 200
	highestRate                       = 5000
	// The count grows gradually, since a leap would overshoot an unknown quota with many requests at once.
	growthPerSecond = 1.6
	fastestWindow   = 10 * time.Second
)

// Concurrency works out how many concurrent fetchers fill a rate. The zero value is ready.
type Concurrency struct {
	mu          sync.Mutex
	mean        float64    // seconds
	fastest     [2]float64 // in this window and the one before
	samples     int
	windowStart time.Time
	size        float64
	sizedAt     time.Time
	retrying    int
}

// Retrying counts a request that has failed and will be tried again, until done is called.
func (c *Concurrency) Retrying() (done func()) {
	add := func(n int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.retrying += n
	}
	add(1)
	return func() { add(-1) }
}

// Observe notes how long a good reply took.
func (c *Concurrency) Observe(latency time.Duration) {
	s := latency.Seconds()
	c.mu.Lock()
	defer c.mu.Unlock()
	const memory = 50
	c.samples = min(c.samples+1, memory)
	c.mean += (s - c.mean) / float64(c.samples)
	if c.fastest[0] == 0 || s < c.fastest[0] {
		c.fastest[0] = s
	}
}

// Latency returns the usual time of a good reply, 0 before the first.
func (c *Concurrency) Latency() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return seconds(c.mean)
}

// For returns the number of fetchers for a rate, which may be +Inf.
func (c *Concurrency) For(perSecond float64) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if now.Sub(c.windowStart) > fastestWindow && c.fastest[0] > 0 {
		c.fastest, c.windowStart = [2]float64{0, c.fastest[0]}, now
	}
	size := min(c.wanted(perSecond), mostFetchers)
	if size > startFetchers {
		grown := c.size * math.Pow(growthPerSecond, min(now.Sub(c.sizedAt).Seconds(), 10))
		size = min(size, max(startFetchers, grown))
	}
	c.size, c.sizedAt = size, now
	// A fetcher that waits between retries fills none of the rate, so others stand in for it.
	return min(int(size)+headroom*c.retrying, mostFetchers)
}

func (c *Concurrency) wanted(perSecond float64) float64 {
	floor, cpuSafe := float64(fewestFetchers), min(perSecond, cpuSafeRate)
	if perSecond > cpuSafeRate {
		floor = busyFetchers
	}
	if perSecond > maxRate {
		cpuSafe = cpuSafeRateUnlimited
	}
	if c.samples == 0 {
		if perSecond > maxRate {
			return busyFetchers
		}
		return min(startFetchers, fewestFetchers+perSecond*assumedLatency)
	}
	fastest := min(c.fastest[0], c.fastest[1])
	if fastest == 0 {
		fastest = max(c.fastest[0], c.fastest[1])
	}
	inFlight := max(cpuSafe*c.mean, min(perSecond, highestRate)*fastest)
	return max(floor, fewestFetchers+headroom*inFlight)
}
