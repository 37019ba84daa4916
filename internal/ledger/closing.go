package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/due"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
)

func letters(outcomes ...Outcome) (all []string) {
	for _, outcome := range outcomes {
		all = append(all, string(outcome))
	}
	return all
}

const settledHotels = `
	SELECT hotel_id, outcome, reason FROM {sync}.chunks,
		unnest(ids, string_to_array(outcomes, NULL), string_to_array(reasons, NULL)) AS one (hotel_id, outcome, reason)
	WHERE run_id = @run`

// closingOf says what a run's outcomes mean for the hotels that are owed. Finished says that its finish has been carried out.
func closingOf(r Run, finished bool) due.Closing {
	c := due.Closing{
		RunID: r.ID, Settled: settledHotels, AsOf: r.AsOf, Gone: letters(Gone, Extra), Failed: letters(Unreachable, Rejected), Held: letters(Waiting),
		ClearsDue: r.Proves == policy.InStep, UnreachedReason: due.Reported, OutdatedReason: due.LeftOver,
	}
	if r.Hotels == policy.Catalogue {
		c.UnreachedReason = due.LeftOver
	}
	written, unreached := []Outcome{Written, Missing, Different}, []Outcome{Unsettled}
	switch {
	case finished:
		written = append(written, Gone, Extra)
	case r.Swaps():
		written, unreached = nil, append(unreached, Gone, Written)
	default:
		unreached = append(unreached, Gone)
	}
	if r.MayDefer {
		c.Unreached = letters(unreached...)
	}
	switch {
	case r.Proves == policy.EqualRows:
		c.Checked = letters(Unchanged)
	case r.Proves == policy.InStep:
		c.Checked = letters(append(written, Unchanged)...)
		// Such a run takes every owed hotel that is still listed, stored or failed. The others have left.
		c.ClearsAbsent = finished && r.IsNight && r.Route == policy.ByID
	case r.Source == policy.History: // a crash can leave a hotel that it wrote with any of these
		c.Outdated, c.OutdatedReason = letters(Written, Unchanged, Gone, Unsettled), due.Undone
		c.Reverted = c.Outdated
	case r.Source == policy.HeldRows:
		c.Accepted = letters(append(written, Unchanged)...)
	case r.Proves == policy.Outdated:
		c.Outdated, c.Dated = letters(written...), letters(append(written, Unchanged)...)
	}
	return c
}

// noteClosing brings the list of owed hotels up to date.
func noteClosing(ctx context.Context, tx pg.Tx, r Run, status Status) error {
	r, err := RunByID(ctx, tx.Conn, r.ID) // its passes may have moved AsOf
	if err != nil {
		return err
	}
	finished := status == Succeeded || status == Partial
	before, err := due.ReadBaseline(ctx, tx.Conn)
	if err != nil {
		return err
	}
	isBaseline, err := setsBaseline(ctx, tx, r, finished)
	if err != nil {
		return err
	}
	c := closingOf(r, finished)
	c.ClearsAbsent = c.ClearsAbsent || isBaseline && finished
	if r.Proves == policy.InStep && before.Profile != "" && before.Profile != r.Profile {
		c.Outdated, c.OutdatedReason = letters(Written, Unchanged, Missing, Different), due.OtherProfile
		if isBaseline {
			c.Outdated = letters(Newer)
		}
	}
	if err := due.Note(ctx, tx, c); err != nil || r.RefreshNights <= 1 {
		return err
	}
	return countReasons(ctx, tx, r.ID)
}

// setsBaseline moves the baseline on if the run leaves each hotel in step or owed. By id, that is so once its plan is cut.
func setsBaseline(ctx context.Context, tx pg.Tx, r Run, finished bool) (bool, error) {
	if !r.IsNight || r.Proves != policy.InStep || (r.Route == policy.Bulk && !finished) {
		return false, nil
	}
	whole, err := tx.Found(ctx, `
		SELECT FROM {sync}.runs WHERE id = $1 AND listed > 0 AND NOT changes_short
			AND (SELECT bool_or(number = $2 AND state = 'done') AND NOT bool_or(incomplete) FROM {sync}.tasks WHERE run_id = $1)`, r.ID, PlanTask)
	if err != nil || !whole {
		return false, err
	}
	return true, due.SetBaseline(ctx, tx, r.AsOf, r.Profile)
}

func countReasons(ctx context.Context, tx pg.Tx, runID int64) error {
	type count struct {
		Reason          due.Reason
		Hotels, Changed int
	}
	var counts due.Counts
	err := pg.Each(tx.Query(ctx, `
		SELECT coalesce(reason, '') AS reason, count(*) AS hotels,
			count(*) FILTER (WHERE hotel_id IN (SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = @run)) AS changed
		FROM (`+settledHotels+`) AS settled WHERE outcome <> '.' GROUP BY reason`, pgx.NamedArgs{"run": runID}), func(c count) error {
		counts.Add(c.Reason, c.Hotels, c.Changed)
		return nil
	})
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE {sync}.runs SET reasons = $2 WHERE id = $1`, runID, counts)
}
