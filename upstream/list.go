package upstream

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"hotelsync/internal/model"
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
	// Shortfall is a sentence if the listing held fewer distinct ids than its total or a part of it was empty, or else "".
	Shortfall string
}

// ReadListing is like List, but leaves a shortfall to the caller.
func (c *Client) ReadListing(ctx context.Context, since time.Time, page func(ids []string) error) (Listed, error) {
	if !c.profile.HasListing() {
		return Listed{}, fmt.Errorf("the profile %s has no listing; its hotels come through bulk", c.profile.Name())
	}
	if !since.IsZero() && !c.profile.ListsChanges() {
		return Listed{}, fmt.Errorf("%s cannot list changes: its profile's listing has no {since}", c.profile.Name())
	}
	skipped, reason := 0, error(nil)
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
	shortfall, err := c.walker().List(ctx, c.profile.Listing, since, take)
	// Withdrawn hotels are fetched like the rest, so one that has come back is kept.
	if removed := c.profile.Listing.Removed; err == nil && removed != nil && !since.IsZero() {
		var ofRemoved string
		live = false
		ofRemoved, err = c.walker().List(ctx, removed, since, take)
		shortfall = cmp.Or(shortfall, ofRemoved)
	}
	if skipped > 0 {
		c.options.Log.WithField("count", skipped).WithError(reason).Warn("skipped listed ids that cannot be stored")
	}
	return Listed{Shortfall: shortfall}, err
}
