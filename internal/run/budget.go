package run

import (
	"cmp"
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
	return s.patiently(ctx, func(ctx context.Context) error {
		// While the listing is read, the stored hotels tell the run's size best.
		var failed, hotels int
		err := s.db.QueryRow(ctx, `
			SELECT sum(unreachable + rejected) - failures_forgiven, greatest(sum(size), listed, stored)
			FROM {sync}.runs r JOIN {sync}.tasks ON run_id = r.id WHERE r.id = $1 GROUP BY r.id`, s.run.ID).Scan(&failed, &hotels)
		budget := cmp.Or(s.run.Limits.FailureBudget, max(minBudget, hotels/100))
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
