package web

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

const (
	freeGuesses    = 5 // for slips of the hand
	freeGuessEvery = time.Minute
	maxGuessPauses = 10 // pauses that one reply is held for at most
)

// guessBrake holds back the replies to wrong tokens, which then leave one at a time. The right
// token never meets it, so guessing locks nobody out, even where a proxy gives all one address.
type guessBrake struct {
	free  *rate.Limiter
	queue lane
	pause time.Duration
}

func newGuessBrake(pause time.Duration) guessBrake {
	return guessBrake{free: rate.NewLimiter(rate.Every(freeGuessEvery), freeGuesses), queue: newLane(), pause: pause}
}

func (b guessBrake) wait(ctx context.Context) {
	if b.free.Allow() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, maxGuessPauses*b.pause)
	defer cancel()
	_, _ = inLane(ctx, b.queue, func() (none, error) { // the guess is refused however the wait ends
		select {
		case <-time.After(b.pause):
		case <-ctx.Done():
		}
		return none{}, nil
	})
}
