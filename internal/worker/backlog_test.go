package worker

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"

	"hotelsync/hotel"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/pipeline"
	"hotelsync/upstream"
)

// sameRecord is a source whose hotels all share one record.
type sameRecord struct {
	record *hotel.Record
}

func (s sameRecord) Fetch(context.Context, []string) ([]upstream.Result, error) {
	return []upstream.Result{{Record: s.record}}, nil
}

func TestHotelsInFlightAreBoundedByBytes(t *testing.T) {
	const hotels, fetchers = 200, 4
	for size, fitting := range map[int]int64{35_000: hotels, 4 << 20: 8, backlogBytes + 1: 1} {
		synctest.Test(t, func(t *testing.T) {
			source := sameRecord{record: &hotel.Record{Rows: []model.Rows{make(model.Rows, size)}}}
			meter := newMeter(noCalls{}, nil)
			tuner := &tuner{config: Config{Fetchers: fetchers, QueueSize: 2000, Timing: Timing{Window: 4000}}, meter: meter}
			feeder := &feeder{meter: meter, tuner: tuner, groups: make(chan group), window: semaphore.NewWeighted(4000), backlog: newBacklog(backlogBytes)}
			unlimited := &budget{zone: time.UTC, open: map[*allowance]bool{}}
			fetcher, settler := &fetcher{source: source, budget: unlimited, meter: meter, feeder: feeder}, &settler{feeder: feeder}
			unlocked := make(chan struct{})
			var left atomic.Int64
			p, err := pipeline.New(pipeline.Config[group, fetched]{
				Producers: tuner.fetchers, Produce: fetcher.fetch, ProduceFailed: func(_ group, err error) { t.Error(err) },
				QueueSize: 2000, BatchSize: func(int) int { return tuner.batchSize() }, BatchAge: batchAge,
				Consumers: 3, ConsumeFailed: func(_ []fetched, err error) { t.Error(err) },
				Consume: func(_ context.Context, batch []fetched) error {
					<-unlocked
					if len(batch) > 1 && bytesOf(batch) > 2*batchBytes {
						t.Errorf("a batch of %d hotels of %d bytes", len(batch), size)
					}
					left.Add(int64(len(batch)))
					settler.abandon(batch, nil)
					return nil
				},
			})
			if err != nil {
				t.Fatal(err)
			}
			go p.Run(t.Context(), feeder.groups)
			go func() {
				defer close(feeder.groups)
				for range hotels {
					if err := feeder.send(t.Context(), group{partition: &partition{}, hotels: make([]ledger.Hotel, 1)}); err != nil {
						t.Error(err)
					}
				}
			}()
			synctest.Wait()
			if got := meter.hotels.Load(); got < fitting || got > fitting+fetchers {
				t.Errorf("%d hotels of %d bytes in flight, want %d and at most one more for each fetcher", got, size, fitting)
			}
			close(unlocked)
			for left.Load() < hotels {
				time.Sleep(batchAge)
			}
		})
	}
}
