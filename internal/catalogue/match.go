package catalogue

import (
	"context"
	"slices"

	"hotelsync/internal/pg"
)

// Match brings the catalogue up to date, in one transaction. It migrates first, and waits for any other match.
func (c *Catalogue) Match(ctx context.Context) (Summary, error) {
	if err := c.Migrate(ctx); err != nil {
		return Summary{}, err
	}
	var summary Summary
	err := c.matching.hold(ctx, c.db, func(tx pg.Tx) error {
		edited, unread, err := c.followAll(ctx, tx)
		if err != nil {
			return err
		}
		touched, err := rescore(ctx, tx, edited)
		if err != nil {
			return err
		}
		summary, err = c.revise(ctx, tx, func(s *state) error {
			if !slices.Equal(s.suppliers, c.supplierNames()) {
				s.suppliers = c.supplierNames()
				if err := touchLinked(ctx, tx, &touched); err != nil {
					return err
				}
			}
			s.Unread = unread
			if err := s.pruneFeed(ctx, tx, c.config.Retention); err != nil {
				return err
			}
			return s.regroup(ctx, tx, touched, occasion{edited: edited})
		})
		return err
	})
	return summary, err
}

// revise runs a step that changes properties, under the lock for that, and stores the state that it leaves.
func (c *Catalogue) revise(ctx context.Context, tx pg.Tx, step func(*state) error) (Summary, error) {
	if err := waitForLock(ctx, tx, c.writing.name); err != nil {
		return Summary{}, err
	}
	s, err := readState(ctx, tx.Conn)
	if err != nil {
		return Summary{}, err
	}
	if err := step(&s); err != nil {
		return Summary{}, err
	}
	return s.Summary, s.write(ctx, tx)
}

// touchLinked adds the hotels whose rows depend on the order of the suppliers.
func touchLinked(ctx context.Context, tx pg.Tx, touched *hotelSet) error {
	var number int32
	return each(ctx, tx.Conn, `SELECT number FROM {live}.property_hotels WHERE other_number IS NOT NULL UNION ALL SELECT number FROM {live}.candidates`,
		nil, []any{&number}, func() { touched.add(number) })
}
