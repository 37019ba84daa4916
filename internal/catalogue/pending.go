package catalogue

import (
	"context"
	"errors"
)

// Migrate makes or upgrades the catalogue's tables.
func (c *Catalogue) Migrate(context.Context) error { return errors.ErrUnsupported }

// Match brings the catalogue up to date.
func (c *Catalogue) Match(context.Context) (Summary, error) { return Summary{}, errors.ErrUnsupported }

// Decide stores and applies decisions on hotels that the catalogue knows: all, or none.
func (c *Catalogue) Decide(context.Context, []Decision) (Summary, error) {
	return Summary{}, errors.ErrUnsupported
}

// Import is Decide for a list that may name hotels which are yet to come.
func (c *Catalogue) Import(context.Context, []Decision) (Summary, error) {
	return Summary{}, errors.ErrUnsupported
}

// TakeBack forgets the decision on two hotels.
func (c *Catalogue) TakeBack(_ context.Context, _, _ Ref) (Summary, error) {
	return Summary{}, errors.ErrUnsupported
}

// PropertyOf returns a stored hotel's property.
func (c *Catalogue) PropertyOf(context.Context, Ref) (Property, error) {
	return Property{}, errors.ErrUnsupported
}

// Candidates returns up to limit of them, after skipping offset.
func (c *Catalogue) Candidates(_ context.Context, offset, limit int) (CandidatePage, error) {
	return CandidatePage{}, errors.ErrUnsupported
}

// ReadFeed returns up to limit changes after a cursor, or from the oldest if it is empty.
func (c *Catalogue) ReadFeed(_ context.Context, after string, limit int) (FeedPage, error) {
	return FeedPage{}, errors.ErrUnsupported
}
