package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// sampleSize is how many hotels, picked at random, must each be refused for the
// same cause before the table is taken to refuse everything.
const sampleSize = 24

// blameless reports an error that ends the whole pass and is no table's fault.
func blameless(ctx context.Context, err error) bool {
	_, fenced := errors.AsType[fenceError](err)
	return fenced || ctx.Err() != nil || pg.Unavailable(err)
}

// retry repeats step after failures that no value, lock or outage explains.
func (s *Store) retry(ctx context.Context, retries int, step func() error) (attempts int, err error) {
	for wait := s.options.RetryWait; ; wait = min(2*wait, time.Minute) {
		attempts++
		err = step()
		if err == nil || attempts > retries || blameless(ctx, err) || badValue(err) || pg.Contended(err) {
			return attempts, err
		}
		select {
		case <-time.After(wait/2 + rand.N(wait+1)):
		case <-ctx.Done():
			return attempts, ctx.Err()
		}
	}
}

// badValue leaves out what a trigger raises, which may pass.
func badValue(err error) bool { return pg.Rejected(err) && !strings.HasPrefix(pg.Code(err), "P0") }

// unit is the work of one transaction, and of the smaller ones that it is
// split into to find the hotels at fault.
type unit struct {
	store  *Store
	batch  *Batch
	tables hotel.Tables
	// attempts are those of the whole. Its parts are not retried again.
	attempts int
}

func (s *Store) writeUnit(ctx context.Context, batch *Batch, tables hotel.Tables, items []*Item) error {
	u := &unit{store: s, batch: batch, tables: tables}
	rejection, err := u.try(ctx, items)
	if rejection != nil && !s.options.AllSuspect {
		items, err = u.sample(ctx, items)
	}
	if rejection != nil && err == nil {
		err = u.bisect(ctx, items)
	}
	if pg.Contended(err) {
		batch.noteLock(tables, err)
		return nil
	}
	return err
}

// try commits the items or blames them. It returns a rejection only when several
// hotels were refused together, so that it is not known whose fault that is.
func (u *unit) try(ctx context.Context, items []*Item) (rejection, err error) {
	if len(items) == 0 {
		return nil, nil
	}
	retries := 0
	if u.attempts == 0 {
		retries = u.store.options.Retries
	}
	attempts, err := u.store.retry(ctx, retries, func() error { return u.store.commit(ctx, u.batch, u.tables, items) })
	u.attempts = max(u.attempts, attempts)
	switch {
	case err == nil || blameless(ctx, err) || pg.Contended(err):
		return nil, err
	case pg.Code(err) != "" && !pg.Systemic(err) && len(items) > 1:
		return err, nil
	}
	blame(items, u.tables, err, u.attempts)
	return nil, nil
}

func (u *unit) bisect(ctx context.Context, items []*Item) error {
	for _, half := range [][]*Item{items[:len(items)/2], items[len(items)/2:]} {
		rejection, err := u.try(ctx, half)
		if rejection != nil {
			err = u.bisect(ctx, half)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sample tries single hotels until one fares differently from those before it,
// and returns the hotels that are left. If none does, it blames them all.
func (u *unit) sample(ctx context.Context, items []*Item) ([]*Item, error) {
	items = slices.Clone(items)
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	var first Failure
	tried := min(sampleSize, len(items))
	for i, item := range items[:tried] {
		before := len(item.Failures)
		if _, err := u.try(ctx, items[i:i+1]); err != nil || len(item.Failures) == before {
			return items[i+1:], err
		}
		if i == 0 {
			first = item.Failures[before]
		} else if item.Failures[before].Cause != first.Cause {
			return items[i+1:], nil
		}
	}
	first.Detail = first.Cause + "; it refused every hotel of the batch that was tried"
	for _, item := range items[tried:] {
		item.Failures = append(item.Failures, first)
	}
	return nil, nil
}
