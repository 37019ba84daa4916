package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/due"
	"hotelsync/internal/guard"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// Doubt is set on a source whose lack of a hotel does not prove that the hotel is gone.
type Doubt struct {
	// Reason is a clause, such as "the pages state no total". It is empty if there is no doubt.
	Reason string
	// FileVersion is set for a local file. A second reading of the same version confirms nothing.
	FileVersion string
}

// NoteDoubt records the doubt on the source that a task has read, for CutPlan.
func NoteDoubt(ctx context.Context, tx pg.Tx, t Task, doubt Doubt) error {
	return tx.Exec(ctx, `UPDATE {sync}.tasks SET doubt = $4, file_version = $5 WHERE `+isJobsTask,
		t.RunID, t.Number, t.JobID, doubt.Reason, doubt.FileVersion)
}

// DoubtListing is NoteDoubt for a listing whose absent hotels no call can check. One that is not whole counts for nothing.
func DoubtListing(ctx context.Context, tx pg.Tx, runID int64, whole bool) error {
	return tx.Exec(ctx, `UPDATE {sync}.tasks SET doubt = $3, incomplete = NOT $4 WHERE run_id = $1 AND number = $2`,
		runID, PlanTask, "a listing may leave a hotel out by mistake", whole)
}

// plannedAbsent selects the planned hotels that the source lacks. On the bulk route no others are planned.
func plannedAbsent(r Run) string {
	if r.Route == policy.Bulk {
		return `SELECT id FROM pg_temp.planned`
	}
	return `SELECT id FROM pg_temp.planned WHERE NOT listed`
}

// keepUnproved takes the stored hotels whose absence is not proved out of the plan, and warns of them on the task.
// The run's source must have been read to its end.
func keepUnproved(ctx context.Context, tx pg.Tx, r Run, task int, m *model.Model) error {
	if !r.Writes {
		return nil
	}
	if r.IsNight {
		if err := due.KeepOnlyAbsences(ctx, tx, plannedAbsent(r)); err != nil {
			return err
		}
	}
	var doubt Doubt
	err := tx.QueryRow(ctx, `
		SELECT coalesce(max(doubt), ''), coalesce(max(file_version), '') FROM {sync}.tasks JOIN {sync}.runs ON id = run_id
		WHERE run_id = $1 AND stage = 0 AND NOT allow_removals`, r.ID).Scan(&doubt.Reason, &doubt.FileVersion)
	if err != nil || doubt.Reason == "" {
		return err
	}
	var tooMany bool
	kept := guard.Kept{Reason: doubt.Reason, ByFullSync: r.IsNight, FromLocalFile: doubt.FileVersion != ""}
	err = tx.QueryRow(ctx, `
		WITH unproved AS (
			(`+plannedAbsent(r)+` EXCEPT `+due.ConfirmedAbsent+` AND @is_night)
			INTERSECT SELECT hotel_id COLLATE "C" FROM (`+store.RemovableIDs(m)+`) AS stored),
		suspect AS (
			SELECT @is_catalogue AND count(*) > greatest(@free, (SELECT stored FROM {sync}.runs WHERE id = @run) * @max_percent::float8 / 100) AS too_many FROM unproved),
		unplanned AS (DELETE FROM pg_temp.planned WHERE id IN (TABLE unproved) AND NOT (TABLE suspect)),
		noted AS (`+due.NoteAbsent(`SELECT id FROM unproved WHERE @is_night`)+`)
		SELECT count(*), coalesce(min(id), ''), (TABLE suspect) FROM unproved`, pgx.NamedArgs{
		"run": r.ID, "is_night": r.IsNight, "file_version": doubt.FileVersion,
		"is_catalogue": r.Hotels == policy.Catalogue, "free": guard.FreeHotels, "max_percent": r.Limits.MaxRemovePercent,
	}).Scan(&kept.Hotels, &kept.Example, &tooMany)
	if err != nil || kept.Hotels == 0 {
		return err
	}
	if tooMany { // they stay in the plan, for the verdict to hold
		return tx.Exec(ctx, `UPDATE {sync}.tasks SET kept = $3 WHERE run_id = $1 AND number = $2`, r.ID, task, kept.Hotels)
	}
	return tx.Exec(ctx, `UPDATE {sync}.tasks SET notices = notices || $3::jsonb WHERE run_id = $1 AND number = $2`, r.ID, task, kept.Warning())
}
