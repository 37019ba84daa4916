package worker

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
)

const (
	batchAge = 2 * time.Second
	// batchBytes keeps the batches of heavy hotels, which wait in memory, as small as those of usual ones.
	batchBytes                 = 6 << 20
	minBatch, maxBatch         = 50, 1000
	minPartition, maxPartition = 250, 5000
)

// tuner chooses the sizes that the settings leave open, and says what it chose.
type tuner struct {
	config Config
	db     *database
	run    ledger.Run
	log    logrus.FieldLogger
	budget *budget
	caller caller
	// idsPerFetch is how many ids the source best takes at once, and callsPerHotel what a hotel costs.
	idsPerFetch   int
	callsPerHotel float64
	meter         *meter
	total         atomic.Int64 // the run's hotels, once it is planned

	mu       sync.Mutex
	logged   [2]int // fetchers and batch size
	loggedAt time.Time
}

func (t *tuner) fetchers() int {
	if t.config.Fetchers > 0 {
		return t.config.Fetchers
	}
	return t.caller.Fetchers()
}

// largestGroup leaves room in the window for several groups.
func (t *tuner) largestGroup() int { return max(1, t.config.Timing.Window/4) }

func (t *tuner) groupSize() int { return min(t.idsPerFetch, t.largestGroup()) }

// batchSize lets every writer have a batch within the window, and gives a small
// run several batches, so that writing overlaps fetching.
func (t *tuner) batchSize() int {
	if t.config.BatchSize > 0 {
		return t.config.BatchSize
	}
	size := int64(t.config.Timing.Window / (t.config.writers() + 1))
	if t.run.Route != policy.Bulk {
		size = min(size, maxBatch)
	}
	if total := t.total.Load(); total > 0 {
		size = min(size, total/8)
	}
	size = max(size, minBatch)
	if bytes := t.meter.bytes.Load(); bytes > 0 {
		size = min(size, int64(t.config.inFlight(batchBytes))*t.meter.hotels.Load()/bytes)
	}
	return min(max(int(size), 1), t.config.QueueSize)
}

// partitionSize is about ten seconds' work, at two calls a hotel.
func (t *tuner) partitionSize() int {
	if t.run.Rate == 0 {
		return maxPartition
	}
	return int(min(max(5*t.run.Rate, minPartition), maxPartition))
}

// partitionCount gives enough partitions for several workers to share even a small run.
func (t *tuner) partitionCount(hotels int) int {
	if asked := t.run.Limits.Partitions; asked > 0 {
		return asked
	}
	return min(max(hotels/t.partitionSize(), min(hotels/minPartition, 16), 1), 1000)
}

// logChoices logs the chosen values at first, and again when one has moved by half.
func (t *tuner) logChoices() {
	now := [2]int{t.fetchers(), t.batchSize()}
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, value := range now {
		if moved := 2*value >= 3*t.logged[i] || 3*value <= 2*t.logged[i]; moved && time.Since(t.loggedAt) > time.Minute {
			t.logged, t.loggedAt = now, time.Now()
			t.log.WithFields(logrus.Fields{"fetchers": now[0], "batch_size": now[1], "writers": t.config.writers()}).Info("tuned")
		}
	}
}

// learnSize reads the run's size once the plan is done, and then logs how long it should take.
func (t *tuner) learnSize(ctx context.Context) error {
	if t.total.Load() > 0 || t.run.Route == policy.Bulk {
		return nil
	}
	p, err := pg.Retry(ctx, t.db.retry, func() (ledger.Progress, error) { return ledger.ProgressOf(ctx, t.db.Conn, t.run.ID) })
	if err != nil || !p.Planned || p.Hotels == 0 || !t.total.CompareAndSwap(0, int64(p.Hotels)) {
		return err
	}
	log := t.log.WithFields(logrus.Fields{"hotels": p.Hotels, "left": p.Left, "partitions": p.Partitions})
	switch calls := float64(p.Left) * t.callsPerHotel; {
	case t.callsPerHotel == 0:
	case p.Rate == 0:
		log.Info("fetching with no rate ceiling")
	default:
		estimate := time.Duration(min(calls/p.Rate, 1e9)+1) * time.Second
		log.WithField("estimated_seconds", estimate.Seconds()).Info(fmt.Sprintf("fetching should take about %s at %g requests a second", estimate, p.Rate))
	}
	return t.logFit(ctx, p)
}

// logFit says whether the run's calls fit what is left of the day's calls and hours.
func (t *tuner) logFit(ctx context.Context, p ledger.Progress) error {
	limits, perHotel := t.run.Limits, t.callsPerHotel
	now := time.Now().In(t.budget.zone)
	left, perDay := math.Inf(1), math.Inf(1)
	if end := limits.Hours.End(now); !end.IsZero() && p.Rate > 0 {
		opens := limits.Hours.Next(end)
		left, perDay = end.Sub(now).Seconds()*p.Rate, limits.Hours.End(opens).Sub(opens).Seconds()*p.Rate
	}
	if limits.DailyCalls > 0 {
		used, err := pg.Retry(ctx, t.db.retry, func() (int, error) { return ledger.CallsOn(ctx, t.db.Conn, now) })
		if err != nil {
			return err
		}
		forListing := float64(t.caller.Stats().Requests)
		left, perDay = min(left, float64(limits.DailyCalls-used+t.budget.unused())), min(perDay, float64(limits.DailyCalls)-forListing)
	}
	switch calls := math.Ceil(float64(p.Left) * perHotel); {
	case math.IsInf(left, 1) || calls == 0:
	case calls <= left:
		t.log.Infof("the run's %.0f calls fit the %.0f that are left", calls, left)
	default:
		t.log.Infof("the run's %.0f calls do not fit the %.0f that are left, so hotels will be deferred; a round of all %d takes about %.0f days",
			calls, max(0, left), max(p.Listed, p.Hotels), math.Ceil(float64(max(p.Listed, p.Hotels))*perHotel/max(perDay, 1)))
	}
	return nil
}
