package worker

import (
	"context"
	"time"

	"hotelsync/internal/due"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

const (
	// headStartLead is how much work stands ready, in case a page is slow.
	headStartLead = 10 * time.Second
	// maxHeadPartitions bounds the cost of checking each against those before it.
	maxHeadPartitions = 100
	// maxHeadDue bounds the ids that are held in memory.
	maxHeadDue = 200_000
)

// headStart keeps the quota in use while a slow listing is read, a page at a time.
// It makes partitions of just enough of the first ids; the plan takes the rest.
type headStart struct {
	planner            *planner
	began, madeAt      time.Time
	hotelsPerSecond    float64    // 0 makes none
	due                ledger.Due // nil if the run takes every hotel
	waiting            []string
	hotels, partitions int
}

// newHeadStart gives none to a run without a rate, nor to one whose sample or order of hotels matters.
func (p *planner) newHeadStart(ctx context.Context) (*headStart, error) {
	h := &headStart{planner: p, began: time.Now(), madeAt: time.Now()}
	if p.run.Sample > 0 || p.run.Limits.Partitions > 0 || p.run.Limits.PartitionBy != ledger.Auto || p.run.Rate == 0 || p.run.Limits.DailyCalls > 0 {
		return h, nil
	}
	owed, err := pg.Retry(ctx, p.db.retry, func() (bool, error) { return due.Any(ctx, p.db.Conn) })
	if err != nil || owed {
		return h, err
	}
	h.hotelsPerSecond = p.run.Rate / p.profile.CallsPerHotel()
	if p.run.RefreshNights > 1 {
		err = p.db.transact(ctx, func(tx pg.Tx) (err error) {
			h.due, err = ledger.DueAmongStored(ctx, tx, p.run, p.model, maxHeadDue)
			return err
		})
	}
	return h, err
}

func (h *headStart) offer(ctx context.Context, ids []string) error {
	p, elapsed := h.planner, time.Since(h.began)
	for _, id := range ids {
		if len(h.waiting) < maxPartition && (h.due == nil || h.due[id] != "") {
			h.waiting = append(h.waiting, id)
		}
	}
	// A quick listing needs no head start, and one page may have too few due hotels for a partition.
	if time.Since(h.madeAt) < p.timing.Lease/10 {
		return nil
	}
	for len(h.waiting) > 0 && h.partitions < maxHeadPartitions && float64(h.hotels) < h.hotelsPerSecond*(elapsed+headStartLead).Seconds() {
		size := min(len(h.waiting), p.tuner.partitionSize())
		err := p.db.transact(ctx, func(tx pg.Tx) error { return ledger.AddHeadPartition(ctx, tx, p.run.ID, h.waiting[:size], h.due) })
		if err != nil {
			return err
		}
		h.waiting, h.hotels, h.partitions = h.waiting[size:], h.hotels+size, h.partitions+1
		h.madeAt = time.Now()
		p.dispatchNow.send()
	}
	return nil
}
