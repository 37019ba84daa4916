package worker

import (
	"context"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

const (
	// headStartLead is how much work stands ready, in case a page is slow.
	headStartLead = 10 * time.Second
	// maxHeadPartitions bounds the cost of checking each against those before it.
	maxHeadPartitions = 100
)

// headStart keeps the quota in use while a slow listing is read, a page at a time.
// It makes partitions of just enough of the first ids; the plan takes the rest.
type headStart struct {
	planner            *planner
	began              time.Time
	hotelsPerSecond    float64 // 0 makes none
	waiting            []string
	hotels, partitions int
}

// newHeadStart gives none to a run without a rate, nor to one whose order or choice of hotels matters.
func (p *planner) newHeadStart(ctx context.Context) (*headStart, error) {
	h, l := &headStart{planner: p, began: time.Now()}, p.lease
	if l.run.Sample > 0 || l.run.Limits.Partitions > 0 || l.run.Limits.PartitionBy != ledger.Auto || l.run.RefreshNights > 1 || l.run.Limits.DailyCalls > 0 {
		return h, nil
	}
	owed, err := pg.Retry(ctx, l.retry, func() (bool, error) { return ledger.AnyOwed(ctx, l.db.Conn) })
	if !owed {
		h.hotelsPerSecond = l.run.Rate / p.source.CallsPerHotel()
	}
	return h, err
}

func (h *headStart) offer(ctx context.Context, ids []string) error {
	p, elapsed := h.planner, time.Since(h.began)
	if len(h.waiting) < maxPartition {
		h.waiting = append(h.waiting, ids...)
	}
	if elapsed < p.timing.Lease/10 {
		return nil
	}
	for len(h.waiting) > 0 && h.partitions < maxHeadPartitions && float64(h.hotels) < h.hotelsPerSecond*(elapsed+headStartLead).Seconds() {
		size := min(len(h.waiting), p.tuner.partitionSize())
		err := p.lease.transact(ctx, func(tx pg.Tx) error { return ledger.AddHeadPartition(ctx, tx, p.lease.run.ID, h.waiting[:size]) })
		if err != nil {
			return err
		}
		h.waiting, h.hotels, h.partitions = h.waiting[size:], h.hotels+size, h.partitions+1
		p.dispatchNow.send()
	}
	return nil
}
