package compensation

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Filter selects open entries. The zero value selects all.
type Filter struct {
	HotelIDs []string
	Stage    Stage
	Table    string
	// Cause must match whole.
	Cause string
	// Search is looked for, in any letter case, in the id, the cause, and "table: error".
	Search string
	// RunID is the run of the last failure.
	RunID int64
	// Parked selects only parked entries.
	Parked bool
	// AsOf selects only entries that were open then, and have not failed since. See Table.Now.
	AsOf time.Time
}

// Check refuses a filter that no entry could ever match, which is more likely a slip than a question.
// Tables are the model's.
func (f Filter) Check(tables []string) error {
	if !slices.Contains([]Stage{"", Fetch, Write, Partition, AfterWrite}, f.Stage) {
		return fmt.Errorf("%q is no stage; use %s, %s, %s or %s", f.Stage, Fetch, Write, Partition, AfterWrite)
	}
	if f.Table != "" && !slices.Contains(tables, f.Table) {
		return fmt.Errorf("%q is no table; use one of %s", f.Table, strings.Join(tables, ", "))
	}
	if f.Table != "" && f.Stage != "" && f.Stage != Write {
		return fmt.Errorf("only failures at stage %s have a table; leave out the table or the stage", Write)
	}
	for _, id := range f.HotelIDs {
		if err := model.CheckID(id); err != nil {
			return fmt.Errorf("hotel id %.40q: %w", id, err)
		}
	}
	return nil
}

const matches = `resolved_at IS NULL AND ` + fitsFilter

const fitsFilter = `(coalesce(cardinality($1::text[]), 0) = 0 OR hotel_id = ANY($1))
	AND $2::text IN ('', stage) AND $3::text IN ('', table_name) AND $4::text IN ('', cause) AND $5::bigint IN (0, run_id)
	AND ($6::text = '' OR strpos(lower(concat(hotel_id COLLATE "default", E'\n', cause, E'\n', nullif(table_name, '') || ': ', error)), lower($6)) > 0)
	AND (parked OR NOT $7::boolean) AND ($8::timestamptz IS NULL OR last_failed_at <= $8)`

func (f Filter) arguments(more ...any) []any {
	var asOf *time.Time
	if !f.AsOf.IsZero() {
		asOf = &f.AsOf
	}
	return append([]any{f.HotelIDs, f.Stage, f.Table, storable(f.Cause), f.RunID, storable(f.Search), f.Parked, asOf}, more...)
}

// Now returns the database's time, for Filter.AsOf. A reading made after it has every entry that
// this time selects, as it lies before any transaction that is still writing to the table.
func (t Table) Now(ctx context.Context) (now time.Time, err error) {
	err = t.conn.QueryRow(ctx, `
		SELECT least(statement_timestamp(), min(xact_start)) FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE relation = $1::text::regclass AND datname = current_database() AND mode = 'RowExclusiveLock' AND backend_type = 'client backend'`,
		t.conn.SQL(`{sync}.compensation`)).Scan(&now)
	return now, err
}

// List returns matching entries by hotel id, but first those whose id is the search. A limit of 0 means all.
func (t Table) List(ctx context.Context, filter Filter, offset, limit int) ([]Entry, error) {
	return pg.Structs[Entry](t.conn.Query(ctx, `
		SELECT hotel_id, stage, table_name AS table, cause, error, attempts, run_id, first_failed_at, last_failed_at, replays, parked
		FROM {sync}.compensation WHERE `+matches+`
		ORDER BY $6 <> '' AND lower(hotel_id COLLATE "default") = lower($6) DESC, hotel_id, stage, table_name OFFSET $9 LIMIT nullif($10, 0)`, filter.arguments(offset, limit)...))
}

// Group sums up the entries that share a cause.
type Group struct {
	Cause        string    `json:"cause"`
	Stage        Stage     `json:"stage"`
	Entries      int       `json:"entries"`
	Parked       int       `json:"parked"`
	Example      string    `json:"example_hotel_id"`
	LastFailedAt time.Time `json:"last_failed_at"`
}

// Causes groups the matching entries, the commonest cause first.
func (t Table) Causes(ctx context.Context, filter Filter) ([]Group, error) {
	return pg.Structs[Group](t.conn.Query(ctx, `
		SELECT cause, stage, count(*) AS entries, count(*) FILTER (WHERE parked) AS parked,
			min(hotel_id) AS example, max(last_failed_at) AS last_failed_at
		FROM {sync}.compensation WHERE `+matches+` GROUP BY cause, stage ORDER BY entries DESC, cause`, filter.arguments()...))
}

// Count returns the number of matching entries.
func (t Table) Count(ctx context.Context, filter Filter) (n int, err error) {
	err = t.conn.QueryRow(ctx, `SELECT count(*) FROM {sync}.compensation WHERE `+matches, filter.arguments()...).Scan(&n)
	return n, err
}

// CountDismissed returns how many entries that would match were dismissed after the filter's AsOf. Without that it is 0.
func (t Table) CountDismissed(ctx context.Context, filter Filter) (n int, err error) {
	err = t.conn.QueryRow(ctx, `SELECT count(*) FROM {sync}.compensation WHERE dismissed AND resolved_at >= $8::timestamptz AND `+fitsFilter, filter.arguments()...).Scan(&n)
	return n, err
}

// Hotels returns, in order, up to limit ids after the given one that have a matching entry.
func (t Table) Hotels(ctx context.Context, filter Filter, after string, limit int) ([]string, error) {
	return pg.Values[string](t.conn.Query(ctx, `
		SELECT DISTINCT hotel_id FROM {sync}.compensation WHERE `+matches+` AND hotel_id > $9
		ORDER BY hotel_id LIMIT $10`, filter.arguments(after, limit)...))
}
