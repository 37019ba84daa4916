package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Status is the state of a run.
type Status string

// A run is unfinished while it is Running or Paused. Only one can be Running.
const (
	Running   Status = "running"
	Paused    Status = "paused"
	Succeeded Status = "succeeded"
	Partial   Status = "partial" // it ended, with hotels failed or found out of step
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// ErrNoRun means that there is no such run, or none that is unfinished.
var ErrNoRun = errors.New("no such run")

// runRow is what the engine needs to know of a run to steer or work on it.
type runRow struct {
	ID          int64
	Kind        Kind
	Scope       string
	Status      Status
	Since       *time.Time
	Sample      int
	Repair      bool
	FromListing bool
	Profile     string
	WriteMode   store.Mode
	Rate        float64
	AgeSeconds  float64
	// Pulse is the latest sign of life from any process, or nil. Alive says that it is recent.
	Pulse *time.Time
	Alive bool
}

func loadRuns(ctx context.Context, conn pg.Conn, condition string, args ...any) ([]runRow, error) {
	return pg.Structs[runRow](conn.Query(ctx, `
		SELECT id, kind, scope, status, since, sample, repair, from_listing, profile, write_mode, rate,
			extract(epoch FROM now() - started_at)::float8 AS age_seconds, pulse, coalesce(pulse > now() - `+leaseSQL+`, false) AS alive
		FROM {sync}.runs r, greatest(attended_at, (SELECT max(seen_at) FROM {sync}.workers WHERE run_id = r.id)) AS pulse
		WHERE `+condition+` ORDER BY status = 'running' DESC, id DESC`, args...))
}

func loadRun(ctx context.Context, conn pg.Conn, condition string, args ...any) (runRow, error) {
	runs, err := loadRuns(ctx, conn, condition, args...)
	if err != nil {
		return runRow{}, err
	}
	if len(runs) == 0 {
		return runRow{}, ErrNoRun
	}
	return runs[0], nil
}

const (
	isRunning    = `status = 'running'`
	isUnfinished = `status IN ('running', 'paused')`
)

func (r runRow) writes() bool { return r.Kind != Verify || r.Repair }

// swaps reports whether the run loads shadow tables. Only a full run does.
func (r runRow) swaps() bool { return r.Kind == Full && r.WriteMode == store.Swap }

func (e *Engine) expired(r runRow) bool { return r.AgeSeconds > e.config.MaxRunAge.Seconds() }

func (e *Engine) fingerprint() string {
	if e.config.Profile == nil {
		return ""
	}
	return e.config.Profile.Name() + "@" + e.config.Profile.Fingerprint()
}

// MismatchError means that a process's settings differ from those of the run it would join.
type MismatchError struct{ message string }

func (e *MismatchError) Error() string { return e.message }

func (e *Engine) mismatch(r runRow) error {
	switch {
	case r.WriteMode != e.config.Mode:
		return &MismatchError{fmt.Sprintf("cannot join run %d: its write mode is %s and this process's is %s; set the same HOTELSYNC_WRITE_MODE everywhere",
			r.ID, r.WriteMode, e.config.Mode)}
	case r.Kind != Remove && r.Profile != e.fingerprint():
		return &MismatchError{fmt.Sprintf("cannot join run %d: its supplier profile is %s and this process's is %s; give every process the same HOTELSYNC_SUPPLIER",
			r.ID, r.Profile, e.fingerprint())}
	}
	return nil
}

// pauseRun reports whether the run was still running.
func pauseRun(ctx context.Context, tx pg.Tx, id int64, message string) (bool, error) {
	n, err := tx.Count(ctx, `
		UPDATE {sync}.runs SET status = 'paused', message = $2, stopped_at = now() WHERE id = $1 AND `+isRunning, id, message)
	return n > 0, err
}

const tableTotalsSQL = `(
	SELECT coalesce(jsonb_object_agg(table_name, totals), '{}') FROM (
		SELECT table_name, jsonb_build_object('deleted', sum(rows_deleted), 'written', sum(rows_written)) AS totals
		FROM {sync}.change_log WHERE run_id = r.id GROUP BY table_name) AS tables)`

// closeRun ends an unfinished run for good, and reports whether it was this call that did.
func closeRun(ctx context.Context, tx pg.Tx, r runRow, status Status, message string) (bool, error) {
	n, err := tx.Count(ctx, `
		UPDATE {sync}.runs r SET status = $2, message = $3, stopped_at = clock_timestamp(), table_totals = `+tableTotalsSQL+`
		WHERE id = $1 AND `+isUnfinished, r.ID, status, message)
	if err != nil || n == 0 {
		return false, err
	}
	if err := tx.Exec(ctx, `DELETE FROM {sync}.listing WHERE run_id = $1`, r.ID); err != nil || !r.swaps() {
		return true, err
	}
	// A shadow that has been switched in stays: the next full run writes its aggregates.
	state, err := store.Shadow(ctx, tx.Raw, tx.Schema)
	if err != nil || state != store.Loading {
		return true, err
	}
	return true, store.DropShadow(ctx, tx.Raw, tx.Schema)
}
