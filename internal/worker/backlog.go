package worker

import (
	"context"
	"sync/atomic"
)

// backlogBytes is how much a process may have fetched and not yet settled before feeding waits.
const backlogBytes = 32 << 20

// backlog counts the bytes of the records in the channel and in batches. A hotel's
// size is known only once it is fetched, so adding never waits, and one larger than
// the bound passes too. It is the next hotel that waits.
type backlog struct {
	limit  int64
	bytes  atomic.Int64
	shrank signal
}

func newBacklog(limit int) *backlog { return &backlog{limit: int64(limit), shrank: newSignal()} }

func (b *backlog) add(hotels []fetched) { b.bytes.Add(bytesOf(hotels)) }

func (b *backlog) remove(hotels []fetched) {
	b.bytes.Add(-bytesOf(hotels))
	b.shrank.send()
}

func (b *backlog) full() bool { return b.bytes.Load() >= b.limit }

// awaitRoom serves one caller at a time.
func (b *backlog) awaitRoom(ctx context.Context) error {
	for b.full() {
		select {
		case <-b.shrank:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func bytesOf(hotels []fetched) (bytes int64) {
	for _, h := range hotels {
		if h.Record != nil {
			bytes += int64(h.Record.Size())
		}
	}
	return bytes
}
