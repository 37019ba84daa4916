package worker

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"hotelsync/internal/ledger"
	"hotelsync/pipeline"
)

// feeder puts the hotels of the partitions in hand into the one pipeline, which so
// stays full across their boundaries.
type feeder struct {
	db             *database
	run            ledger.Run
	stopper        *stopper
	meter          *meter
	tuner          *tuner
	partitionQueue partitionQueue
	groups         chan group
	window         *semaphore.Weighted // the hotels in flight
	backlog        *backlog
	pipeline       *pipeline.Pipeline[group, fetched]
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
}

// wait returns the try's first failure, once none of its hotels is in flight.
func (p *partition) wait() error {
	p.inFlight.Wait()
	if failure := p.failure.Load(); failure != nil {
		return *failure
	}
	return nil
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
	return f.db.eachChunk(ctx, f.run.ID, p.number, []ledger.Outcome{ledger.Unsettled}, func(hotels []ledger.Hotel) error {
		for some := range slices.Chunk(hotels, f.tuner.groupSize()) {
			if err := f.send(ctx, group{partition: p, hotels: some}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *feeder) send(ctx context.Context, g group) error {
	if err := f.admit(ctx, g.partition, len(g.hotels)); err != nil {
		return err
	}
	select {
	case f.groups <- g:
	case <-ctx.Done():
		f.release(g.partition, len(g.hotels), context.Cause(ctx))
	}
	return nil
}

// sendWhole puts hotels that need no fetcher straight into the bounded channel.
func (f *feeder) sendWhole(ctx context.Context, p *partition, hotels []fetched) error {
	if err := f.admit(ctx, p, len(hotels)); err != nil {
		return err
	}
	f.count(hotels)
	if !f.pipeline.Add(hotels) {
		f.backlog.remove(hotels)
		f.release(p, len(hotels), errRunStopped)
	}
	return nil
}

// count notes hotels that are about to enter the channel.
func (f *feeder) count(hotels []fetched) {
	f.backlog.add(hotels)
	f.meter.bytes.Add(bytesOf(hotels))
	f.meter.hotels.Add(int64(len(hotels)))
}

// admit waits until so many more hotels may be in flight.
func (f *feeder) admit(ctx context.Context, p *partition, size int) error {
	if failure := p.failure.Load(); failure != nil {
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
	if !f.window.TryAcquire(int64(size)) {
		// Hotels that wait for the quota fill the window too; only those past it point at the database.
		f.meter.windowFull.Store(int(f.meter.calling.Load()) < f.tuner.fetchers()/2 && f.meter.storing.Load() > 0)
		err := f.window.Acquire(ctx, int64(size))
		f.meter.windowFull.Store(false)
		if err != nil {
			return context.Cause(ctx)
		}
	}
	p.inFlight.Add(size)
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
