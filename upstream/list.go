package upstream

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hotelsync/hotel"
	"hotelsync/upstream/internal/request"
)

// List calls page with the supplier's ids, a page at a time, and stops at its
// first error. A zero since lists every hotel. An id may come twice. Ids that
// cannot be stored are skipped with a warning.
func (c *Client) List(ctx context.Context, since time.Time, page func(ids []string) error) error {
	if !since.IsZero() && !c.profile.ListsChanges() {
		return fmt.Errorf("%s cannot list changes: its profile's listing has no {since}", c.profile.name)
	}
	skipped, reason := 0, error(nil)
	err := c.list(ctx, persistent, since, func(ids []string) error {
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
		c.witnesses.noteListed(ids)
		return page(ids)
	})
	if skipped > 0 {
		c.log.WithField("count", skipped).WithError(reason).Warn("skipped listed ids that cannot be stored")
	}
	return err
}

// list calls page for empty pages too.
func (c *Client) list(ctx context.Context, effort effort, since time.Time, page func([]string) error) error {
	l := c.profile.listing
	values := []string{""}
	if l.forEach != nil {
		values = nil
		if err := c.readPages(ctx, effort, l.forEach, map[string]string{}, func(found []string) error {
			values = append(values, slices.DeleteFunc(found, func(value string) bool { return value == "" })...)
			return nil
		}); err != nil {
			return err
		}
		slices.Sort(values)
	}
	for _, value := range slices.Compact(values) {
		text := map[string]string{"since": l.formatSince(since), "value": value}
		if err := c.readPages(ctx, effort, l, text, page); err != nil {
			return err
		}
	}
	return nil
}

// listingError is a listing that cannot be read to its end.
type listingError struct {
	text  string
	fault fault
}

func (e *listingError) Error() string { return e.text }

func (c *Client) readPages(ctx context.Context, effort effort, l *listing, text map[string]string, page func([]string) error) error {
	p := newPager(l, text)
	fail := func(problem string, f fault) error {
		where := fmt.Sprintf("page %d of the %s", p.pages, l.label)
		if text["value"] != "" {
			where += " for " + c.excerpt([]byte(text["value"]))
		}
		return &listingError{where + ": " + problem, f}
	}
	for more := true; more; {
		p.prepare()
		x := c.newExchange(&l.route, effort, request.Values{Text: text})
		if p.link != nil {
			x.url = p.link
		}
		if err := c.exchange(ctx, x); err != nil {
			return err
		}
		if x.outcome != succeeded {
			return fail(fmt.Sprintf("%s (attempts: %d)", x.describe(), x.attempts), x.fault)
		}
		items, stuck := p.read(x)
		x.document.Release()
		if more = !errors.Is(stuck, errLastPage); more && stuck != nil {
			return fail(stuck.Error(), fault{outcome: failed, permanent: true})
		}
		if err := page(items); err != nil {
			return err
		}
	}
	return nil
}
