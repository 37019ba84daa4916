package run

import (
	"cmp"
	"context"
	"time"

	"hotelsync/internal/pg"
)

const (
	// A listing that is done within quickListing is not worth overlapping.
	quickListing = 100 * time.Millisecond
	// One of longListing ids is, however quick, because sorting them takes a while too.
	longListing = maxPartition
	// assumedRate stands in for a run that has no ceiling.
	assumedRate = 1000
	// headStartLead is how much work stands ready, in case a page is slow.
	headStartLead = 10 * time.Second
	// maxHeadPartitions bounds the cost of checking each against those before it.
	maxHeadPartitions = 100
)

// A headStart keeps the quota in use while the listing is read, a page at a time.
// It makes partitions of just enough of the first ids; the plan takes the rest.
type headStart struct {
	shift           *shift
	began           time.Time
	hotelsPerSecond float64 // 0 makes none
	waiting         []string
	hotels          int
	partitions      int
}

// newHeadStart gives none to a run whose order or partitions are asked for.
func (s *shift) newHeadStart(ctx context.Context) (*headStart, error) {
	h := &headStart{shift: s, began: time.Now()}
	if s.run.Sample > 0 || s.run.Limits.Partitions > 0 || s.run.Limits.PartitionBy != Auto {
		return h, nil
	}
	return h, s.patiently(ctx, func(ctx context.Context) error {
		cutShort, err := s.cutShort(ctx, s.db.Conn)
		if err == nil && cutShort == 0 {
			h.hotelsPerSecond = cmp.Or(s.run.Rate, assumedRate) / s.engine.config.Profile.CallsPerHotel()
		}
		return err
	})
}

func (h *headStart) offer(ctx context.Context, ids []string) error {
	s := h.shift
	if len(h.waiting) < longListing {
		h.waiting = append(h.waiting, ids...)
	}
	elapsed := time.Since(h.began)
	quotaIdles := s.run.Rate > 0 && elapsed > quickListing
	if !quotaIdles && h.hotels+len(h.waiting) < longListing {
		return nil
	}
	for len(h.waiting) > 0 && h.partitions < maxHeadPartitions &&
		float64(h.hotels) < h.hotelsPerSecond*(elapsed+headStartLead).Seconds() {
		// The first are small, so that several workers can start.
		size := min(len(h.waiting), max(minPartition, h.hotels), s.run.partitionSize())
		err := s.transact(ctx, func(tx pg.Tx) error {
			return addPartitions(ctx, tx, `
				SELECT id, true AS listed, 0 AS turn, 1 AS partition
				FROM (SELECT unnest($2::text[]) EXCEPT `+partitioned+`) AS fresh (id)`, s.run.ID, h.waiting[:size])
		})
		if err != nil {
			return err
		}
		h.waiting, h.hotels, h.partitions = h.waiting[size:], h.hotels+size, h.partitions+1
		s.dispatchNow.send()
	}
	return nil
}
