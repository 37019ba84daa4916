package upstream

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hotelsync/hotel"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/request"
)

// List calls page with the supplier's ids, a page at a time, and stops at its
// first error. A zero since lists every hotel. An id may come twice. Ids that
// cannot be stored are skipped with a warning.
func (c *Client) List(ctx context.Context, since time.Time, page func(ids []string) error) error {
	if !c.profile.HasListing() {
		return fmt.Errorf("the profile %s has no listing; its hotels come through bulk", c.profile.name)
	}
	if !since.IsZero() && !c.profile.ListsChanges() {
		return fmt.Errorf("%s cannot list changes: its profile's listing has no {since}", c.profile.name)
	}
	skipped, reason := 0, error(nil)
	do := func(ctx context.Context, q query) (*reply, error) { return c.do(ctx, q, withRetries) }
	err := lister{c.sender, do}.list(ctx, c.profile.listing, since, func(ids []string) error {
		ids = slices.DeleteFunc(ids, func(id string) bool {
			err := hotel.CheckID(id)
			if err != nil {
				skipped, reason = skipped+1, err
			}
			return err != nil
		})
		if len(ids) == 0 {
			return nil
		}
		c.monitor.NoteListed(ids)
		return page(ids)
	})
	if skipped > 0 {
		c.options.Log.WithField("count", skipped).WithError(reason).Warn("skipped listed ids that cannot be stored")
	}
	return err
}

// lister reads listings, with retries for a run or without them for a probe.
type lister struct {
	sender *sender
	do     func(context.Context, query) (*reply, error)
}

// list calls page for empty pages too.
func (ls lister) list(ctx context.Context, l *listing, since time.Time, page func([]string) error) error {
	values, err := ls.values(ctx, l.forEach)
	if err != nil {
		return err
	}
	for _, value := range values {
		text := map[string]string{"since": l.formatSince(since), "value": value}
		if err := ls.readPages(ctx, l, text, page); err != nil {
			return err
		}
	}
	return nil
}

// values returns what a for_each gives, sorted, or one empty value if there is no for_each.
func (ls lister) values(ctx context.Context, forEach *listing) (values []string, err error) {
	if forEach == nil {
		return []string{""}, nil
	}
	err = ls.readPages(ctx, forEach, map[string]string{}, func(found []string) error {
		values = append(values, slices.DeleteFunc(found, func(value string) bool { return value == "" })...)
		return nil
	})
	slices.Sort(values)
	return slices.Compact(values), err
}

// listingError is a listing that cannot be read to its end.
type listingError struct {
	text   string
	result attempt.Result
}

func (e *listingError) Error() string { return e.text }

func (ls lister) readPages(ctx context.Context, l *listing, text map[string]string, page func([]string) error) error {
	p := newPager(l, text)
	fail := func(problem string, result attempt.Result) error {
		where := fmt.Sprintf("page %d of the %s", p.pages, l.Label)
		if text["value"] != "" {
			where += " for " + ls.sender.excerpt([]byte(text["value"]))
		}
		return &listingError{where + ": " + problem, result}
	}
	for more := true; more; {
		p.prepare()
		q := ls.sender.newQuery(&l.route, request.Values{Text: text})
		if p.link != nil {
			q.url = p.link
		}
		r, err := ls.do(ctx, q)
		if err != nil {
			return err
		}
		if r.Outcome != attempt.Succeeded {
			return fail(fmt.Sprintf("%s (attempts: %d)", r.Describe(), r.attempts), r.Result)
		}
		items, stuck := p.read(r)
		if l.takePage != nil {
			l.takePage(r.document)
		}
		r.document.Release()
		if more = !errors.Is(stuck, errLastPage); more && stuck != nil {
			return fail(stuck.Error(), attempt.Result{Outcome: attempt.Failed, Permanent: true})
		}
		if err := page(items); err != nil {
			return err
		}
	}
	return nil
}
