// Package bulk unpacks a file into entries, and has entries mapped in batches on all cores, in
// bounded memory. It does not know what an entry means.
package bulk

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/semaphore"

	"hotelsync/internal/share"
	"hotelsync/upstream/internal/split"
)

const (
	// aheadBytes and aheadBatches bound what is released and not yet emitted. Reading waits beyond them.
	aheadBytes, aheadBatches = 16 << 20, 16
	// heldBytes bounds the text that is mapped before its release. Reading cannot wait in the
	// middle of a page, so the rest of a larger one is kept compressed.
	heldBytes = 32 << 20
)

// Stages are the three steps from a source to its hotels. T is a mapped batch.
type Stages[T any] struct {
	// Read adds the source's entries to the queue, and releases them.
	Read func(context.Context, *Queue[T]) error
	// Map is called on all cores. It must not keep the entries' text.
	Map func([]split.Entry) T
	// Emit is called in the source's order, with the number that was given to Release.
	Emit func(mapped T, expected int) error
	// Redact masks the secrets in the text of a panic.
	Redact func(string) string
	// Suppliers is how many share the process's cores and the bounds on bytes.
	Suppliers int
}

func (s Stages[T]) shareOf(whole int) int { return share.Of(whole, s.Suppliers) }

func (s Stages[T]) aheadBytes() int64 { return int64(s.shareOf(aheadBytes)) }

// Queue gathers entries into batches, and holds these until the reader knows that they count.
// Its exported methods belong to the goroutine that reads.
type Queue[T any] struct {
	stages      Stages[T]
	ctx         context.Context
	stop        context.CancelCauseFunc
	running     sync.WaitGroup
	cores, room *semaphore.Weighted // room counts bytes that are released and not yet emitted
	released    chan *batch[T]

	filling  *batch[T]
	held     []*batch[T]
	heldSize int
}

// Run emits on the caller's goroutine. What was released before Read's error is emitted.
func (s Stages[T]) Run(ctx context.Context) error {
	q := &Queue[T]{
		stages: s, released: make(chan *batch[T], aheadBatches),
		cores: semaphore.NewWeighted(int64(s.shareOf(runtime.GOMAXPROCS(0)))), room: semaphore.NewWeighted(s.aheadBytes()),
	}
	q.ctx, q.stop = context.WithCancelCause(ctx)
	defer q.running.Wait()
	defer q.stop(nil)
	var readErr error
	q.start(func() {
		readErr = s.Read(q.ctx, q)
		close(q.released)
	})
	for {
		b, err := receive(q.ctx, q.released)
		if err != nil {
			return err
		} else if b == nil {
			return readErr
		}
		mapped, err := receive(q.ctx, b.mapped)
		if err != nil {
			return err
		}
		if err := s.Emit(mapped, b.expected); err != nil {
			return err
		}
		q.room.Release(b.weight(s.aheadBytes()))
	}
}

func (q *Queue[T]) start(work func()) {
	q.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				q.stop(fmt.Errorf("internal error while reading hotels: %s", q.stages.Redact(fmt.Sprintf("%v\n%s", cause, debug.Stack()))))
			}
		}()
		work()
	})
}

// Add copies the entry, and reports whether it has filled a batch.
func (q *Queue[T]) Add(e split.Entry) (filled bool, err error) {
	if q.filling == nil {
		q.filling = newBatch[T](q.stages.shareOf(batchBytes))
	}
	q.filling.add(e)
	if q.filling.hasRoomFor(len(e.Text)) {
		return false, nil
	}
	return true, q.closeBatch()
}

// closeBatch starts the mapping of what has been added, or packs it if too much is held.
func (q *Queue[T]) closeBatch() error {
	b := q.filling
	if b == nil {
		return nil
	}
	q.filling = nil
	q.held = append(q.held, b)
	if q.heldSize >= q.stages.shareOf(heldBytes) {
		b.pack()
		return nil
	}
	q.heldSize += b.size
	return q.startMapping(b)
}

func (q *Queue[T]) startMapping(b *batch[T]) error {
	if err := q.cores.Acquire(q.ctx, 1); err != nil {
		return err
	}
	q.start(func() {
		defer q.cores.Release(1)
		b.mapWith(q.stages.Map)
	})
	return nil
}

// Discard forgets what has not been released.
func (q *Queue[T]) Discard() { q.filling, q.held, q.heldSize = nil, nil, 0 }

// Release lets all that has been added be emitted. The source is expected to have so many entries in all.
func (q *Queue[T]) Release(expected int) error {
	defer q.Discard()
	if err := q.closeBatch(); err != nil {
		return err
	}
	for _, b := range q.held {
		if err := q.room.Acquire(q.ctx, b.weight(q.stages.aheadBytes())); err != nil {
			return err
		}
		if b.packed != nil {
			if err := b.unpack(); err != nil {
				return err
			}
			if err := q.startMapping(b); err != nil {
				return err
			}
		}
		b.expected = expected
		select {
		case q.released <- b:
		case <-q.ctx.Done():
			return q.ctx.Err()
		}
	}
	return nil
}

// AwaitEmitted returns once all that was released has been emitted.
func (q *Queue[T]) AwaitEmitted() error {
	if err := q.room.Acquire(q.ctx, q.stages.aheadBytes()); err != nil {
		return err
	}
	q.room.Release(q.stages.aheadBytes())
	return nil
}

// receive's value counts only without an error.
func receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
	case <-ctx.Done():
	}
	return value, context.Cause(ctx)
}
