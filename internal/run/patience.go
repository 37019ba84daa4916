package run

import (
	"context"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
)

// haltError is a reason for a run to pause itself.
type haltError struct {
	reason string
	// stuck says that the database takes no writes, so what was fetched cannot be saved.
	stuck bool
}

func (e *haltError) Error() string { return e.reason }

// patiently repeats step while the database is away or locked. Step must be
// safe to repeat after a commit whose answer was lost.
func (e *Engine) patiently(ctx context.Context, log logrus.FieldLogger, step func() error) error {
	var since time.Time
	for wait := 50 * time.Millisecond; ; wait = min(2*wait, 2*time.Second) {
		err := step()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !pg.Unavailable(err) && !pg.Contended(err) {
			return err
		}
		if since.IsZero() {
			since = time.Now()
		}
		if time.Since(since) > e.config.Supplier.Patience {
			return e.outOfPatience(err)
		}
		e.waitNotice.Do(func() { log.WithError(err).Warn("waiting for the database") })
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

func (e *Engine) outOfPatience(last error) *haltError {
	return &haltError{stuck: true, reason: fmt.Sprintf(
		"the database was unavailable or locked for more than %s (HOTELSYNC_PATIENCE): %v", e.config.Supplier.Patience, last)}
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
