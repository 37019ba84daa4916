package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hotelsync/hotel"
	"hotelsync/internal/history"
	"hotelsync/internal/pg"
)

// refusedError holds the staged hotels that cannot be switched in, each with its Failure.
type refusedError struct{ items []*Item }

func (*refusedError) Error() string { return "some hotels cannot be switched in" }

var errClash = errors.New("the hotel's rows clash with another's in a unique index")

// fillShadows fills each shadow, and returns how many live rows the switch replaces there, and by how many.
func (s *Store) fillShadows(ctx context.Context, twins []twin) ([]history.RowCounts, error) {
	replaced := make([]history.RowCounts, len(twins))
	for i, t := range twins {
		try := func(rebuild bool) error {
			return s.fencedTx(ctx, func(tx pg.Tx) (err error) {
				replaced[i], err = fillShadow(ctx, tx, t, rebuild)
				return err
			})
		}
		err := try(false)
		if pg.Rejected(err) {
			err = try(true)
		}
		if err != nil {
			return nil, fmt.Errorf("complete the shadow of %s: %w", t, err)
		}
	}
	return replaced, nil
}

// fillShadow adds to a shadow table the live rows of every hotel that is not staged.
// To rebuild, it empties the shadow first and adds the staged rows last. That shows
// which staged rows clash with others, and leaves no dead rows of an earlier try.
func fillShadow(ctx context.Context, tx pg.Tx, t twin, rebuild bool) (rows history.RowCounts, err error) {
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
		Scan(&rows.Deleted, &rows.Written, &all)
	if err != nil {
		return rows, err
	}
	// Building the plain indexes afterwards is quicker than feeding them row by row.
	if err := runGenerated(ctx, tx, t, dropPlainIndexes); err != nil {
		return rows, err
	}
	script := `INSERT INTO @shadow (@columns) SELECT @columns FROM @live r WHERE NOT @staged`
	if rebuild = rebuild || all > rows.Written; rebuild {
		script = `CREATE TEMPORARY TABLE fresh ON COMMIT DROP AS SELECT @columns FROM @shadow r WHERE @staged; TRUNCATE @shadow; ` + script
	}
	if _, err := tx.Raw.Exec(ctx, expand(script)); err != nil {
		return rows, err
	}
	if rebuild {
		var clashing []string
		err := tx.Raw.QueryRow(ctx, expand(`
			WITH added AS (INSERT INTO @shadow (@columns) TABLE pg_temp.fresh ON CONFLICT DO NOTHING RETURNING @id)
			SELECT array_agg(DISTINCT @id) FROM (SELECT @id FROM pg_temp.fresh EXCEPT ALL TABLE added) AS refused`)).Scan(&clashing)
		if err != nil {
			return rows, err
		}
		if len(clashing) > 0 {
			refused := &refusedError{}
			for _, id := range clashing {
				refused.items = append(refused.items, &Item{Record: &hotel.Record{ID: id}})
			}
			addFailures(refused.items, t.Table, errClash, 1)
			return rows, refused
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
