package ledger

import (
	"context"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// BindSupplier ties the schema to a supplier, which keeps two suppliers' ids apart.
func BindSupplier(ctx context.Context, tx pg.Tx, name string) error {
	return tx.Exec(ctx, `UPDATE {sync}.state SET supplier = $1 WHERE supplier IS DISTINCT FROM $1`, name)
}

// BoundSupplier returns the name that BindSupplier was given, or "".
func BoundSupplier(ctx context.Context, conn pg.Conn) (name string, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce(supplier, '') FROM {sync}.state`).Scan(&name)
	return name, err
}

// InUse reports whether the model's tables hold hotels, or a worker is alive.
func InUse(ctx context.Context, conn pg.Conn, m *model.Model, lease time.Duration) (bool, error) {
	return conn.Found(ctx, `SELECT WHERE EXISTS (`+store.AnyRows(m)+`)
		OR EXISTS (SELECT FROM {sync}.workers WHERE seen_at > now() - $1::interval)`, lease)
}

// ScheduleFollowed returns up to when the schedule has been followed, and the
// database's time. The very first call notes the present.
func ScheduleFollowed(ctx context.Context, conn pg.Conn) (until, now time.Time, err error) {
	err = conn.QueryRow(ctx, `
		WITH first AS (UPDATE {sync}.state SET scheduled_until = now() WHERE scheduled_until IS NULL)
		SELECT coalesce(scheduled_until, now()), now() FROM {sync}.state`).Scan(&until, &now)
	return until, now, err
}

// FollowedUntil only reads that time. It is nil if no process has had a schedule.
func FollowedUntil(ctx context.Context, conn pg.Conn) (until *time.Time, err error) {
	err = conn.QueryRow(ctx, `SELECT scheduled_until FROM {sync}.state`).Scan(&until)
	return until, err
}

// AdvanceSchedule moves that time to the present, unless another process has moved it since.
func AdvanceSchedule(ctx context.Context, tx pg.Tx, from time.Time) (bool, error) {
	return tx.Found(ctx, `UPDATE {sync}.state SET scheduled_until = now() WHERE scheduled_until = $1`, from)
}

// LastModel returns the model that the schema last synced with, or else the default.
func LastModel(ctx context.Context, conn pg.Conn) (spec model.Spec, err error) {
	// Through the row's JSON, so that it also works before migrating.
	err = conn.QueryRow(ctx, `SELECT coalesce(to_jsonb(s)->'model', '{}') FROM {sync}.state s`).Scan(&spec)
	return spec, err
}

// SetModel notes the model that the schema syncs with.
func SetModel(ctx context.Context, tx pg.Tx, spec model.Spec) error {
	return tx.Exec(ctx, `UPDATE {sync}.state SET model = $1 WHERE model IS DISTINCT FROM $1`, spec)
}

// NoteSpared keeps, for the run's report, the columns that it leaves to their user.
func NoteSpared(ctx context.Context, tx pg.Tx, runID int64, columns []string) error {
	return tx.Exec(ctx, `UPDATE {sync}.runs SET spared = $2 WHERE id = $1`, runID, columns)
}

// SetFirstModel is SetModel for a schema that has never synced, so that a command without a profile does not take it for the default.
func SetFirstModel(ctx context.Context, conn pg.Conn, spec model.Spec) error {
	return conn.Exec(ctx, `UPDATE {sync}.state SET model = $1 WHERE supplier IS NULL AND model IS DISTINCT FROM $1`, spec)
}
