package worker

import (
	"context"
	"math"

	"github.com/sirupsen/logrus"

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
	log            logrus.FieldLogger
	stopper        *stopper
	budget         *budget
	source         Source
	goneIfUnlisted bool // the plan has left out the unlisted hotels whose absence is not proved
	caller         caller
	callsPerHotel  float64
	meter          *meter
	feeder         *feeder
	writer         *writer
}

func (f *fetcher) fetch(ctx context.Context, g group) ([]fetched, error) {
	defer f.meter.during(&f.meter.calling)()
	results, err := f.fetchWhatFits(ctx, g)
	if err != nil {
		return nil, err
	}
	hotels := make([]fetched, len(results))
	for i, result := range results {
		hotels[i] = fetched{result, g.partition, g.hotels[i]}
	}
	f.feeder.count(hotels)
	return hotels, nil
}

// fetchWhatFits begins only as many of the group's first hotels as the budget has calls for, and lets the others go.
func (f *fetcher) fetchWhatFits(ctx context.Context, g group) (results []upstream.Result, err error) {
	if f.goneIfUnlisted && g.hotels[0].Unlisted { // a group is from one chunk, whose hotels are all listed or all not
		return idsOnly{gone: true}.Fetch(ctx, ledger.IDs(g.hotels))
	}
	var spent error
	for ids := ledger.IDs(g.hotels); ; ids = ids[:len(ids)/2] {
		begun := false
		err = f.budget.within(ctx, int(math.Ceil(float64(len(ids))*f.callsPerHotel)), func(ctx context.Context) (err error) {
			begun = true
			results, err = f.source.Fetch(ctx, ids)
			return err
		})
		if err == nil && spent != nil {
			f.feeder.release(g.partition, len(g.hotels)-len(ids), spent)
		}
		spent = err
		if begun || !isSpent(err) || len(ids) == 1 {
			return results, err
		}
	}
}

// fetchFailed hears of halts, stops, a spent budget and panics. Only a panic is the hotels' own doing.
func (f *fetcher) fetchFailed(g group, err error) {
	if isSpent(err) || f.stopper.stopIfFatal(err) || f.stopper.fetching.Err() != nil {
		f.feeder.release(g.partition, len(g.hotels), err)
		return
	}
	f.log.WithField("hotel_ids", ledger.IDs(g.hotels)).Error(f.caller.Redact(err.Error()))
	failure := &upstream.Failure{Cause: "internal error", Detail: f.caller.Redact(firstLine(err)), Attempts: 1}
	hotels := make([]fetched, len(g.hotels))
	for i, h := range g.hotels {
		hotels[i] = fetched{upstream.Result{ID: h.ID, Failure: failure}, g.partition, h}
	}
	if err := f.writer.write(f.stopper.writing, hotels); err != nil {
		f.feeder.release(g.partition, len(hotels), err)
	}
}
