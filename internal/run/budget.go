package run

import (
	"context"
	"fmt"

	"hotelsync/compensation"
)

const minBudget = 1000

// checkBudget pauses a run in which too many hotels have failed since it was
// last resumed. A replay has none: its hotels had all failed already.
func (s *shift) checkBudget(ctx context.Context) error {
	if s.run.Kind == Replay || !s.run.writes() {
		return nil
	}
	budget := s.run.Limits.FailureBudget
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
