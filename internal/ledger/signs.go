package ledger

import (
	"context"

	"hotelsync/internal/due"
	"hotelsync/internal/guard"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
)

// GuardTerms returns what the run's signs are judged by.
func (r Run) GuardTerms() guard.Terms {
	terms := guard.Terms{
		Mode: r.Limits.ChangeGuard, Permits: r.Permits, Writes: r.Writes,
		MaxChangePercent: r.Limits.MaxChangePercent, MaxRemovePercent: r.Limits.MaxRemovePercent,
	}
	if !r.Guarded {
		terms.Permits = guard.Permits{AllowRemovals: true, AllowChanges: true}
	}
	return terms
}

// passOf says under which number a partition's counts are kept. Only a pass can start again, and needs its own.
func passOf(r Run, partition int) int {
	if r.Route == policy.Bulk {
		return partition
	}
	return 0
}

// tallySigns counts hotels that are being settled. Reasons has the letters of each chunk's hotels, if the run has those.
func tallySigns(ctx context.Context, tx pg.Tx, r Run, partition int, verdicts []Verdict, reasons map[int]string) error {
	var seen []guard.Seen
	for _, v := range verdicts {
		if v.Sighting == nil {
			continue
		}
		letters := reasons[v.Chunk]
		reported := v.Index < len(letters) && due.Reason(letters[v.Index]).MeansChanged()
		seen = append(seen, guard.Seen{Sighting: *v.Sighting, Changed: reported || r.Hotels == policy.Changed})
	}
	if len(seen) == 0 {
		return nil
	}
	pass := passOf(r, partition)
	var tally guard.Tally
	var done []int
	err := tx.QueryRow(ctx, `
		INSERT INTO {sync}.tallies AS old VALUES ($1, $2, '{}') ON CONFLICT (run_id, pass) DO UPDATE SET pass = old.pass
		RETURNING tally, ARRAY(
			SELECT number FROM json_object_keys(tally->'streaks') AS key JOIN {sync}.tasks ON (run_id, number) = ($1, key::integer)
			WHERE number > 0 AND state = 'done')`, r.ID, pass).Scan(&tally, &done)
	if err != nil {
		return err
	}
	for _, number := range done {
		tally.EndPartition(number)
	}
	tally.Add(partition, seen)
	return tx.Exec(ctx, `UPDATE {sync}.tallies SET tally = $3 WHERE run_id = $1 AND pass = $2`, r.ID, pass, tally)
}

// judgeOf takes the run's terms as they are now, since a command that joined it may have changed them.
func judgeOf(ctx context.Context, conn pg.Conn, runID int64) (guard.Judge, error) {
	r, err := RunByID(ctx, conn, runID)
	if err != nil {
		return guard.Judge{}, err
	}
	judge := guard.Judge{Terms: r.GuardTerms(), Tally: guard.NewTally(), IsNight: r.IsNight}
	tallies, err := pg.Values[guard.Tally](conn.Query(ctx, `SELECT tally FROM {sync}.tallies WHERE run_id = $1`, runID))
	for _, tally := range tallies {
		judge.Tally.Merge(tally)
	}
	return judge, err
}
