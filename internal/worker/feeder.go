package worker

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"hotelsync/internal/ledger"
	"hotelsync/upstream"
)

// feeder puts the hotels of the partitions in hand into the one pipeline, which so
// stays full across their boundaries.
type feeder struct {
	lease   *lease
	stopper *stopper
	meter   *meter
	tuner   *tuner
	line    line
	groups  chan group
	window  *semaphore.Weighted // the hotels in flight
	backlog *backlog
}

// partition is one try at a partition.
type partition struct {
	number     int
	translates bool           // it is a pass in a further language
	inFlight   sync.WaitGroup // its hotels in the pipeline
	progressed atomic.Bool
	failure    atomic.Pointer[error] // the first
}

// group is the hotels that one fetcher takes at a time.
type group struct {
	partition *partition
	hotels    []ledger.Hotel
	results   []upstream.Result // if the hotels came whole, from a pass
}

// wait returns the try's first failure, once none of its hotels is in flight.
func (p *partition) wait() error {
	p.inFlight.Wait()
	if failure := p.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

func newFeeder(lease *lease, stopper *stopper, meter *meter, tuner *tuner) *feeder {
	return &feeder{
		lease: lease, stopper: stopper, meter: meter, tuner: tuner,
		groups: make(chan group), window: semaphore.NewWeighted(int64(tuner.config.Timing.Window)), backlog: newBacklog(),
	}
}

// work feeds a partition's unsettled hotels in its turn, and returns once none of
// them is in flight, so that the next try races with nobody.
func (f *feeder) work(ctx context.Context, number int, place *place) (progressed bool, err error) {
	p := &partition{number: number}
	f.fail(p, f.feed(ctx, p, place))
	err = p.wait()
	return p.progressed.Load(), err
}

func (f *feeder) feed(ctx context.Context, p *partition, place *place) error {
	defer f.meter.during(&f.meter.feeding)()
	defer place.leave()
	if err := place.awaitTurn(ctx); err != nil {
		return err
	}
	if err := f.tuner.learnSize(ctx); err != nil {
		return err
	}
	return f.lease.eachChunk(ctx, p.number, []ledger.Outcome{ledger.Unsettled}, func(hotels []ledger.Hotel) error {
		for some := range slices.Chunk(hotels, f.tuner.groupSize()) {
			if err := f.send(ctx, group{partition: p, hotels: some}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *feeder) send(ctx context.Context, g group) error {
	if failure := g.partition.failure.Load(); failure != nil {
		return *failure
	}
	if f.backlog.full() {
		f.meter.windowFull.Store(true)
		err := f.backlog.awaitRoom(ctx)
		f.meter.windowFull.Store(false)
		if err != nil {
			return err
		}
	}
	size := len(g.hotels)
	if !f.window.TryAcquire(int64(size)) {
		// Hotels that wait for the quota fill the window too; only those past it point at the database.
		f.meter.windowFull.Store(int(f.meter.calling.Load()) < f.tuner.fetchers()/2 && f.meter.storing.Load() > 0)
		err := f.window.Acquire(ctx, int64(size))
		f.meter.windowFull.Store(false)
		if err != nil {
			return context.Cause(ctx)
		}
	}
	g.partition.inFlight.Add(size)
	select {
	case f.groups <- g:
	case <-ctx.Done():
		f.release(g.partition, size, context.Cause(ctx))
	}
	return nil
}

// release notes that hotels have left the pipeline. With an error they may not be settled, and their partition's try fails.
func (f *feeder) release(p *partition, hotels int, err error) {
	f.fail(p, err)
	f.window.Release(int64(hotels))
	p.inFlight.Add(-hotels)
}

func (f *feeder) fail(p *partition, err error) {
	if err != nil {
		f.stopper.stopIfFatal(err)
		p.failure.CompareAndSwap(nil, &err)
	}
}
