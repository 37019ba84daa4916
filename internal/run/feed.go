package run

import (
	"context"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// FeedChange is one change to a hotel, as the feed tells it.
type FeedChange = ledger.FeedChange

// The cursors that Feed refuses.
var (
	ErrCursorExpired = ledger.ErrCursorExpired
	ErrCursorUnknown = ledger.ErrCursorUnknown
)

// Feed returns up to limit changes after a cursor, or with nil the oldest, and the cursor to go on from.
func (e *Engine) Feed(ctx context.Context, after *int64, limit int) (changes []FeedChange, next int64, err error) {
	err = e.db.Tx(ctx, func(tx pg.Tx) (err error) {
		changes, next, err = ledger.ReadFeed(ctx, tx, after, limit)
		return err
	})
	return changes, next, err
}
