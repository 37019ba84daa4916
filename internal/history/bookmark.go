package history

import (
	"context"

	"hotelsync/internal/pg"
)

// Bookmark is the set of the log's entries that a reader has seen, as ranges of their ids. It is
// a set because workers commit out of order. Unlike the feed it only reads, and only the tables asked for.
type Bookmark string

// BookmarkNow returns a bookmark that has seen all that is committed.
func BookmarkNow(ctx context.Context, conn pg.Conn) (b Bookmark, err error) {
	err = conn.QueryRow(ctx, `
		SELECT (pruned_entries + (SELECT coalesce(range_agg(int8range(id, id + 1)), '{}') FROM {sync}.change_log))::text
		FROM {sync}.feed_state`).Scan(&b)
	return b, err
}

// Unread is a portion of what was written after a bookmark.
type Unread struct {
	HotelIDs []string
	Next     Bookmark
	// More says that further entries are waiting.
	More bool
}

// ReadAfter returns about limit hotels whose rows in one of the tables were written after the bookmark.
// It returns ErrCursorExpired if entries that the bookmark has not seen were pruned.
func ReadAfter(ctx context.Context, conn pg.Conn, b Bookmark, tables []string, limit int) (u Unread, err error) {
	const entriesAtOnce = 200
	var isWhole bool
	err = conn.QueryRow(ctx, `
		WITH unseen AS (
			SELECT id, CASE WHEN table_name = ANY($2) THEN hotel_ids END AS hotel_ids
			FROM unnest(int8multirange(int8range(1, NULL)) - $1::text::int8multirange) AS gap,
				LATERAL (SELECT * FROM {sync}.change_log
					WHERE id >= lower(gap) AND id < coalesce(upper(gap), 9223372036854775807) ORDER BY id LIMIT $4) AS entry
			ORDER BY id LIMIT $4),
		taken AS (
			SELECT * FROM (
				SELECT *, sum(cardinality(hotel_ids)) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS ids_before FROM unseen) AS counted
			WHERE coalesce(ids_before, 0) < $3)
		SELECT ARRAY(SELECT DISTINCT unnest(hotel_ids) FROM taken),
			($1::text::int8multirange + coalesce(range_agg(int8range(id, id + 1)), '{}'))::text,
			count(*) = $4 OR count(*) < (SELECT count(*) FROM unseen),
			(SELECT $1::text::int8multirange @> pruned_entries FROM {sync}.feed_state)
		FROM taken`, string(b), tables, limit, entriesAtOnce).Scan(&u.HotelIDs, &u.Next, &u.More, &isWhole)
	if err == nil && !isWhole {
		return Unread{}, ErrCursorExpired
	}
	return u, err
}
