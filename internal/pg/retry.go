package pg

import (
	"context"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/time/rate"
)

// PatienceError means that the database stayed unavailable or locked for too long.
type PatienceError struct {
	Patience time.Duration
	Last     error
}

func (e *PatienceError) Error() string {
	return fmt.Sprintf("the database was unavailable or locked for more than %s (HOTELSYNC_PATIENCE): %v", e.Patience, e.Last)
}

// Retrier waits out a database that is away or locked.
type Retrier struct {
	Patience time.Duration
	log      logrus.FieldLogger
	warnings *rate.Sometimes // an outage stops many goroutines, and is worth one line
}

// NewRetrier returns a retrier that gives up after patience.
func NewRetrier(patience time.Duration, log logrus.FieldLogger) Retrier {
	return Retrier{patience, log, &rate.Sometimes{Interval: 30 * time.Second}}
}

// Do repeats step until it meets no outage or lock. Step must be safe to repeat
// after a commit whose answer was lost.
func (r Retrier) Do(ctx context.Context, step func() error) error {
	var since time.Time
	for wait := 50 * time.Millisecond; ; wait = min(2*wait, 2*time.Second) {
		err := step()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !Unavailable(err) && !Contended(err) {
			return err
		}
		if since.IsZero() {
			since = time.Now()
		}
		if time.Since(since) > r.Patience {
			return &PatienceError{r.Patience, err}
		}
		r.Warn(err, "waiting for the database")
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Warn logs a trouble that is being waited out, unless one was logged a moment ago.
func (r Retrier) Warn(err error, message string) {
	r.warnings.Do(func() { r.log.WithError(err).Warn(message) })
}

// Retry is Do for a step that gives a value.
func Retry[T any](ctx context.Context, r Retrier, step func() (T, error)) (value T, err error) {
	err = r.Do(ctx, func() (err error) {
		value, err = step()
		return err
	})
	return value, err
}
