package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/request"
)

// List calls page with the supplier's ids, a page at a time, and stops at its
// first error. A zero since lists every hotel. An id may come twice. Ids that
// cannot be stored are skipped with a warning. A listing that falls short of its total gets one too.
func (c *Client) List(ctx context.Context, since time.Time, page func(ids []string) error) error {
	listed, err := c.ReadListing(ctx, since, page)
	if listed.Shortfall != "" {
		c.options.Log.Warn(listed.Shortfall)
	}
	return err
}

// Listed describes a listing that was read to its end.
type Listed struct {
	// Shortfall is a sentence with both numbers if the listing held fewer distinct ids than its total, or else "".
	Shortfall string
}

// ReadListing is like List, but leaves a shortfall to the caller.
func (c *Client) ReadListing(ctx context.Context, since time.Time, page func(ids []string) error) (Listed, error) {
	if !c.profile.HasListing() {
		return Listed{}, fmt.Errorf("the profile %s has no listing; its hotels come through bulk", c.profile.name)
	}
	if !since.IsZero() && !c.profile.ListsChanges() {
		return Listed{}, fmt.Errorf("%s cannot list changes: its profile's listing has no {since}", c.profile.name)
	}
	skipped, reason := 0, error(nil)
	do := func(ctx context.Context, q query) (*reply, error) { return c.do(ctx, q, withRetries) }
	live := true
	take := func(ids []string) error {
		ids = slices.DeleteFunc(ids, func(id string) bool {
			err := model.CheckID(id)
			if err != nil {
				skipped, reason = skipped+1, err
			}
			return err != nil
		})
		if len(ids) == 0 {
			return nil
		}
		if live {
			c.monitor.NoteListed(ids)
		}
		return page(ids)
	}
	listed, err := lister{c.sender, do}.list(ctx, c.profile.listing, since, take)
	// Withdrawn hotels are fetched like the rest, so one that has come back is kept.
	if removed := c.profile.listing.removed; err == nil && removed != nil && !since.IsZero() {
		var withdrawn Listed
		live = false
		withdrawn, err = lister{c.sender, do}.list(ctx, removed, since, take)
		listed.Shortfall = cmp.Or(listed.Shortfall, withdrawn.Shortfall)
	}
	if skipped > 0 {
		c.options.Log.WithField("count", skipped).WithError(reason).Warn("skipped listed ids that cannot be stored")
	}
	return listed, err
}

// lister reads listings, with retries for a run or without them for a probe.
type lister struct {
	sender *sender
	do     func(context.Context, query) (*reply, error)
}

// list calls page for empty pages too.
func (ls lister) list(ctx context.Context, l *listing, since time.Time, page func([]string) error) (Listed, error) {
	values, shortfall, err := ls.values(ctx, l.forEach)
	if err != nil {
		return Listed{}, err
	}
	shortfalls := []string{shortfall}
	for _, value := range values {
		var seen seenIDs // for each value, as one hotel may rightly come under two
		count, err := ls.readPages(ctx, l, map[string]string{"since": l.formatSince(since), "value": value}, func(ids []string) error {
			if l.total != nil {
				for _, id := range ids {
					seen.add(id)
				}
			}
			return page(ids)
		})
		if err != nil {
			return Listed{}, err
		}
		shortfalls = append(shortfalls, count.without(&seen).shortfall(ls.sender.labelFor(l, value), "hotels"))
	}
	switch shortfalls = slices.DeleteFunc(shortfalls, func(s string) bool { return s == "" }); len(shortfalls) {
	case 0:
		return Listed{}, nil
	case 1:
		return Listed{Shortfall: shortfalls[0]}, nil
	}
	return Listed{Shortfall: fmt.Sprintf("%s (and %d more fell short)", shortfalls[0], len(shortfalls)-1)}, nil
}

// values returns what a for_each gives, sorted, or one empty value if there is no for_each.
func (ls lister) values(ctx context.Context, forEach *listing) (values []string, shortfall string, err error) {
	if forEach == nil {
		return []string{""}, "", nil
	}
	count, err := ls.readPages(ctx, forEach, map[string]string{}, func(found []string) error {
		values = append(values, slices.DeleteFunc(found, func(value string) bool { return value == "" })...)
		return nil
	})
	slices.Sort(values)
	return slices.Compact(values), count.shortfall(forEach.Label, "values"), err
}

// labelFor names the pages for one value of a for_each.
func (s *sender) labelFor(l *listing, value string) string {
	if value == "" {
		return l.Label
	}
	return l.Label + " for " + s.excerpt([]byte(value))
}

// listingError is a listing that cannot be read to its end.
type listingError struct {
	text   string
	result attempt.Result
}

func (e *listingError) Error() string { return e.text }

func (ls lister) readPages(ctx context.Context, l *listing, text map[string]string, page func([]string) error) (tally, error) {
	p := ls.sender.newPager(l, text)
	fail := func(problem string, result attempt.Result) (tally, error) {
		return p.tally, &listingError{fmt.Sprintf("page %d of the %s: %s", p.pages, ls.sender.labelFor(l, text["value"]), problem), result}
	}
	for more := true; more; {
		p.prepare()
		q := ls.sender.newQuery(&l.route, request.Values{Text: text})
		if p.link != nil {
			q.url = p.link
		}
		r, err := ls.do(ctx, q)
		if err != nil {
			return p.tally, err
		}
		if r.Outcome != attempt.Succeeded {
			return fail(fmt.Sprintf("%s (attempts: %d)", r.Describe(), r.attempts), r.Result)
		}
		items, stuck := p.read(r)
		if l.takePage != nil && r.document != nil {
			l.takePage(r.document)
		}
		r.document.Release()
		if more = !errors.Is(stuck, errLastPage); more && stuck != nil {
			return fail(stuck.Error(), attempt.Result{Outcome: attempt.Failed, Permanent: true})
		}
		if err := page(items); err != nil {
			return p.tally, err
		}
	}
	return p.tally, nil
}
