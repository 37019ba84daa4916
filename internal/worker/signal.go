package worker

import (
	"context"
	"time"
)

// signal wakes a loop early.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// wait reports false once ctx has ended.
func (s signal) wait(ctx context.Context, atMost time.Duration) bool {
	select {
	case <-s:
	case <-time.After(atMost):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
