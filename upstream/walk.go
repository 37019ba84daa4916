package upstream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
)

// walker reads pages, with retries for a run or without them for a probe.
type walker struct {
	Sender *sender
	Do     func(context.Context, query) (*reply, error)
}

// plan says which pages to read, and what to do with each.
type plan struct {
	Listing *listing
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

// pageError is a page past which there is no way on.
type pageError struct {
	text   string
	Result attempt.Result
}

func (e *pageError) Error() string { return e.text }

// walk reads from the first page to the last.
func (w walker) walk(ctx context.Context, plan plan) (tally, error) {
	p := newPager(w.Sender, plan)
	if plan.Items == nil {
		plan.Items = plan.Listing.itemsIn
	}
	for {
		q := p.nextQuery()
		if plan.Stream != nil {
			q.stream = func(body io.Reader) ([]byte, error) { return plan.Stream(body, p.page) }
		}
		r, err := w.Do(ctx, q)
		if err != nil {
			return p.tally, err
		} else if r.Outcome != attempt.Succeeded {
			return p.tally, p.failure(fmt.Sprintf("%s (attempts: %d)", r.Describe(), r.attempts), r.Result)
		}
		items, rows, err := plan.Items(r.document)
		if err == nil {
			err = p.turn(r, items, rows)
		}
		r.document.Release()
		last := errors.Is(err, errLastPage)
		if err != nil && !last {
			return p.tally, p.failure(err.Error(), attempt.Result{Outcome: attempt.Failed, Permanent: true})
		}
		if plan.Take != nil {
			if err := plan.Take(items, p.tally.total); err != nil {
				return p.tally, err
			}
		}
		if last {
			return p.tally, nil
		}
	}
}

// list calls page with a listing's ids, for each value of its for_each. The shortfall is a sentence, or "".
func (w walker) list(ctx context.Context, l *listing, since time.Time, page func([]string) error) (shortfall string, err error) {
	values, shortfall, err := w.values(ctx, l.forEach)
	if err != nil {
		return "", err
	}
	further := 0
	for _, value := range values {
		var seen seenIDs // for each value, as one hotel may rightly come under two
		count, err := w.walk(ctx, plan{Listing: l, Value: value, Since: since, Take: func(ids []string, _ int) error {
			if l.total != nil {
				seen.add(ids...)
			}
			return page(ids)
		}})
		if err != nil {
			return "", err
		}
		if short := count.without(&seen).shortfall("hotels"); shortfall == "" {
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

// values returns what a for_each gives, sorted, or one empty value if there is no for_each.
func (w walker) values(ctx context.Context, forEach *listing) (values []string, shortfall string, err error) {
	if forEach == nil {
		return []string{""}, "", nil
	}
	count, err := w.walk(ctx, plan{Listing: forEach, Take: func(found []string, _ int) error {
		values = append(values, slices.DeleteFunc(found, func(value string) bool { return value == "" })...)
		return nil
	}})
	slices.Sort(values)
	return slices.Compact(values), count.shortfall("values"), err
}
