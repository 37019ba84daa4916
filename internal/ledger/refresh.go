package ledger

import (
	"context"
	"fmt"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// ChangesSince returns from when the supplier must be asked for changes. It is nil
// if a full sync must take all hotels: there has been none, or none with this profile.
func ChangesSince(ctx context.Context, conn pg.Conn, profile string) (since *time.Time, err error) {
	err = conn.QueryRow(ctx, `SELECT CASE WHEN refreshed_profile = $1 THEN changes_since END FROM {sync}.state`, profile).Scan(&since)
	return since, err
}

// NoteListing keeps a listing's warnings. After a list of changes that fell short, the next run asks from the same time.
func NoteListing(ctx context.Context, tx pg.Tx, runID int64, warnings []string, changesShort bool) error {
	if err := tx.Exec(ctx, `UPDATE {sync}.runs SET changes_short = $2 WHERE id = $1`, runID, changesShort); err != nil {
		return err
	}
	return SetWarnings(ctx, tx, runID, PlanTask, warnings)
}

// AnyOwed reports whether earlier runs have left hotels that must go first.
func AnyOwed(ctx context.Context, conn pg.Conn) (bool, error) {
	return conn.Found(ctx, `SELECT FROM {sync}.checks WHERE `+hasOwed+` LIMIT 1`)
}

// owedTurns is less than the turn of any hotel that is not owed.
const owedTurns = 1 << 60

// turnsOf gives each planned hotel that the run is to take a turn and a reason. Those that earlier runs
// left go first, the longest owed before the others, so that no hotel starves however short the nights are.
func turnsOf(r Run, m *model.Model) string {
	if r.Kind != Full || r.Route != ByID {
		return `SELECT *, 0 AS turn, NULL::text AS reason FROM pg_temp.planned`
	}
	const withChecks = `pg_temp.planned LEFT JOIN {sync}.hotel_checks ON hotel_id = id`
	turn := fmt.Sprintf(`coalesce((extract(epoch FROM due_at) * 1e6)::bigint * 128, %d)`, owedTurns)
	if r.RefreshNights <= 1 {
		return `SELECT id, listed, ` + turn + ` + coalesce(ascii(due_reason), 0) AS turn, NULL::text AS reason FROM ` + withChecks
	}
	// Those owed only for their age count toward tonight's share, so that they cannot pile up before reported changes.
	// So do those that went ahead of the plan.
	return fmt.Sprintf(`
		WITH judged AS MATERIALIZED (
			SELECT id, listed, checked_at, due_at, least(due_reason, CASE
				WHEN stored.hotel_id IS NULL AND failed.hotel_id IS NULL THEN '%[2]c'
				WHEN reported.hotel_id IS NOT NULL THEN '%[1]c'
				WHEN failed.hotel_id IS NOT NULL THEN '%[4]c'
				WHEN NOT listed THEN '%[3]c' END) AS reason
			FROM (SELECT id, listed, checked_at, due_at, due_reason FROM `+withChecks+`) AS known
			LEFT JOIN (SELECT DISTINCT hotel_id FROM (%[9]s) AS shown) AS stored ON stored.hotel_id = id
			LEFT JOIN (SELECT DISTINCT unnest(ids) FROM {sync}.listing WHERE run_id = $1 AND reported) AS reported (hotel_id) ON reported.hotel_id = id
			LEFT JOIN (SELECT DISTINCT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL) AS failed ON failed.hotel_id = id),
		ahead AS (
			SELECT coalesce(sum(length(outcomes)), 0) AS hotels, coalesce(sum(length(reasons) - length(replace(reasons, '%[6]c', ''))), 0) AS rotated
			FROM {sync}.chunks WHERE run_id = $1),
		due AS (
			SELECT id, listed, due_at, reason FROM judged WHERE reason IS NOT NULL
			UNION ALL (
				SELECT id, listed, due_at, '%[6]c' FROM judged WHERE reason IS NULL ORDER BY checked_at NULLS FIRST, id
				LIMIT (SELECT greatest(0, ceil((count(*) + (SELECT hotels FROM ahead)) / %[7]d.0)
					- count(*) FILTER (WHERE reason IN ('%[5]c', '%[6]c')) - (SELECT rotated FROM ahead)) FROM judged)))
		SELECT id, listed, %[8]s + ascii(reason) AS turn, reason FROM due`,
		reported, newHotel, unlisted, failing, whole, rotated, r.RefreshNights, turn, store.StoredIDs(m))
}

// Due has the reason for which a run takes each of some hotels.
type Due map[string]string

// DueAmongStored returns the most urgent of the hotels that the plan would take if the listing had just the stored ones.
func DueAmongStored(ctx context.Context, tx pg.Tx, r Run, m *model.Model, limit int) (Due, error) {
	if err := beginPlanning(ctx, tx); err != nil {
		return nil, err
	}
	err := tx.Exec(ctx, `INSERT INTO pg_temp.planned SELECT *, true FROM ((`+store.StoredIDs(m)+`) EXCEPT `+partitionedIDs+`) AS stored`, r.ID)
	if err != nil {
		return nil, err
	}
	due := Due{}
	return due, pg.Each(tx.Query(ctx, `SELECT id, reason FROM (`+turnsOf(r, m)+`) AS turns ORDER BY turn LIMIT $2`, r.ID, limit),
		func(h struct{ ID, Reason string }) error {
			due[h.ID] = h.Reason
			return nil
		})
}

// Reasons counts the hotels that a sync of only the due ones fetched, by why. Its JSON is public.
type Reasons struct {
	Reported int `json:"reported"`
	New      int `json:"new"`
	Unlisted int `json:"unlisted"`
	Failed   int `json:"failed"`
	// LeftOver are what an earlier night that took all hotels did not reach, or a local file overwrote.
	LeftOver int `json:"left_over"`
	Rotated  int `json:"rotated"`
	// Unreported counts the rotated hotels that had changed, though the supplier did not say so.
	Unreported int `json:"unreported"`
}

// noteRefresh follows noteChecks. Once a run's plan is cut, each hotel that it took is in step or owed, however the run ends.
func noteRefresh(ctx context.Context, tx pg.Tx, r Run, status Status) error {
	if r.Kind != Full || r.File != "" || (r.Route == Bulk && status != Succeeded && status != Partial) {
		return nil
	}
	err := tx.Exec(ctx, `
		UPDATE {sync}.state SET changes_since = started_at, refreshed_profile = profile FROM {sync}.runs
		WHERE id = $1 AND started_at > coalesce(changes_since, '-infinity') AND listed > 0 AND NOT changes_short
			AND (SELECT bool_or(number = 0 AND state = 'done') AND NOT bool_or(incomplete) FROM {sync}.tasks WHERE run_id = $1)`, r.ID)
	if err != nil || r.RefreshNights <= 1 {
		return err
	}
	return tx.Exec(ctx, `
		UPDATE {sync}.runs SET reasons = (
			SELECT jsonb_build_object('reported', count(*) FILTER (WHERE reason = $2), 'new', count(*) FILTER (WHERE reason = $3),
				'unlisted', count(*) FILTER (WHERE reason = $4), 'failed', count(*) FILTER (WHERE reason = $5),
				'left_over', count(*) FILTER (WHERE reason = $6), 'rotated', count(*) FILTER (WHERE reason = $7),
				'unreported', count(*) FILTER (WHERE reason = $7 AND id IN (SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = $1)))
			FROM {sync}.chunks c, unnest(ids, string_to_array(outcomes, NULL), string_to_array(c.reasons, NULL)) AS one (id, outcome, reason)
			WHERE run_id = $1 AND outcome <> '.')
		WHERE id = $1`, r.ID, string(reported), string(newHotel), string(unlisted), string(failing), string(whole), string(rotated))
}
