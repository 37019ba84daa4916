package run

import (
	"runtime"
	"time"

	"github.com/sirupsen/logrus"
)

const (
	batchAge = 2 * time.Second
	// batchBytes keeps the batches of heavy hotels, which wait in memory, as small as those of usual ones.
	batchBytes         = 6 << 20
	minBatch, maxBatch = 50, 1000
	// minWindow is the most hotels that a crash has fetched again, unless the queue is made larger.
	minWindow = 4000
)

func (e *Engine) window() int64 { return int64(e.config.Timing.Window) }

// writers is one more than the cores, as a writer mostly waits for the database.
func (e *Engine) writers() int {
	if e.config.Writers > 0 {
		return e.config.Writers
	}
	return min(runtime.GOMAXPROCS(0)+1, 6)
}

func (s *shift) fetchers() int {
	switch {
	case s.engine.config.Fetchers > 0:
		return s.engine.config.Fetchers
	case s.supplier == nil:
		return 1
	}
	return s.supplier.Fetchers()
}

// batchSize lets every writer have a batch within the window, and gives a small
// run several batches, so that writing overlaps fetching.
func (s *shift) batchSize() int {
	config := s.engine.config
	if config.BatchSize > 0 {
		return config.BatchSize
	}
	size := min(maxBatch, s.engine.window()/int64(s.engine.writers()+1))
	if total := s.total.Load(); total > 0 {
		size = min(size, total/8)
	}
	if bytes := s.bytes.Load(); bytes > 0 {
		size = min(size, batchBytes*s.hotels.Load()/bytes)
	}
	return min(max(int(size), minBatch), config.QueueSize)
}

// nextBatchSize halves the last batches of a run, so that the writers share the
// end and little is left to write after the last reply. It counts only this
// shift's hotels, so a shared or resumed run keeps its full batches.
func (s *shift) nextBatchSize(batched int) int {
	size, left := s.batchSize(), int(s.total.Load())-batched
	// None seem left before the plan is done, or after hotels were fetched twice.
	if left <= 0 || s.engine.config.BatchSize > 0 {
		return size
	}
	return min(size, max(left/2, minBatch), left)
}

// logTuning logs the chosen values at first, and again when one has moved by half.
func (s *shift) logTuning() {
	now := [2]int{s.fetchers(), s.batchSize()}
	s.mu.Lock()
	moved := false
	for i, value := range now {
		moved = moved || 2*value >= 3*s.tuned[i] || 3*value <= 2*s.tuned[i]
	}
	if moved = moved && time.Since(s.tunedAt) > time.Minute; moved {
		s.tuned, s.tunedAt = now, time.Now()
	}
	s.mu.Unlock()
	if moved {
		s.log.WithFields(logrus.Fields{"fetchers": now[0], "batch_size": now[1], "writers": s.engine.writers()}).Info("tuned")
	}
}

const minPartition, maxPartition = 250, 5000

// partitionSize is about ten seconds' work.
func (r runRow) partitionSize() int {
	if r.Rate == 0 {
		return maxPartition
	}
	return int(min(max(5*r.Rate, minPartition), maxPartition))
}

// partitionCount gives enough partitions for several workers to share even a small run.
func (r runRow) partitionCount(hotels int) int {
	if r.Limits.Partitions > 0 {
		return r.Limits.Partitions
	}
	return min(max(hotels/r.partitionSize(), min(hotels/minPartition, 16), 1), 1000)
}
