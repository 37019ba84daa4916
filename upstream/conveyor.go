package upstream

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/semaphore"

	"hotelsync/upstream/internal/split"
)

const (
	batchBytes, batchEntries    = 256 << 10, 250
	portionBytes, portionHotels = 4 << 20, 1000
	// unmappedBytes bounds the text that waits for a core.
	unmappedBytes = 24 << 20
)

// batch is some entries that one core maps.
type batch struct {
	page    int
	entries []split.Entry
	text    *[]byte // that the entries are cut from
	mapped  chan struct{}
	portion Portion // whole once mapped is closed
}

var batchTexts = sync.Pool{New: func() any { return new(make([]byte, 0, 2*batchBytes)) }}

func (b *batch) weight() int64 { return int64(min(len(*b.text), unmappedBytes)) }

// conveyor maps batches on all cores, and hands their results on in the order of release.
// Its methods belong to the goroutine that reads.
type conveyor struct {
	ctx      context.Context
	room     *semaphore.Weighted
	unmapped chan *batch
	released chan []*batch

	filling *batch
	held    []*batch // being mapped, but not yet known to count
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
		unmapped: make(chan *batch, unmappedBytes/batchBytes), released: make(chan []*batch, ahead),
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
		b.portion.Results = make([]Result, 0, len(b.entries))
		for _, e := range b.entries {
			m.add(&b.portion, e, place{b.page, e.Number})
		}
		if p.room.Release(b.weight()); cap(*b.text) <= 4*batchBytes {
			*b.text = (*b.text)[:0]
			batchTexts.Put(b.text)
		}
		b.entries, b.text = nil, nil
		close(b.mapped)
	}
}

// add copies the entry.
func (p *conveyor) add(e split.Entry, page int) error {
	if p.filling == nil {
		p.filling = &batch{page: page, text: batchTexts.Get().(*[]byte), mapped: make(chan struct{})}
	}
	b := p.filling
	*b.text = append(*b.text, e.Text...)
	e.Text = (*b.text)[len(*b.text)-len(e.Text):]
	if b.entries = append(b.entries, e); len(*b.text) < batchBytes && len(b.entries) < batchEntries {
		return nil
	}
	return p.flush()
}

// flush starts the mapping of what has been added.
func (p *conveyor) flush() error {
	b := p.filling
	if b == nil {
		return nil
	}
	p.filling, p.held = nil, append(p.held, b)
	if err := p.room.Acquire(p.ctx, b.weight()); err != nil {
		return err
	}
	return send(p.ctx, p.unmapped, b)
}

// discard forgets what has not been released.
func (p *conveyor) discard() { p.filling, p.held = nil, nil }

// release lets all that has been added be emitted.
func (p *conveyor) release(expected int) error {
	if err := p.flush(); err != nil || p.held == nil {
		return err
	}
	held := p.held
	for _, b := range held {
		b.portion.Expected = expected
	}
	p.held = nil
	return send(p.ctx, p.released, held)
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
	p.next.Expected, p.next.Nameless = more.Expected, append(p.next.Nameless, more.Nameless...)
	for _, result := range more.Results {
		if p.next.Results = append(p.next.Results, result); result.Rows != nil {
			p.bytes += result.Rows.Size()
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
	if p.next, p.bytes = (Portion{Expected: full.Expected}), 0; full.Results == nil && full.Nameless == nil {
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
