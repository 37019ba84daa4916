// Package paging follows pages of ids, hotels or dictionary entries to their end.
package paging

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/transport"
)

// Walker reads pages, with retries for a run or without them for a probe.
type Walker struct {
	Sender *transport.Sender
	Do     func(context.Context, transport.Query) (*profile.Reply, error)
}

// Plan says which pages to read, and what to do with each.
type Plan struct {
	Listing *profile.Listing
	Value   string // one of a for_each's
	Since   time.Time
	// Stream, if set, takes the hotels out of each good reply as it arrives, and returns the rest.
	Stream func(body io.Reader, page int) (rest []byte, err error)
	// Items returns what tells a page from others, and its number of rows. The document is nil
	// for a reply that only ends the pages. The default is the listing's ItemsIn.
	Items func(*jsonpath.Document) (items []string, rows int, err error)
	// Take, if set, gets each good page, empty ones too, with the highest total so far.
	Take func(items []string, total int) error
}

// PageError is a page past which there is no way on.
type PageError struct {
	text   string
	Result attempt.Result
}

func (e *PageError) Error() string { return e.text }

// Walk reads from the first page to the last.
func (w Walker) Walk(ctx context.Context, plan Plan) (Tally, error) {
	p := newPager(w.Sender, plan)
	if plan.Items == nil {
		plan.Items = plan.Listing.ItemsIn
	}
	for {
		q := p.nextQuery()
		if plan.Stream != nil {
			q.Stream = func(body io.Reader) ([]byte, error) { return plan.Stream(body, p.page) }
		}
		r, err := w.Do(ctx, q)
		if err == nil && r.Empty { // most are truly empty, so they get one more request and not every retry
			r, err = w.Do(ctx, q)
		}
		if err != nil {
			return p.tally, err
		} else if r.Outcome != attempt.Succeeded {
			return p.tally, p.failure(fmt.Sprintf("%s (attempts: %d)", r.Describe(), r.Attempts), r.Result)
		}
		p.tally.endedEmpty = r.Empty
		items, rows, err := plan.Items(r.Document)
		if err == nil {
			err = p.turn(r, items, rows)
		}
		r.Document.Release()
		last := errors.Is(err, errLastPage)
		if err != nil && !last {
			return p.tally, p.failure(err.Error(), attempt.Result{Outcome: attempt.Failed, Permanent: true})
		}
		if plan.Take != nil {
			if err := plan.Take(items, p.tally.Total); err != nil {
				return p.tally, err
			}
		}
		if last {
			return p.tally, nil
		}
	}
}

// List calls page with a listing's ids, for each value of its for_each. The shortfall is a sentence, or "".
func (w Walker) List(ctx context.Context, l *profile.Listing, since time.Time, page func([]string) error) (shortfall string, err error) {
	return w.forEachValue(ctx, l, func(value string) (string, error) {
		var seen SeenIDs // for each value, as one hotel may rightly come under two
		count, err := w.Walk(ctx, Plan{Listing: l, Value: value, Since: since, Take: func(ids []string, _ int) error {
			if l.Total != nil {
				seen.Add(ids...)
			}
			return page(ids)
		}})
		return count.WithoutRepeats(&seen).Shortfall("hotels"), err
	})
}

// Values returns what a for_each gives, sorted, or one empty value if there is no for_each.
func (w Walker) Values(ctx context.Context, forEach *profile.Listing) (values []string, shortfall string, err error) {
	if forEach == nil {
		return []string{""}, "", nil
	}
	shortfall, err = w.forEachValue(ctx, forEach, func(outer string) (string, error) {
		count, err := w.Walk(ctx, Plan{Listing: forEach, Value: outer, Take: func(found []string, _ int) error {
			values = append(values, slices.DeleteFunc(found, func(value string) bool { return value == "" })...)
			return nil
		}})
		return count.Shortfall("values"), err
	})
	slices.Sort(values)
	return slices.Compact(values), shortfall, err
}

// forEachValue calls read with each value of l's for_each, and makes one sentence of all their shortfalls.
func (w Walker) forEachValue(ctx context.Context, l *profile.Listing, read func(value string) (shortfall string, err error)) (string, error) {
	values, shortfall, err := w.Values(ctx, l.ForEach)
	if err != nil {
		return "", err
	}
	further := 0
	for _, value := range values {
		short, err := read(value)
		if err != nil {
			return "", err
		}
		if shortfall == "" {
			shortfall = short
		} else if short != "" {
			further++
		}
	}
	if further > 0 {
		shortfall += fmt.Sprintf(" (and %d more fell short)", further)
	}
	return shortfall, nil
}
