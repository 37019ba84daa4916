package web

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// lane lets one request at a time use the database. There are three lanes, so
// no kind of request can queue up enough to starve another kind, or the engine.
type lane struct{ turn *semaphore.Weighted }

func newLane() lane { return lane{semaphore.NewWeighted(1)} }

func inLane[T any](ctx context.Context, l lane, use func() (T, error)) (result T, err error) {
	if err := l.turn.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer l.turn.Release(1)
	return use()
}
