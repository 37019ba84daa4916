package run

import (
	"context"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/hotel"
	"hotelsync/store"
)

// verdict is what became of a hotel.
type verdict struct {
	slot
	id       string
	outcome  outcome
	fetched  bool // all its calls succeeded
	dropped  int
	failures []compensation.Failure
	finding  *Finding
}

// consume compares a batch, writes what differs and settles every hotel.
func (s *shift) consume(_ context.Context, hotels []fetched) error {
	ctx, began := s.writing, time.Now()
	defer s.occupy(&s.storing)()
	s.logTuning()

	var records []*hotel.Record
	var goneIDs []string
	for _, h := range hotels {
		if h.Record != nil {
			records = append(records, h.Record)
		} else if h.Gone && s.run.Kind == Verify {
			goneIDs = append(goneIDs, h.ID)
		}
	}
	batch, leftovers := store.NewBatch(records), store.NewRemoval(goneIDs)
	if err := s.compare(ctx, leftovers); err != nil {
		return err
	}
	s.comparing.Add(int64(len(records)))
	defer s.comparing.Add(-int64(len(records)))
	var findings map[string]*Finding
	err := s.patiently(ctx, func(ctx context.Context) (err error) {
		if err := s.store.Compare(ctx, batch); err != nil {
			return err
		}
		if s.run.Kind == Verify && findings == nil {
			if findings, err = s.examine(ctx, hotels, batch, leftovers); err != nil {
				return err
			}
		}
		if !s.run.writes() {
			return batch.Locked()
		}
		if err := s.guardEmptying(ctx, batch); err != nil {
			return err
		}
		return s.store.Write(ctx, batch)
	})
	if err != nil {
		return err
	}

	s.settle(ctx, s.judge(hotels, batch, leftovers, findings))
	took := time.Since(began)
	s.log.WithFields(logrus.Fields{"hotels": len(hotels), "seconds": took.Seconds()}).Debug("batch done")
	if observe := s.engine.config.ObserveBatch; observe != nil {
		observe(len(hotels), took)
	}
	return nil
}

func (s *shift) compare(ctx context.Context, batch *store.Batch) error {
	return s.patiently(ctx, func(ctx context.Context) error {
		if err := s.store.Compare(ctx, batch); err != nil {
			return err
		}
		return batch.Locked()
	})
}

// consumeFailed leaves the batch unsettled. Its partitions are fetched again.
func (s *shift) consumeFailed(hotels []fetched, err error) {
	for _, h := range hotels {
		s.fail(h.hold, err)
		s.vacate(h.hold, 1)
	}
}

// judge gives each hotel its outcome. The batches' items are in the hotels' order.
func (s *shift) judge(hotels []fetched, batch, leftovers *store.Batch, findings map[string]*Finding) []verdict {
	verdicts := make([]verdict, len(hotels))
	items, goneItems := batch.Items, leftovers.Items
	for i, h := range hotels {
		v := verdict{slot: h.slot, id: h.ID, outcome: gone, fetched: h.Failure == nil, finding: findings[h.ID]}
		var item *store.Item
		switch {
		case h.Record != nil:
			item, items = items[0], items[1:]
			v.outcome, v.dropped, v.failures = unchanged, len(h.Record.Dropped), writeFailures(item)
		case h.Gone && s.run.Kind == Verify:
			item, goneItems = goneItems[0], goneItems[1:]
		}
		switch {
		case h.Failure != nil:
			v.outcome = unreachable
			v.failures = append(v.failures, compensation.Failure{
				HotelID: h.ID, Stage: compensation.Fetch, Cause: h.Failure.Cause, Error: h.Failure.Detail, Attempts: h.Failure.Attempts,
			})
		case len(v.failures) > 0:
			v.outcome = rejected
		case item == nil || !item.Changed:
		case s.run.Kind == Verify:
			v.outcome = discrepancy(h, item)
		default:
			v.outcome = written
		}
		verdicts[i] = v
	}
	return verdicts
}

func writeFailures(item *store.Item) (failures []compensation.Failure) {
	for _, f := range item.Failures {
		failures = append(failures, compensation.Failure{
			HotelID: item.Record.ID, Stage: compensation.Write, Table: f.Table.String(), Cause: f.Cause, Error: f.Detail, Attempts: f.Attempts,
		})
	}
	return failures
}
