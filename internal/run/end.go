package run

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
)

// end closes the run. Succeeded becomes Partial if the run leaves hotels out of step.
func (s *shift) end(ctx context.Context, status Status, message string) error {
	if err := s.prune(ctx); err != nil && ctx.Err() == nil {
		s.log.WithError(err).Warn("could not prune old runs")
	}
	if err := s.saveUsage(ctx, s.db.Conn); err != nil {
		s.log.WithError(err).Debug("the count of calls waits for the next heartbeat")
	}
	var ended bool
	err := s.transact(ctx, func(tx pg.Tx) error {
		running, err := tx.Count(ctx, `SELECT FROM {sync}.runs WHERE id = $1 AND `+isRunning+` FOR NO KEY UPDATE`, s.run.ID)
		if err != nil || running == 0 {
			return err
		}
		// A listing can fail while its head start is being written.
		if status == Failed {
			if _, err := evict(ctx, tx, `run_id = $1`, s.run.ID); err != nil {
				return err
			}
		}
		outOfStep, err := s.addUp(ctx, tx)
		if err != nil {
			return err
		}
		final := status
		if status == Succeeded && outOfStep > 0 {
			final = Partial
		}
		ended, err = closeRun(ctx, tx, s.run, final, message)
		return err
	})
	if err != nil {
		return err
	}
	defer s.abort(errRunStopped)
	if ended {
		s.engine.announce(ctx, Event{Type: RunStopped}, s.run.ID)
	}
	return nil
}

// addUp puts the finish's own counts on its task, and returns the run's hotels that are out of step.
func (s *shift) addUp(ctx context.Context, tx pg.Tx) (outOfStep int, err error) {
	late := tally{by: map[outcome]int{}}
	// The database may refuse a hotel after it was settled: its removal, or its part in a switch.
	refused, err := pg.Values[string](tx.Query(ctx, `
		WITH refused AS (SELECT hotel_id FROM {sync}.compensation WHERE run_id = $1 AND stage = $2 AND resolved_at IS NULL)
		SELECT outcome FROM {sync}.outcomes
		WHERE EXISTS (SELECT FROM refused) AND run_id = $1 AND outcome IN ('w', 'g', 'e') AND hotel_id IN (SELECT hotel_id FROM refused)`,
		s.run.ID, compensation.Write))
	if err != nil {
		return 0, err
	}
	for _, was := range refused {
		late.by[was[0]]--
		late.by[rejected]++
	}
	// A hotel that was written just before a crash is found unchanged after it.
	var rewritten int
	err = tx.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM (
				SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = $1 AND removed
				EXCEPT SELECT hotel_id FROM {sync}.compensation WHERE run_id = $1 AND stage = $2 AND resolved_at IS NULL) AS removed),
			CASE WHEN repeated AND kind <> 'verify' THEN (SELECT count(*) FROM (
				SELECT hotel_id FROM {sync}.outcomes WHERE run_id = $1 AND outcome = 'u'
				INTERSECT SELECT unnest(hotel_ids) FROM {sync}.change_log WHERE run_id = $1) AS rewritten) ELSE 0 END
		FROM {sync}.runs WHERE id = $1`, s.run.ID, compensation.Write).Scan(&late.removed, &rewritten)
	if err != nil {
		return 0, err
	}
	late.by[written] += rewritten
	late.by[unchanged] -= rewritten
	if _, err := late.addTo(ctx, tx, s.run.ID, finishTask); err != nil && !errors.Is(err, pgx.ErrNoRows) { // a failed plan has no finish
		return 0, err
	}
	err = tx.QueryRow(ctx, `
		SELECT sum(unreachable + rejected + CASE WHEN $2 THEN 0 ELSE missing + different + extra END) FROM {sync}.tasks WHERE run_id = $1`,
		s.run.ID, s.run.Repair).Scan(&outOfStep)
	return outOfStep, err
}
