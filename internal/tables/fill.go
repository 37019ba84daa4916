package tables

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hotelsync/internal/pg"
)

// rowCounts says how many live rows of a table the switch replaces, and by how many.
type rowCounts struct{ deleted, written int }

// clashError holds the staged hotels that a user's unique index or exclusion
// constraint refuses, because of a row of a hotel that has not changed.
type clashError struct{ ids []string }

func (*clashError) Error() string { return "the hotel's rows clash with another's in a unique index" }

// fillShadows fills the shadow of each swapped table. After a clash it starts again
// from the first, so that the refused hotels keep their old rows in every table.
func (s *Store) fillShadows(ctx context.Context, refused func(*Batch) error) (replaced []rowCounts, err error) {
	replaced = make([]rowCounts, len(s.model.Tables))
	for _, t := range s.twins() {
		try := func(rebuild bool) error {
			return s.fencedTx(ctx, func(tx pg.Tx) (err error) {
				replaced[t.Index], err = fillShadow(ctx, tx, t, rebuild)
				return err
			})
		}
		if err = try(false); pg.Rejected(err) {
			err = try(true)
		}
		if clash, ok := errors.AsType[*clashError](err); ok {
			batch := NewRemoval(s.model, clash.ids) // only their ids matter
			addFailures(batch.Items, t.Table, clash, 1)
			if err := refused(batch); err != nil {
				return replaced, err
			}
			return s.fillShadows(ctx, refused)
		}
		if err != nil {
			return replaced, fmt.Errorf("complete the shadow of %s: %w", t, err)
		}
	}
	return replaced, nil
}

// fillShadow adds to a shadow table the live rows of every hotel that is not staged.
// To rebuild, it empties the shadow first and adds the staged rows last. That shows
// which staged rows clash with others, and leaves no dead rows of an earlier try.
func fillShadow(ctx context.Context, tx pg.Tx, t twin, rebuild bool) (rows rowCounts, err error) {
	columns, err := alignShadow(ctx, tx, t)
	if err != nil {
		return rows, err
	}
	// A Replacer never expands its own output, which matters as a user's column may have any name.
	expand := strings.NewReplacer("@live", t.live, "@shadow", t.shadow, "@columns", columns, "@id", pg.Ident(t.HotelID.Name),
		"@staged", tx.SQL(fmt.Sprintf(`EXISTS (SELECT FROM {sync}.staged s WHERE s.hotel_id = r.%s COLLATE "C" AND s.tables & %d <> 0)`, pg.Ident(t.HotelID.Name), t.Set()))).Replace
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
	// Building the plain indexes afterwards is quicker than feeding them row by row.
	if err := runGenerated(ctx, tx, t, dropPlainIndexes); err != nil {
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
			WITH added AS (INSERT INTO @shadow (@columns) TABLE pg_temp.fresh ON CONFLICT DO NOTHING RETURNING @id)
			SELECT array_agg(DISTINCT @id) FROM (SELECT @id FROM pg_temp.fresh EXCEPT ALL TABLE added) AS refused`)).Scan(&clash.ids)
		if err != nil {
			return rows, err
		}
		if len(clash.ids) > 0 {
			return rows, &clash
		}
	}
	// The statistics targets must be there before ANALYZE.
	for _, query := range []string{addMissingIndexes, copyProperties} {
		if err := runGenerated(ctx, tx, t, query); err != nil {
			return rows, err
		}
	}
	return rows, tx.Exec(ctx, `ANALYZE `+t.shadow)
}
