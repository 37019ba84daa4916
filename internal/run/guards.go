package run

import (
	"context"
	"fmt"

	"hotelsync/compensation"
	"hotelsync/hotel"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Up to these numbers of hotels, no guard steps in, whatever share they are.
const (
	freeRemovals  = 10
	freeEmptyings = 100
	minBudget     = 1000
)

func (e *Engine) tooMany(part, whole, free int) bool {
	return part > free && float64(part) > float64(whole)*e.config.MaxRemovePercent/100
}

// guardEmptying pauses the run before a batch that would take too many hotels'
// whole lists away. A resume does not reset the count: each one would then let
// another share of the lists go. Counted holds the tables that an earlier pass
// over the same batch has added to the count.
func (s *shift) guardEmptying(ctx context.Context, batch *store.Batch, counted *hotel.Tables) (err error) {
	emptied := batch.Emptied()
	var emptying hotel.Tables
	for t := range hotel.All.Each() {
		if counted.Has(t) {
			emptied[t] = 0
		} else if emptied[t] > 0 {
			emptying |= t.Set()
		}
	}
	if emptying == 0 {
		return nil
	}
	defer func() {
		if err == nil {
			*counted |= emptying
		}
	}()
	return s.fenced(ctx, func(tx pg.Tx) error {
		var allowed bool
		var totals []int
		var compared int
		err := tx.QueryRow(ctx, `
			UPDATE {sync}.runs SET emptied = ARRAY(SELECT a + b FROM unnest(emptied, $2::integer[]) AS sums (a, b)) WHERE id = $1
			RETURNING allow_removals, emptied, (SELECT sum(settled - unreachable - gone - extra) FROM {sync}.tasks WHERE run_id = $1)`,
			s.run.ID, emptied[:]).Scan(&allowed, &totals, &compared)
		if err != nil || allowed {
			return err
		}
		compared += int(s.comparing.Load())
		for t := range emptying.Each() {
			if s.engine.tooMany(totals[t], compared, freeEmptyings) {
				return &haltError{reason: fmt.Sprintf(
					"the emptying guard stopped it: %d of the %d hotels compared so far would lose all their rows in %s. If the supplier means that, run the command again with --allow-removals; if not, run it again once the supplier is mended",
					totals[t], compared, t)}
			}
		}
		return nil
	})
}

// guardRemoval returns why nothing may be removed, or "".
func (s *shift) guardRemoval(ctx context.Context) (refusal string, err error) {
	var allowed, suspects bool
	var listed int
	err = s.db.QueryRow(ctx, `
		SELECT allow_removals, listed, EXISTS (SELECT FROM {sync}.chunks WHERE run_id = $1 AND (NOT listed OR outcomes ~ '[ge]'))
		FROM {sync}.runs WHERE id = $1`, s.run.ID).Scan(&allowed, &listed, &suspects)
	const wayOut = "so the removal guard removed nothing. If that is right, run the command again with --allow-removals"
	switch {
	case err != nil || allowed || s.run.Kind == Remove:
		return "", err
	case listed == 0 && s.run.coversCatalogue() && s.run.Sample == 0:
		return "the supplier's listing is empty, " + wayOut, nil
	case !suspects:
		return "", nil
	}
	var leaving, stored int
	err = s.db.QueryRow(ctx, `
		SELECT count(suspect), count(*) FROM (SELECT DISTINCT hotel_id FROM (`+storedHotels+`) AS s) AS stored
		LEFT JOIN (
			SELECT id AS suspect FROM {sync}.chunks, unnest(ids, string_to_array(outcomes, NULL)) AS one (id, outcome)
			WHERE run_id = $1 AND (NOT listed OR (outcomes ~ '[ge]' AND outcome IN ('g', 'e')))
		) AS suspects ON suspect = hotel_id`, s.run.ID).Scan(&leaving, &stored)
	if err != nil || !s.engine.tooMany(leaving, stored, freeRemovals) {
		return "", err
	}
	return fmt.Sprintf("%d of %d stored hotels are gone or absent from the listing, more than HOTELSYNC_MAX_REMOVE_PERCENT (%g%%) allows, %s",
		leaving, stored, s.engine.config.MaxRemovePercent, wayOut), nil
}

// checkBudget pauses a run in which too many hotels have failed since it was
// last resumed. A replay has none: its hotels had all failed already.
func (s *shift) checkBudget(ctx context.Context) error {
	if s.run.Kind == Replay || !s.run.writes() {
		return nil
	}
	budget := s.engine.config.FailureBudget
	if budget == 0 {
		budget = max(minBudget, int(s.total.Load()/100))
	}
	return s.patiently(ctx, func(ctx context.Context) error {
		var failed int
		err := s.db.QueryRow(ctx, `
			SELECT sum(unreachable + rejected) - (SELECT failures_forgiven FROM {sync}.runs WHERE id = $1)
			FROM {sync}.tasks WHERE run_id = $1`, s.run.ID).Scan(&failed)
		if err != nil || failed <= budget {
			return err
		}
		causes, err := failuresIn(s.db.Conn).Causes(ctx, compensation.Filter{RunID: s.run.ID})
		if err != nil {
			return err
		}
		reason := fmt.Sprintf("%d hotels failed, more than the failure budget of %d (HOTELSYNC_FAILURE_BUDGET)", failed, budget)
		if len(causes) > 0 {
			reason += fmt.Sprintf(". The commonest cause, for %d of them, is %q", causes[0].Entries, causes[0].Cause)
		}
		return &haltError{reason: reason + ". Mend that, run the command again, and then hotelsync replay"}
	})
}
