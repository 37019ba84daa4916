package upgradetest

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/history"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
)

func TestReleasedHistoryServesAnUndo(t *testing.T) {
	t.Parallel()
	// The night added hotel 4. What a removal would leave of it stays.
	for name, remains := range map[string]string{
		"bad_night":      `^hotel_summaries \(H0000004,.*,f\)|^hotel_ratings \(H0000004,`,
		"bad_shop_night": `^property \(4,acme,H0000004,bad,f\)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := restore(t, name)
			s.check(s.engine.Schema.Migrate(t.Context()))
			if preview := s.undo(2); preview.Restores != 3 || preview.Removes != 1 {
				t.Errorf("the undo announced %+v, want 3 hotels restored and 1 removed", preview)
			}
			s.wantRows(slices.DeleteFunc(s.rows(), regexp.MustCompile(remains).MatchString), s.Before)
		})
	}
}

func TestReleasedHistoryWithGapsIsRefused(t *testing.T) {
	t.Parallel()
	s := restore(t, "swap_half_kept")
	s.check(s.engine.Schema.Migrate(t.Context()))
	s.wantUndoRefused(2, "history does not reach")
}

func TestReleasedHistoryServesOnlySinceItsScopeWasCorrected(t *testing.T) {
	t.Parallel()
	s := restore(t, "corrected_scope")
	s.check(s.engine.Schema.Migrate(t.Context()))
	s.wantUndoRefused(1, "did not note which scope")
	s.undo(3)
	s.wantRows(s.rows(), s.Before)
}

func (s *site) undo(runID int64) history.Preview {
	s.t.Helper()
	request := run.Request{Kind: policy.Undo, UndoRun: runID}
	preview, err := s.engine.PlanUndo(s.context(), request)
	s.check(err)
	s.runAfresh(request)
	return preview
}

func (s *site) wantUndoRefused(runID int64, reason string) {
	s.t.Helper()
	before := s.rows()
	_, err := s.engine.Start(s.context(), run.Request{Kind: policy.Undo, UndoRun: runID})
	if err == nil || !strings.Contains(err.Error(), reason) {
		s.t.Errorf("the undo of run %d gave %v, want it refused with %q", runID, err, reason)
	}
	s.wantRows(s.rows(), before)
}

func (s *site) rows() []string {
	s.t.Helper()
	query, err := os.ReadFile("testdata/rows.sql")
	s.check(err)
	rows, err := s.conn.Query(s.t.Context(), string(query))
	s.check(err)
	lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
	s.check(err)
	return lines
}

func (s *site) wantRows(got, want []string) {
	s.t.Helper()
	if len(want) == 0 || !slices.Equal(got, want) {
		s.t.Errorf("the rows are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
