package catalogue

import (
	"context"
	"strconv"
	"time"

	"hotelsync/internal/pg"
)

// The kinds of FeedChange.
const (
	added   = "added"
	changed = "changed"
	merged  = "merged"
	split   = "split"
	removed = "removed"
)

// ReadFeed returns up to limit changes after a cursor, or from the oldest if it is empty.
func (c *Catalogue) ReadFeed(ctx context.Context, after string, limit int) (FeedPage, error) {
	var next int64
	if after != "" {
		var err error
		if next, err = strconv.ParseInt(after, 10, 64); err != nil || next < 0 {
			return FeedPage{}, ErrCursorUnknown
		}
	}
	page := FeedPage{Changes: []FeedChange{}}
	err := c.read(ctx, func(conn pg.Conn) error {
		s, err := readState(ctx, conn)
		switch {
		case err != nil:
			return err
		case after == "":
			next = s.prunedThrough
		case next > s.lastChange:
			return ErrCursorUnknown
		case next < s.prunedThrough:
			return ErrCursorExpired
		}
		page.Changes, err = pg.Structs[FeedChange](conn.Query(ctx, `
			SELECT property_id, change, merged_into, split_into FROM {sync}.property_feed WHERE number > $1 ORDER BY number LIMIT $2`, next, limit))
		return err
	})
	page.Next = strconv.FormatInt(next+int64(len(page.Changes)), 10) // numbers have no gaps
	return page, err
}

// tell puts changes into the feed, and counts them.
func (s *state) tell(ctx context.Context, tx pg.Tx, changes []FeedChange) error {
	counts := map[string]*int{added: &s.Added, changed: &s.Changed, merged: &s.Merged, split: &s.Split, removed: &s.Removed}
	rows := make([][]any, len(changes))
	for i, change := range changes {
		*counts[change.Change]++
		s.lastChange++
		rows[i] = []any{s.lastChange, change.PropertyID, change.Change, change.MergedInto, change.SplitInto}
	}
	return feedTable.add(ctx, tx, rows)
}

// pruneFeed forgets the changes before the first that is young enough to keep.
func (s *state) pruneFeed(ctx context.Context, tx pg.Tx, retention time.Duration) error {
	if retention <= 0 {
		return nil
	}
	return tx.QueryRow(ctx, `
		WITH old AS (
			SELECT coalesce((SELECT number - 1 FROM {sync}.property_feed WHERE changed_at >= now() - $1::interval ORDER BY number LIMIT 1), $2) AS through),
		pruned AS (DELETE FROM {sync}.property_feed WHERE number <= (TABLE old))
		TABLE old`, retention, s.lastChange).Scan(&s.prunedThrough)
}
