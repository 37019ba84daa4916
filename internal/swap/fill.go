package swap

import (
	"context"
	"fmt"
	"strings"

	"hotelsync/internal/pg"
)

// ClashError names the staged hotels whose rows a unique index of the filled shadow does not take.
type ClashError struct{ HotelIDs []string }

func (*ClashError) Error() string { return "the hotel's rows clash with another's in a unique index" }

// Replaced counts the staged hotels' rows: in the live table, and in the shadow.
type Replaced struct{ Deleted, Written int }

// Fill adds to a shadow the live rows of every hotel that is not staged. The query stagedIDs selects the staged ones.
// To rebuild, it empties the shadow first and adds the staged rows last. That shows
// which staged rows clash with others, and leaves no dead rows of an earlier try.
func Fill(ctx context.Context, tx pg.Tx, t Table, stagedIDs string, rebuild bool) (rows Replaced, err error) {
	columns, err := alignShadow(ctx, tx, t)
	if err != nil {
		return rows, err
	}
	// A Replacer never expands its own output, which matters as a user's column may have any name.
	expand := strings.NewReplacer("@live", t.live, "@shadow", t.shadow, "@columns", columns, "@id", pg.Ident(t.HotelID.Name),
		"@staged", tx.SQL(fmt.Sprintf(`EXISTS (SELECT FROM (%s) AS s (hotel_id) WHERE s.hotel_id = r.%s COLLATE "C")`, stagedIDs, pg.Ident(t.HotelID.Name)))).Replace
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
	rebuild = rebuild || all > rows.Written
	if rebuild {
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
			return rows, &ClashError{clashing}
		}
	}
	// The statistics targets must be there before ANALYZE.
	if err := runGenerated(ctx, tx, t, addMissingIndexes, copyProperties); err != nil {
		return rows, err
	}
	return rows, tx.Exec(ctx, `ANALYZE `+t.shadow)
}
