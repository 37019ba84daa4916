// Package search finds hotels by name, city or id. It keeps their words in a table of the
// bookkeeping, so it needs nothing on the user's tables, and a sync does no work for it.
package search

import (
	"context"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/roles"
)

const hotelsPerStep = 5000

var searched = []model.Role{model.Name, model.City}

// Advance brings the table one short step nearer to the stored hotels, and reports whether
// more steps are needed. Any number of processes may call it at once.
func Advance(ctx context.Context, db pg.DB) (more bool, err error) {
	cursor, err := readCursor(ctx, db.Conn)
	if err != nil {
		return false, err
	}
	page, err := roles.Read(ctx, db, searched, cursor, hotelsPerStep)
	if err != nil || page.Next == cursor && !page.Afresh {
		return false, err
	}
	more = page.More
	err = db.Tx(ctx, func(tx pg.Tx) error {
		if err := tx.Lock(ctx, "search"); err != nil {
			return err
		}
		latest, err := readCursor(ctx, tx.Conn)
		if err != nil || latest != cursor { // another process took this step, and the page may be older than what it wrote
			more = true
			return err
		}
		return apply(ctx, tx, page)
	})
	return more, err
}

func readCursor(ctx context.Context, conn pg.Conn) (cursor roles.Cursor, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce((SELECT cursor FROM {sync}.search_state), '{}')`).Scan(&cursor)
	return cursor, err
}

func apply(ctx context.Context, tx pg.Tx, page roles.Page) error {
	if page.Afresh {
		if err := tx.Exec(ctx, `TRUNCATE {sync}.search`); err != nil {
			return err
		}
	}
	var removed, ids, names, cities, words []string
	for _, h := range page.Hotels {
		if !h.Stored {
			removed = append(removed, h.ID)
			continue
		}
		name, city := h.Values[0], h.Values[1]
		ids, names, cities, words = append(ids, h.ID), append(names, name), append(cities, city), append(words, strings.Join(wordsOf(name, city), " "))
	}
	// Words hold only letters and digits, so the cast takes them as they are.
	return tx.Exec(ctx, `
		WITH noted AS (INSERT INTO {sync}.search_state (cursor) VALUES ($1) ON CONFLICT (single) DO UPDATE SET cursor = excluded.cursor),
		removed AS (DELETE FROM {sync}.search WHERE hotel_id = ANY($2))
		INSERT INTO {sync}.search AS old
		SELECT DISTINCT ON (id) id, name, city, words::tsvector FROM unnest($3::text[] COLLATE "C", $4::text[], $5::text[], $6::text[]) AS hotel (id, name, city, words)
		ON CONFLICT (hotel_id) DO UPDATE SET name = excluded.name, city = excluded.city, words = excluded.words
		WHERE (old.name, old.city) <> (excluded.name, excluded.city)`, page.Next, removed, ids, names, cities, words)
}
