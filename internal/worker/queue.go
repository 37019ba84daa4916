package worker

import (
	"context"
	"slices"
	"sync"
)

// partitionQueue lets the partitions in hand go one at a time, the lowest number first.
// River starts a worker's jobs side by side, which would lose their order.
type partitionQueue struct {
	mu      sync.Mutex
	waiting []*place
	served  *place
}

// place is one partition's in the queue.
type place struct {
	partitionQueue *partitionQueue
	number         int
	turn           chan struct{}
}

func (l *partitionQueue) join(number int) *place {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := &place{l, number, make(chan struct{})}
	l.waiting = append(l.waiting, p)
	return p
}

// serveNext must be called with the lock held.
func (l *partitionQueue) serveNext() {
	if l.served == nil && len(l.waiting) > 0 {
		l.served = slices.MinFunc(l.waiting, func(a, b *place) int { return a.number - b.number })
		close(l.served.turn)
	}
}

func (p *place) awaitTurn(ctx context.Context) error {
	p.partitionQueue.mu.Lock()
	p.partitionQueue.serveNext()
	p.partitionQueue.mu.Unlock()
	select {
	case <-p.turn:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// leave may be called more than once.
func (p *place) leave() {
	l := p.partitionQueue
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = slices.DeleteFunc(l.waiting, func(other *place) bool { return other == p })
	if l.served == p {
		l.served = nil
		l.serveNext()
	}
}
