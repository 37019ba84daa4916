package runtest

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
)

// The names of the tables.
var (
	Details    = []string{"hotels", "hotel_locations", "hotel_descriptions", "hotel_policies", "hotel_rooms", "hotel_images", "hotel_amenities"}
	Aggregates = []string{"hotel_summaries", "hotel_ratings"}
	Nine       = append(Details[:7:7], Aggregates...)
)

// Exec runs SQL that must succeed.
func (s *Site) Exec(sql string, args ...any) {
	s.T.Helper()
	if _, err := s.DB.Exec(s.T.Context(), sql, args...); err != nil {
		s.T.Fatalf("%s: %v", sql, err)
	}
}

// Begin runs sql in a transaction that stays open until end is called.
func (s *Site) Begin(sql string) (end func()) {
	s.T.Helper()
	tx, err := s.DB.Begin(s.T.Context())
	if err != nil {
		s.T.Fatal(err)
	}
	end = func() { _ = tx.Rollback(context.Background()) }
	s.T.Cleanup(end)
	if _, err := tx.Exec(s.T.Context(), sql); err != nil {
		s.T.Fatalf("%s: %v", sql, err)
	}
	return end
}

// Column returns the values of a query with one column.
func Column[T any](s *Site, sql string, args ...any) []T {
	s.T.Helper()
	rows, _ := s.DB.Query(s.T.Context(), sql, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[T])
	if err != nil {
		s.T.Fatalf("%s: %v", sql, err)
	}
	return values
}

// Number returns a query's one value.
func (s *Site) Number(sql string, args ...any) int {
	s.T.Helper()
	return Column[int](s, sql, args...)[0]
}

// Contents is a digest of the tables' rows, or of the given hotels' rows.
func (s *Site) Contents(tables []string, ids ...string) string {
	s.T.Helper()
	return Column[string](s, digest(tables, "t::text"), ids)[0]
}

// Versions is a digest that changes whenever a row is written, even with the values that it had.
func (s *Site) Versions(ids ...string) string {
	s.T.Helper()
	return Column[string](s, digest(Nine, "xmin::text || ctid::text"), ids)[0]
}

func digest(tables []string, of string) string {
	var parts []string
	for _, table := range tables {
		parts = append(parts, `(SELECT coalesce(sum(hashtextextended(`+of+`, 0)), 0) FROM `+table+` t WHERE $1::text[] IS NULL OR hotel_id = ANY($1))`)
	}
	return `SELECT concat_ws(' ', ` + strings.Join(parts, ", ") + `)`
}

// NoShadow fails the test if a swap has left tables behind.
func (s *Site) NoShadow() {
	s.T.Helper()
	Equal(s.T, "shadow tables", s.Number(`SELECT count(*) FROM pg_tables WHERE schemaname = $1 AND tablename ^@ 'hotelsync_new_'`, s.Config.Schema+"_sync"), 0)
}

// AwaitRow waits until the query, which may at first fail, gives a row.
func (s *Site) AwaitRow(sql string, args ...any) {
	s.T.Helper()
	s.Await(sql, func() bool {
		tag, err := s.DB.Exec(s.T.Context(), sql, args...)
		return err == nil && tag.RowsAffected() > 0
	})
}

// AwaitBusyWorkers waits until so many workers have work in hand.
func (s *Site) AwaitBusyWorkers(n int) {
	s.T.Helper()
	s.AwaitRow(`SELECT FROM `+s.Config.Schema+`_sync.workers WHERE busy HAVING count(*) >= $1`, n)
}

// AwaitBlockedWrite waits until a transaction that has changed rows waits for a table's lock.
func (s *Site) AwaitBlockedWrite() {
	s.T.Helper()
	s.AwaitRow(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation' AND backend_xid IS NOT NULL`)
}
