// Package compensation keeps the table of hotels that could not be synced, so
// that none is forgotten. A hotel has at most one open entry for each stage or
// table.
package compensation

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/pg"
)

// Stage is the step at which a hotel failed.
type Stage string

// The stages.
const (
	Fetch      Stage = "fetch"       // a call to the supplier
	Write      Stage = "write"       // a table
	Partition  Stage = "partition"   // its whole partition kept failing
	AfterWrite Stage = "after_write" // that function of the model, for a hotel whose rows did not change
)

// Failure is what is recorded of one failed step.
type Failure struct {
	HotelID string `json:"hotel_id"`
	Stage   Stage  `json:"stage"`
	// Table is empty unless the stage is Write.
	Table string `json:"table"`
	// Cause is shared by all hotels that failed in the same way; Error has the details.
	Cause string `json:"cause"`
	Error string `json:"error"`
	// Attempts adds up over runs.
	Attempts int `json:"attempts"`
}

// Entry is an open failure.
type Entry struct {
	Failure
	// RunID is the run of the last failure.
	RunID         int64     `json:"run_id"`
	FirstFailedAt time.Time `json:"first_failed_at"`
	LastFailedAt  time.Time `json:"last_failed_at"`
	// Replays counts automatic replays. A parked entry gets no more of them.
	Replays int  `json:"replays"`
	Parked  bool `json:"parked"`
}

// DB is a pool or a transaction.
type DB interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Table is the compensation table of one schema.
type Table struct{ conn pg.Conn }

// In returns the table that belongs to the schema of the nine tables.
func In(db DB, schema string) Table { return Table{pg.Conn{Querier: db, Schema: schema}} }

const maxTextBytes = 1000

func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), maxTextBytes)], "\x00", ""), "\uFFFD")
}

// Record opens an entry for each failure, or adds to the one that is open. Of
// failures that share an entry, the last gives the cause.
func (t Table) Record(ctx context.Context, runID int64, failures []Failure) error {
	if len(failures) == 0 {
		return nil
	}
	var ids, stages, tables, causes, details []string
	var attempts []int
	for _, f := range failures {
		ids, stages, tables = append(ids, f.HotelID), append(stages, string(f.Stage)), append(tables, f.Table)
		causes, details, attempts = append(causes, storable(f.Cause)), append(details, storable(f.Error)), append(attempts, f.Attempts)
	}
	// Now relies on the time being taken after the table's lock, and not when the transaction began.
	return t.conn.Exec(ctx, `
		INSERT INTO {sync}.compensation AS old (hotel_id, stage, table_name, cause, error, attempts, run_id, first_failed_at, last_failed_at)
		SELECT DISTINCT ON (hotel_id, stage, table_name)
			hotel_id, stage, table_name, cause, error, sum(attempts) OVER (PARTITION BY hotel_id, stage, table_name), $7::bigint, failed_at, failed_at
		FROM clock_timestamp() AS failed_at, unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::integer[])
			WITH ORDINALITY AS failure (hotel_id, stage, table_name, cause, error, attempts, position)
		ORDER BY hotel_id, stage, table_name, position DESC
		ON CONFLICT (hotel_id, stage, table_name) WHERE resolved_at IS NULL DO UPDATE
		SET cause = excluded.cause, error = excluded.error, attempts = old.attempts + excluded.attempts,
			run_id = excluded.run_id, last_failed_at = excluded.last_failed_at`, ids, stages, tables, causes, details, attempts, runID)
}

// Resolve closes the open entries of hotels that have now been synced. Given
// stages, it closes only the entries of those.
func (t Table) Resolve(ctx context.Context, hotelIDs []string, stages ...Stage) error {
	if len(hotelIDs) == 0 {
		return nil
	}
	return t.conn.Exec(ctx, `
		UPDATE {sync}.compensation SET resolved_at = now()
		WHERE resolved_at IS NULL AND hotel_id = ANY($1) AND ($2::text[] IS NULL OR stage = ANY($2))`, hotelIDs, stages)
}

// OpenAmong returns those of the hotels that have an open entry at one of the stages.
func (t Table) OpenAmong(ctx context.Context, hotelIDs []string, stages ...Stage) ([]string, error) {
	return pg.Values[string](t.conn.Query(ctx, `
		SELECT DISTINCT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL AND hotel_id = ANY($1) AND stage = ANY($2::text[])`, hotelIDs, stages))
}

// Dismiss closes the matching entries by hand, and returns how many there were.
func (t Table) Dismiss(ctx context.Context, filter Filter) (int, error) {
	return t.conn.Count(ctx, `UPDATE {sync}.compensation SET resolved_at = now(), dismissed = true WHERE `+matches, filter.arguments()...)
}

// Prune deletes the entries that were closed longer ago than keep.
func (t Table) Prune(ctx context.Context, keep time.Duration) error {
	return t.conn.Exec(ctx, `DELETE FROM {sync}.compensation WHERE resolved_at < now() - $1::interval`, keep)
}
