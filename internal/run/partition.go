package run

import (
	"context"
	"slices"
	"sync/atomic"
)

// A hold is this shift's grip on a partition. It lasts until the last of the
// partition's hotels has left the pipeline, which is after its job has returned.
type hold struct {
	number  int
	inUse   atomic.Int64 // its hotels in the pipeline, and one for the feeder
	failure atomic.Pointer[error]
}

// slot is where a hotel's outcome is recorded.
type slot struct {
	hold         *hold
	chunk, index int
}

// group is the hotels that one fetcher takes at a time.
type group struct {
	ids   []string
	slots []slot
}

// feed puts the partition's unsettled hotels into the pipeline.
func (s *shift) feed(ctx context.Context, number int) {
	h := &hold{number: number}
	h.inUse.Store(1)
	defer s.release(h, 1)

	groupSize := 1
	if s.supplier != nil {
		groupSize = min(s.engine.config.Profile.GroupSize(), minWindow/4)
	}
	err := s.introduce(ctx)
	if err == nil {
		err = s.eachChunk(ctx, number, []outcome{unsettled}, func(c chunk) error {
			for indexes := range slices.Chunk(c.indexes(unsettled), groupSize) {
				g := group{make([]string, len(indexes)), make([]slot, len(indexes))}
				for i, index := range indexes {
					g.ids[i], g.slots[i] = c.IDs[index], slot{h, c.Number, index}
				}
				if err := s.send(ctx, h, g); err != nil {
					return err
				}
			}
			return nil
		})
	}
	s.fail(h, err)
}

func (s *shift) send(ctx context.Context, h *hold, g group) error {
	if failure := h.failure.Load(); failure != nil {
		return *failure
	}
	size := int64(len(g.ids))
	if !s.window.TryAcquire(size) {
		// Hotels that wait for the quota fill the window too; only those past it point at the database.
		s.windowFull.Store(int(s.calling.Load()) < s.fetchers()/2 && s.storing.Load() > 0)
		err := s.window.Acquire(ctx, size)
		s.windowFull.Store(false)
		if err != nil {
			return context.Cause(ctx)
		}
	}
	h.inUse.Add(size)
	select {
	case s.groups <- g:
		return nil
	case <-ctx.Done():
		s.vacate(h, size)
		return context.Cause(ctx)
	}
}

// vacate notes that hotels have left the pipeline, settled or not.
func (s *shift) vacate(h *hold, hotels int64) {
	s.window.Release(hotels)
	s.release(h, hotels)
}

// fail stops the partition from being fed, unless err concerns the whole shift.
func (s *shift) fail(h *hold, err error) {
	if err != nil && !s.absorb(err) {
		h.failure.CompareAndSwap(nil, &err)
	}
}

// release hands a failed partition back once none of its hotels is in flight, so
// that its next holder races with nobody.
func (s *shift) release(h *hold, uses int64) {
	if h.inUse.Add(-uses) > 0 || h.failure.Load() == nil {
		return
	}
	if err := s.setBack(s.writing, h.number, *h.failure.Load()); err != nil && !s.absorb(err) {
		s.pause(&haltError{reason: "the run's progress cannot be saved: " + err.Error()})
	}
}
