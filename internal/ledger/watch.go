package ledger

import (
	"context"

	"hotelsync/internal/guard"
	"hotelsync/internal/pg"
)

// GuardMode is what the change guard does about a finding.
type GuardMode string

// The modes.
const (
	GuardWarn  GuardMode = "warn"
	GuardPause GuardMode = "pause"
	GuardOff   GuardMode = "off"
)

// Guard names the guard that has stopped a run.
type Guard string

// The guards.
const (
	ChangeGuard   Guard = "change"
	EmptyingGuard Guard = "emptying"
	RemovalGuard  Guard = "removal"
)

// HeldWatch is the change guard's state, with the run's present terms for it.
type HeldWatch struct {
	Watch guard.Watch
	Mode  GuardMode
	// Stopped says that the guard has paused the run, and it has not been resumed since.
	Stopped bool
}

// HoldWatch returns the change guard's state, and keeps other batches from it until the transaction ends.
func HoldWatch(ctx context.Context, tx pg.Tx, runID int64) (held HeldWatch, err error) {
	err = tx.QueryRow(ctx, `
		SELECT change_watch, CASE WHEN allow_changes THEN 'off' ELSE coalesce(limits->>'change_guard', 'warn') END, stopped_by = $2
		FROM {sync}.runs WHERE id = $1 FOR NO KEY UPDATE`, runID, ChangeGuard).Scan(&held.Watch, &held.Mode, &held.Stopped)
	return held, err
}

// SaveWatch stores the state and its findings, and whether the guard is pausing the run.
func SaveWatch(ctx context.Context, tx pg.Tx, runID int64, watch guard.Watch, findings []string, stops bool) error {
	if stops {
		if err := NoteStop(ctx, tx, runID, ChangeGuard); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `UPDATE {sync}.runs SET change_watch = $2, findings = coalesce($3::text[], '{}') WHERE id = $1`, runID, watch, findings)
}

// NoteStop records that a guard is stopping the run.
func NoteStop(ctx context.Context, tx pg.Tx, runID int64, by Guard) error {
	return tx.Exec(ctx, `UPDATE {sync}.runs SET stopped_by = $2, emptying_stopped = emptying_stopped OR $2 = $3 WHERE id = $1`, runID, by, EmptyingGuard)
}
