package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// sampleSize is how many hotels, picked at random, must each be refused for the
// same cause before the table is taken to refuse everything.
const sampleSize = 24

// abortsBatch reports an error that no hotel or table caused, so that Compare or
// Write must return it: a refusal by the fence, a cancellation or an outage.
func abortsBatch(ctx context.Context, err error) bool {
	_, fencedTx := errors.AsType[fenceError](err)
	return fencedTx || ctx.Err() != nil || pg.Unavailable(err)
}

// retry repeats step after an error, unless a bad value, a lock or an outage caused it.
func (s *Store) retry(ctx context.Context, retries int, step func() error) (attempts int, err error) {
	for wait := s.options.RetryWait; ; wait = min(2*wait, time.Minute) {
		attempts++
		err = step()
		if err == nil || attempts > retries || abortsBatch(ctx, err) || isBadValue(err) || pg.Contended(err) {
			return attempts, err
		}
		select {
		case <-time.After(wait/2 + rand.N(wait+1)):
		case <-ctx.Done():
			return attempts, ctx.Err()
		}
	}
}

// isBadValue reports a row that would be refused again. An exception that a
// trigger raises (class P0) does not count, as the trigger may accept a retry.
// One from after_write does: raising is how that function refuses a hotel.
func isBadValue(err error) bool {
	if _, byFunction := errors.AsType[*afterWriteError](err); byFunction {
		return !pg.Systemic(err)
	}
	return pg.Rejected(err) && !strings.HasPrefix(pg.Code(err), "P0")
}

// isolator writes hotels in one transaction. If the database refuses it, the
// isolator tries smaller ones until only the hotels at fault are left unwritten.
type isolator struct {
	store    *Store
	batch    *Batch
	families [][]*model.Table
	// attempts counts the tries of the first transaction. The smaller ones are tried once each.
	attempts int
}

// writeIsolatingFailures writes the items to the families' tables, and gives a Failure
// to each that is refused. A lock timeout or deadlock is left in batch.Locked.
func (s *Store) writeIsolatingFailures(ctx context.Context, batch *Batch, families [][]*model.Table, items []*Item) error {
	w := &isolator{store: s, batch: batch, families: families}
	rejection, err := w.tryCommit(ctx, items)
	// A function may refuse most hotels, each for a reason of its own, which a sample would lose.
	_, byFunction := errors.AsType[*afterWriteError](rejection)
	suspectsAll := s.options.AllSuspect || byFunction && pg.Rejected(rejection)
	if rejection != nil && !suspectsAll {
		items, err = w.sample(ctx, items)
	}
	if rejection != nil && err == nil {
		err = w.bisect(ctx, items)
	}
	if pg.Contended(err) {
		batch.markLocked(setOf(families...), err)
		return nil
	}
	return err
}

// tryCommit commits the items, or gives each a Failure. If several are refused
// together and any one of them may be the cause, it returns the rejection instead.
func (w *isolator) tryCommit(ctx context.Context, items []*Item) (rejection, err error) {
	if len(items) == 0 {
		return nil, nil
	}
	retries := 0
	if w.attempts == 0 {
		retries = w.store.options.Retries
	}
	attempts, err := w.store.retry(ctx, retries, func() error { return w.store.commit(ctx, w.batch, w.families, items) })
	w.attempts = max(w.attempts, attempts)
	switch {
	case err == nil:
		for _, item := range items {
			item.Written |= item.Differs & setOf(w.families...)
		}
		return nil, nil
	case abortsBatch(ctx, err) || pg.Contended(err):
		return nil, err
	case pg.Code(err) != "" && !pg.Systemic(err) && len(items) > 1:
		return err, nil
	}
	addFailures(items, w.families[0][0], err, w.attempts)
	return nil, nil
}

// bisect commits each half of the items, and splits again a half that is refused.
func (w *isolator) bisect(ctx context.Context, items []*Item) error {
	for _, half := range [][]*Item{items[:len(items)/2], items[len(items)/2:]} {
		rejection, err := w.tryCommit(ctx, half)
		if rejection != nil {
			err = w.bisect(ctx, half)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sample avoids bisecting for a table that refuses everything. It tries random
// hotels one by one, until one is accepted or is refused for another cause, and
// returns those not yet tried. If sampleSize are refused alike, all items fail.
func (w *isolator) sample(ctx context.Context, items []*Item) ([]*Item, error) {
	items = slices.Clone(items)
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	var first Failure
	tried := min(sampleSize, len(items))
	for i, item := range items[:tried] {
		before := len(item.Failures)
		if _, err := w.tryCommit(ctx, items[i:i+1]); err != nil || len(item.Failures) == before {
			return items[i+1:], err
		}
		if i == 0 {
			first = item.Failures[before]
		} else if item.Failures[before].Cause != first.Cause {
			return items[i+1:], nil
		}
	}
	first.Detail = strings.TrimPrefix(first.Cause, first.Table.String()+": ") + "; it refused every hotel of the batch that was tried"
	for _, item := range items[tried:] {
		item.Failures = append(item.Failures, first)
	}
	return nil, nil
}
