package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// replacement is how many live rows of a table the switch replaces, and by how many.
type replacement struct{ deleted, written int }

// clashError holds the staged hotels that a user's unique index or exclusion
// constraint refuses, because of a row of a hotel that has not changed.
type clashError struct{ ids []string }

func (*clashError) Error() string { return "the hotel's rows clash with another's in a unique index" }

// fillAll starts again after a clash: the refused hotels keep their old rows in every table.
func (s *Store) fillAll(ctx context.Context, refused func(*Batch) error) (replaced [hotel.TableCount]replacement, err error) {
	for t := range hotel.Details.Each() {
		try := func(rebuild bool) error {
			return s.fenced(ctx, func(tx pg.Tx) (err error) {
				replaced[t], err = fill(ctx, tx, t, rebuild)
				return err
			})
		}
		if err = try(false); pg.Rejected(err) {
			err = try(true)
		}
		if clash, ok := errors.AsType[*clashError](err); ok {
			batch := NewRemoval(clash.ids) // only their ids matter
			blame(batch.Items, t.Set(), clash, 1)
			if err := refused(batch); err != nil {
				return replaced, err
			}
			return s.fillAll(ctx, refused)
		}
		if err != nil {
			return replaced, fmt.Errorf("complete the shadow of %s: %w", t, err)
		}
	}
	return replaced, nil
}

// fill makes a shadow whole: the staged rows, and the live rows of every other
// hotel. To rebuild, it takes the staged rows out and adds them last. That shows
// which of them clash, and leaves no dead rows of an earlier try behind.
func fill(ctx context.Context, tx pg.Tx, t hotel.Table, rebuild bool) (rows replacement, err error) {
	columns, err := sharedColumns(ctx, tx, t)
	if err != nil {
		return rows, err
	}
	// One pass, because users' column names may hold anything, braces included.
	expand := strings.NewReplacer("@live", tx.SQL(live+t.String()), "@shadow", tx.SQL(shadow+t.String()), "@columns", columns,
		"@staged", tx.SQL(fmt.Sprintf(`EXISTS (SELECT FROM {sync}.staged s WHERE s.hotel_id = r.hotel_id AND s.tables & %d <> 0)`, t.Set()))).Replace
	if err := tx.Exec(ctx, `ANALYZE {sync}.staged`); err != nil {
		return rows, err
	}
	var all int
	err = tx.Raw.QueryRow(ctx, expand(`
		SELECT (SELECT count(*) FROM @live r WHERE @staged), (SELECT count(*) FROM @shadow r WHERE @staged), (SELECT count(*) FROM @shadow)`)).
		Scan(&rows.deleted, &rows.written, &all)
	if err != nil {
		return rows, err
	}
	// Building them afterwards is quicker than feeding them row by row.
	if err := runGenerated(ctx, tx, t, plainIndexes); err != nil {
		return rows, err
	}
	script := `INSERT INTO @shadow (@columns) SELECT @columns FROM @live r WHERE NOT @staged`
	if rebuild = rebuild || all > rows.written; rebuild {
		script = `CREATE TEMPORARY TABLE fresh ON COMMIT DROP AS SELECT @columns FROM @shadow r WHERE @staged; TRUNCATE @shadow; ` + script
	}
	if _, err := tx.Raw.Exec(ctx, expand(script)); err != nil {
		return rows, err
	}
	if rebuild {
		var clash clashError
		err := tx.Raw.QueryRow(ctx, expand(`
			WITH added AS (INSERT INTO @shadow (@columns) TABLE pg_temp.fresh ON CONFLICT DO NOTHING RETURNING hotel_id)
			SELECT array_agg(DISTINCT hotel_id) FROM (SELECT hotel_id FROM pg_temp.fresh EXCEPT ALL TABLE added) AS refused`)).Scan(&clash.ids)
		if err != nil {
			return rows, err
		}
		if len(clash.ids) > 0 {
			return rows, &clash
		}
	}
	if err := runGenerated(ctx, tx, t, missingIndexes); err != nil {
		return rows, err
	}
	return rows, tx.Exec(ctx, `ANALYZE `+shadow+t.String())
}
