package ledger

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/compensation"
	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// GiveVerdict judges the signs of a run that has seen all its hotels. Without departures, no hotel is taken for gone.
func GiveVerdict(ctx context.Context, tx pg.Tx, r Run, m *model.Model, departures *guard.Departures) ([]held.Verdict, error) {
	if departures != nil && departures.Gone > 0 {
		const gone = `SELECT hotel_id COLLATE "C" FROM {sync}.outcomes WHERE run_id = @run AND ` + isGone
		if err := held.NoteGone(ctx, tx, r.ID, m, gone, store.RemovableIDs(m)); err != nil {
			return nil, err
		}
	}
	if r.IsNight {
		if err := forgetUnlisted(ctx, tx, r.ID); err != nil {
			return nil, err
		}
	}
	if err := tx.Exec(ctx, `UPDATE {sync}.runs SET judged = true WHERE id = $1`, r.ID); err != nil {
		return nil, err
	}
	return judgeSigns(ctx, tx, r.ID, departures)
}

// forgetUnlisted ends the hold on new hotels that the supplier no longer has. No run would ask for them again.
func forgetUnlisted(ctx context.Context, tx pg.Tx, runID int64) error {
	whole, err := tx.Found(ctx, `
		SELECT FROM {sync}.runs WHERE id = $1 AND listed > 0 AND NOT EXISTS (SELECT FROM {sync}.tasks WHERE run_id = $1 AND incomplete)`, runID)
	if err != nil || !whole {
		return err
	}
	return held.ForgetUnknown(ctx, tx, runID, `SELECT unnest(ids) FROM {sync}.chunks WHERE run_id = @run`)
}

func judgeSigns(ctx context.Context, tx pg.Tx, runID int64, departures *guard.Departures) ([]held.Verdict, error) {
	judge, err := judgeOf(ctx, tx.Conn, runID)
	if err != nil {
		return nil, err
	}
	judge.Departures = departures
	verdicts, err := held.Judge(ctx, tx, runID, judge)
	if err != nil {
		return nil, err
	}
	warnings := []string{}
	for _, v := range verdicts {
		if !v.Holds {
			warnings = append(warnings, v.Text)
		}
	}
	return verdicts, tx.Exec(ctx, `
		UPDATE {sync}.runs SET findings = @warnings, held = (SELECT count(DISTINCT hotel_id) FROM (`+held.HeldByRun+`) AS held) WHERE id = @run`,
		pgx.NamedArgs{"run": runID, "warnings": warnings})
}

// GiveEarlyVerdict returns the findings that are certain already, and that the latest hotels have added to.
func GiveEarlyVerdict(ctx context.Context, tx pg.Tx, r Run) ([]held.Verdict, error) {
	if err := tx.Lock(ctx, "verdict"); err != nil {
		return nil, err
	}
	judge, err := judgeOf(ctx, tx.Conn, r.ID)
	if err != nil {
		return nil, err
	}
	_, hotels, err := CountFailures(ctx, tx.Conn, r.ID)
	size := guard.Could{Hotels: hotels}
	if r.Hotels == policy.Changed || r.RefreshNights > 1 {
		size.Changed = hotels
	}
	certain := judge.Certain(size)
	if err != nil || len(certain) == 0 {
		return nil, err
	}
	if err := tx.Exec(ctx, `UPDATE {sync}.tallies SET tally = (tally::jsonb - 'recent')::json WHERE run_id = $1`, r.ID); err != nil {
		return nil, err
	}
	verdicts, err := judgeSigns(ctx, tx, r.ID, nil)
	return slices.DeleteFunc(verdicts, func(v held.Verdict) bool { return !v.Holds || !slices.Contains(certain, v.Sign) }), err
}

// NoteFreed records what came of writing hotels that the verdict has left free.
func NoteFreed(ctx context.Context, tx pg.Tx, r Run, verdicts []Verdict) error {
	var ids []string
	partlyWritten := 0
	for _, v := range verdicts {
		ids = append(ids, v.ID)
		if v.PartlyWritten {
			partlyWritten++
		}
	}
	if err := CompensateLate(ctx, tx, r, verdicts); err != nil {
		return err
	}
	if err := held.Forget(ctx, tx, ids); err != nil {
		return err
	}
	if !r.Reports { // a repair has counted what it found
		if err := countColumns(ctx, tx, r, 0, verdicts); err != nil {
			return err
		}
	}
	// What an earlier night left is written first, and then found unchanged.
	if err := tx.Exec(ctx, `UPDATE {sync}.runs SET repeated = true WHERE id = $1 AND NOT judged`, r.ID); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE {sync}.tasks SET partly_written = partly_written + $3 WHERE run_id = $1 AND number = $2`, r.ID, FinishTask, partlyWritten)
}

// SettleWaiting gives its last outcome to each hotel that has waited for the verdict of a run that is about to close.
// A run that is cut short is judged by what it has seen. It writes no more, so its hotels that are not held count as unreached.
func SettleWaiting(ctx context.Context, tx pg.Tx, r Run, finished bool) error {
	if !r.Guarded {
		return nil
	}
	if !finished {
		if err := judgeUnfinished(ctx, tx, r.ID); err != nil {
			return err
		}
	}
	some, err := tx.Found(ctx, `SELECT FROM {sync}.tasks WHERE run_id = $1 AND waiting > 0 UNION ALL SELECT FROM {sync}.held WHERE run_id = $1 LIMIT 1`, r.ID)
	if err != nil || !some {
		return err
	}
	// Another run may have taken a waiting hotel over while this one was paused. It is then that run's to settle.
	_, err = resettle(ctx, tx, r.ID, pgx.NamedArgs{"finished": finished, "write": compensation.Write}, `
		outcome = 'h' OR EXISTS (SELECT FROM {sync}.held WHERE run_id = @run)`, `
		SELECT hotel_id, min(fate COLLATE "C") FROM (
			SELECT hotel_id, '.' FROM (`+held.FreeOfRun+` AND record IS NOT NULL) AS free
			UNION ALL SELECT hotel_id, 'h' FROM (`+held.HeldByRun+`) AS held
			UNION ALL SELECT hotel_id, 'r' FROM (`+refusedByRun+`) AS refused
			UNION ALL SELECT unnest(hotel_ids), 'w' FROM {sync}.change_log WHERE run_id = @run
		) AS fates (hotel_id, fate) GROUP BY hotel_id`, `
		CASE WHEN outcome IN ('x', 'r', '.') THEN outcome
			WHEN fate IN ('.', 'h') THEN fate
			WHEN outcome = 'h' THEN coalesce(fate, CASE WHEN @finished THEN 's' ELSE '.' END)
			ELSE outcome END`)
	if err != nil {
		return err
	}
	return resolveHeld(ctx, tx, r.ID)
}

// resolveHeld ends the earlier failures to fetch hotels that are now held. A replay would only spend calls on them.
func resolveHeld(ctx context.Context, tx pg.Tx, runID int64) error {
	ids, err := pg.Values[string](tx.Query(ctx, `
		SELECT hotel_id FROM {sync}.compensation c JOIN {sync}.held h USING (hotel_id)
		WHERE resolved_at IS NULL AND c.run_id <> @run AND record IS NOT NULL AND hotel_id IN (`+held.HeldByRun+`)`, pgx.NamedArgs{"run": runID}))
	if err != nil {
		return err
	}
	return Failures(tx.Conn).Resolve(ctx, ids, compensation.Fetch, compensation.Partition)
}

// judgeUnfinished leaves the verdict of a run that was cut short in its finish as it is.
func judgeUnfinished(ctx context.Context, tx pg.Tx, runID int64) error {
	judged, err := tx.Found(ctx, `SELECT FROM {sync}.runs WHERE id = $1 AND judged`, runID)
	if err == nil && !judged {
		_, err = judgeSigns(ctx, tx, runID, nil)
	}
	return err
}
