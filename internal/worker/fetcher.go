package worker

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/upstream"
)

// fetched is a hotel in the bounded channel. A hotel whose calls failed travels
// there too, so that failures are recorded by the batch and not one by one.
type fetched struct {
	upstream.Result
	partition *partition
	hotel     ledger.Hotel
}

// fetcher is the pipeline's producer.
type fetcher struct {
	lease   *lease
	stopper *stopper
	source  Source
	meter   *meter
	feeder  *feeder
	writer  *writer
}

func (f *fetcher) fetch(ctx context.Context, g group) (_ []fetched, err error) {
	results := g.results
	if results == nil {
		defer f.meter.during(&f.meter.calling)()
		if results, err = f.source.Fetch(ctx, ledger.IDs(g.hotels)); err != nil {
			return nil, err
		}
	}
	hotels := make([]fetched, len(results))
	for i, result := range results {
		hotels[i] = fetched{result, g.partition, g.hotels[i]}
	}
	f.feeder.backlog.add(hotels)
	f.meter.bytes.Add(bytesOf(hotels))
	f.meter.hotels.Add(int64(len(hotels)))
	return hotels, nil
}

// fetchFailed hears of halts, stops and panics. Only a panic is the hotels' own doing.
func (f *fetcher) fetchFailed(g group, err error) {
	if f.stopper.stopIfFatal(err) || f.stopper.fetching.Err() != nil {
		f.feeder.release(g.partition, len(g.hotels), err)
		return
	}
	f.lease.log.WithField("hotel_ids", ledger.IDs(g.hotels)).Error(f.source.Redact(err.Error()))
	failure := &upstream.Failure{Cause: "internal error", Detail: f.source.Redact(firstLine(err)), Attempts: 1}
	hotels := make([]fetched, len(g.hotels))
	for i, h := range g.hotels {
		hotels[i] = fetched{upstream.Result{ID: h.ID, Failure: failure}, g.partition, h}
	}
	if err := f.writer.write(f.stopper.writing, hotels); err != nil {
		f.feeder.release(g.partition, len(hotels), err)
	}
}
