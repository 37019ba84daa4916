package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/compensation"
	"hotelsync/internal/cause"
	"hotelsync/internal/held"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// LockRuns makes the transaction the only one that changes which run is running or who works on it.
func LockRuns(ctx context.Context, tx pg.Tx) error { return tx.Lock(ctx, "steering") }

// HoldRunning reports whether the run is running, and keeps its status so until the transaction ends.
func HoldRunning(ctx context.Context, tx pg.Tx, runID int64) (bool, error) {
	return tx.Found(ctx, `SELECT FROM {sync}.runs WHERE id = $1 AND `+isRunning+` FOR NO KEY UPDATE`, runID)
}

// CreateRun stores a running run and its plan's task, and returns its id.
func CreateRun(ctx context.Context, tx pg.Tx, r Run) (id int64, err error) {
	if err := store.ForgetAudit(ctx, tx); err != nil {
		return 0, err
	}
	if err := forgetArrivals(ctx, tx); err != nil {
		return 0, err
	}
	err = tx.QueryRow(ctx, `
		WITH run AS (
			INSERT INTO {sync}.runs (kind, scope, since, sample, repair, from_listing, route, file, undo_from, refresh_nights,
				profile, host, write_mode, limits, rate, allow_removals, allow_changes, first_load)
			VALUES (@kind, @scope, @since, @sample, @repair, @from_listing, @route, @file, @undo_from, @refresh_nights,
				@profile, @host, @write_mode, @limits, @rate, @allow_removals, @allow_changes, @first_load) RETURNING id)
		INSERT INTO {sync}.tasks (run_id, number) SELECT id, @plan FROM run RETURNING run_id`, pgx.StrictNamedArgs{
		"kind": r.Kind, "scope": r.Scope, "since": r.Since, "sample": r.Sample, "repair": r.Repair, "from_listing": r.FromListing,
		"route": r.Route, "file": r.File, "undo_from": r.UndoFrom, "refresh_nights": max(1, r.RefreshNights), "profile": r.Profile, "host": r.Host,
		"write_mode": r.WriteMode, "limits": r.Limits, "rate": r.Rate, "allow_removals": r.AllowRemovals, "allow_changes": r.AllowChanges,
		"first_load": r.FirstLoad, "plan": PlanTask,
	}).Scan(&id)
	return id, err
}

// SetTerms gives a run the terms of the command that takes it up. A permit, once given, stays.
func SetTerms(ctx context.Context, tx pg.Tx, runID int64, terms Terms) error {
	if err := store.ForgetAudit(ctx, tx); err != nil { // anything may have been written while it stood still
		return err
	}
	return tx.Exec(ctx, `
		UPDATE {sync}.runs SET rate = $2, limits = $3, allow_removals = allow_removals OR $4, allow_changes = allow_changes OR $5, attended_at = now()
		WHERE id = $1`,
		runID, terms.Rate, terms.Limits, terms.AllowRemovals, terms.AllowChanges)
}

// PauseRun reports whether the run was still running.
func PauseRun(ctx context.Context, tx pg.Tx, runID int64, why cause.Notice) (bool, error) {
	return tx.Found(ctx, `UPDATE {sync}.runs SET status = 'paused', message = $2, cause = $3, stopped_at = now() WHERE id = $1 AND `+isRunning, runID, why.Text, why.Cause)
}

// ResumeRun sets a paused run running, with a fresh failure budget and dictionaries, either of which may be what paused it.
// Its open tasks need new jobs.
func ResumeRun(ctx context.Context, tx pg.Tx, runID int64) error {
	if err := forgetArrivals(ctx, tx); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		WITH dictionaries AS (DELETE FROM {sync}.dictionaries WHERE run_id = $1),
		resumed AS (
			UPDATE {sync}.runs SET status = 'running', message = '', cause = '', stopped_at = NULL,
				failures_forgiven = (SELECT sum(unreachable + rejected) FROM {sync}.tasks WHERE run_id = $1)
			WHERE id = $1 AND status = 'paused' RETURNING id)
		UPDATE {sync}.tasks SET job_id = NULL WHERE run_id IN (TABLE resumed) AND `+isOpen, runID)
}

// TableTotals is the expression for what the run r has written so far.
const TableTotals = `(
	SELECT coalesce(jsonb_object_agg(table_name, totals), '{}') FROM (
		SELECT table_name, jsonb_build_object('deleted', sum(rows_deleted), 'written', sum(rows_written)) AS totals
		FROM {sync}.change_log WHERE run_id = r.id GROUP BY table_name) AS tables)`

// CloseRun ends an unfinished run for good, after SettleWaiting, and reports whether it was this call that did.
func CloseRun(ctx context.Context, tx pg.Tx, r Run, status Status, why cause.Notice) (bool, error) {
	closed, err := tx.Found(ctx, `
		WITH spent AS (DELETE FROM {sync}.listing WHERE run_id = $1), judged AS (DELETE FROM {sync}.tallies WHERE run_id = $1)
		UPDATE {sync}.runs r SET status = $2, message = $3, cause = $4, stopped_at = clock_timestamp(), table_totals = `+TableTotals+`
		WHERE id = $1 AND `+IsUnfinished, r.ID, status, why.Text, why.Cause)
	if err != nil || !closed {
		return false, err
	}
	if err := held.Close(ctx, tx, r.ID); err != nil {
		return true, err
	}
	switch err := noteClosing(ctx, tx, r, status); {
	case err != nil:
		return true, err
	case r.WriteMode == store.PerTable && (status == Failed || status == Cancelled):
		return true, compensateHalfWritten(ctx, tx, r.ID)
	case !r.Swaps():
		return true, nil
	}
	return true, store.DropShadow(ctx, tx.Conn)
}

// compensateHalfWritten notes the hotels that have some of their tables written and were never settled.
func compensateHalfWritten(ctx context.Context, tx pg.Tx, runID int64) error {
	ids, err := pg.Values[string](tx.Query(ctx, `
		SELECT hotel_id FROM {sync}.outcomes WHERE run_id = $1 AND outcome = '.'
		INTERSECT SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = $1`, runID))
	if err != nil {
		return err
	}
	const cause = "its run ended while it was being written"
	return compensateAll(ctx, tx, runID, ids, compensation.Failure{Cause: cause, Error: cause, Attempts: 1})
}

// compensateAll records the same failure of their partition for each of the hotels.
func compensateAll(ctx context.Context, tx pg.Tx, runID int64, ids []string, failure compensation.Failure) error {
	failures := make([]compensation.Failure, len(ids))
	for i, id := range ids {
		failure.HotelID, failure.Stage = id, compensation.Partition
		failures[i] = failure
	}
	return Failures(tx.Conn).Record(ctx, runID, failures)
}

// Failures returns the compensation table of the connection's schema.
func Failures(conn pg.Conn) compensation.Table { return compensation.In(conn.Querier, conn.Schema) }

// HasSwitched reports whether a swap run has already made its tables live.
func HasSwitched(ctx context.Context, tx pg.Tx, r Run) (bool, error) {
	if !r.Swaps() {
		return false, nil
	}
	if finishing, err := tx.Found(ctx, `SELECT FROM {sync}.tasks WHERE run_id = $1 AND number = $2`, r.ID, FinishTask); err != nil || !finishing {
		return false, err
	}
	loading, err := store.IsLoading(ctx, tx.Conn)
	return err == nil && !loading, err
}
