package upstream

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"hotelsync/upstream/internal/split"
)

const (
	portionBytes, portionHotels = 4 << 20, 1000
	// unmappedBytes bounds the text that waits for a core.
	unmappedBytes = 24 << 20
	// aheadBytes bounds the text of the hotels that are released and not yet emitted. Reading waits beyond it.
	aheadBytes = 16 << 20
	// heldBytes bounds the text that is mapped before its release. Reading cannot wait in the
	// middle of a page, so the rest of a larger one is kept compressed.
	heldBytes = 32 << 20
)

func (b *batch) weight() int64 { return int64(min(b.size, unmappedBytes)) }

// conveyor maps batches on all cores, and hands their results on in the order of release.
// Its methods belong to the goroutine that reads.
type conveyor struct {
	ctx      context.Context
	room     *semaphore.Weighted
	unmapped chan *batch
	released chan []*batch
	ahead    atomic.Int64  // bytes released and not yet emitted
	emitted  chan struct{} // signalled when ahead has shrunk

	asOf     time.Time
	filling  *batch
	held     []*batch // not yet known to count; the first are being mapped, and the rest are packed
	heldSize int
}

// runConveyor lets read get so many releases ahead of emit. What was released before read's error is emitted.
func runConveyor(ctx context.Context, m *entryMapper, ahead int, read func(context.Context, *conveyor) error, emit func(Portion) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop(nil)
	start := func(work func()) {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					stop(fmt.Errorf("internal error while reading hotels: %s", m.redactor.Text(fmt.Sprintf("%v\n%s", cause, debug.Stack()))))
				}
			}()
			work()
		})
	}
	p := &conveyor{
		ctx: ctx, room: semaphore.NewWeighted(unmappedBytes),
		unmapped: make(chan *batch, unmappedBytes/batchBytes), released: make(chan []*batch, ahead), emitted: make(chan struct{}, 1),
	}
	for range runtime.GOMAXPROCS(0) {
		start(func() { p.mapBatches(m) })
	}
	var readErr error
	start(func() {
		defer close(p.unmapped)
		readErr = read(ctx, p)
		close(p.released)
	})
	if err := p.emitAll(emit); err != nil {
		return err
	}
	return readErr
}

func (p *conveyor) mapBatches(m *entryMapper) {
	for b := range p.unmapped {
		if p.ctx.Err() != nil {
			return
		}
		b.mapWith(m)
		p.room.Release(b.weight())
		close(b.mapped)
	}
}

// add copies the entry.
func (p *conveyor) add(e split.Entry, page int) error {
	if p.filling == nil {
		p.filling = newBatch(page)
	}
	p.filling.add(e)
	if !p.filling.full() {
		return nil
	}
	return p.flush()
}

// flush starts the mapping of what has been added, or packs it if too much is held.
func (p *conveyor) flush() error {
	b := p.filling
	if b == nil {
		return nil
	}
	tooMuch := p.heldSize >= heldBytes
	p.filling, p.held, p.heldSize = nil, append(p.held, b), p.heldSize+b.size
	if tooMuch {
		return b.pack()
	}
	return p.startMapping(b)
}

func (p *conveyor) startMapping(b *batch) error {
	if err := p.room.Acquire(p.ctx, b.weight()); err != nil {
		return err
	}
	return send(p.ctx, p.unmapped, b)
}

// discard forgets what has not been released.
func (p *conveyor) discard() { p.filling, p.held, p.heldSize = nil, nil, 0 }

// release lets all that has been added be emitted, and returns once there is room to read on.
func (p *conveyor) release(expected int) error {
	if err := p.flush(); err != nil {
		return err
	}
	held := p.held
	p.discard()
	for len(held) > 0 {
		count, size := 0, 0
		for ; count < len(held) && size < aheadBytes; count++ {
			held[count].portion.Expected, held[count].portion.AsOf = expected, p.asOf
			size += held[count].size
		}
		if err := p.handOn(held[:count], size); err != nil {
			return err
		}
		held = held[count:]
	}
	return nil
}

func (p *conveyor) handOn(batches []*batch, size int) error {
	for _, b := range batches {
		if b.packed == nil {
			continue
		}
		if err := b.unpack(); err != nil {
			return err
		}
		if err := p.startMapping(b); err != nil {
			return err
		}
	}
	p.ahead.Add(int64(size))
	err := send(p.ctx, p.released, batches)
	for err == nil && p.ahead.Load() > aheadBytes {
		_, err = receive(p.ctx, p.emitted)
	}
	return err
}

func (p *conveyor) noteEmitted(b *batch) {
	p.ahead.Add(-int64(b.size))
	select {
	case p.emitted <- struct{}{}:
	default:
	}
}

// emitAll joins batches into portions, but keeps none back while the source is silent.
func (p *conveyor) emitAll(emit func(Portion) error) error {
	portions := portioner{emit: emit}
	for {
		if len(p.released) == 0 {
			if err := portions.flush(); err != nil {
				return err
			}
		}
		batches, err := receive(p.ctx, p.released)
		if batches == nil {
			return err
		}
		for i, b := range batches {
			if _, err := receive(p.ctx, b.mapped); err != nil {
				return err
			}
			if err := portions.add(b.portion); err != nil {
				return err
			}
			p.noteEmitted(b)
			batches[i] = nil
		}
	}
}

// portioner gathers results until they are enough for a portion.
type portioner struct {
	emit  func(Portion) error
	next  Portion
	bytes int
}

func (p *portioner) add(more Portion) error {
	p.next.AsOf = more.AsOf
	p.next.Expected, p.next.Nameless = more.Expected, append(p.next.Nameless, more.Nameless...)
	for _, result := range more.Results {
		if p.next.Results = append(p.next.Results, result); result.Record != nil {
			p.bytes += result.Record.Size()
		}
		if p.bytes >= portionBytes || len(p.next.Results) == portionHotels {
			if err := p.flush(); err != nil {
				return err
			}
		}
	}
	if len(p.next.Nameless) >= portionHotels {
		return p.flush()
	}
	return nil
}

func (p *portioner) flush() error {
	full := p.next
	if p.next, p.bytes = (Portion{Expected: full.Expected, AsOf: full.AsOf}), 0; full.Results == nil && full.Nameless == nil {
		return nil
	}
	return p.emit(full)
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
	case <-ctx.Done():
	}
	if err = context.Cause(ctx); err != nil {
		var none T
		return none, err
	}
	return value, nil
}
