package runtest

import (
	"context"
	"io"
	"slices"
	"sync"
	"testing"

	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/internal/held"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

// lazyEngine opens an engine on first use, and closes it when the test ends.
func lazyEngine(t *testing.T, config run.Config) func() (*run.Engine, error) {
	log := logrus.New()
	log.SetOutput(io.Discard)
	config.Log = log
	var engine *run.Engine
	t.Cleanup(func() {
		if engine != nil {
			engine.Close()
		}
	})
	return sync.OnceValues(func() (_ *run.Engine, err error) {
		engine, err = run.Open(context.Background(), config)
		return engine, err
	})
}

// Operator is an engine that does no work, for reading and steering runs.
// It has the settings that the site began with.
func (s *Site) Operator() *run.Engine {
	s.T.Helper()
	engine, err := s.operator()
	s.must(err)
	return engine
}

// Migrate creates the tables.
func (s *Site) Migrate() {
	s.T.Helper()
	s.must(s.Operator().Schema.Migrate(s.T.Context()))
}

// Report returns a run as it stands.
func (s *Site) Report(runID int64) Result {
	s.T.Helper()
	summary, findings, err := s.Operator().Outcome(s.T.Context(), runID)
	s.must(err)
	return Result{summary, findings}
}

// AwaitEnd waits until a run has ended or paused.
func (s *Site) AwaitEnd(runID int64) Result {
	s.T.Helper()
	s.AwaitRow(`SELECT FROM public_sync.runs WHERE id = $1 AND status <> 'running'`, runID)
	return s.Report(runID)
}

// Cancel ends the unfinished run.
func (s *Site) Cancel() Result {
	s.T.Helper()
	id, err := s.Operator().Cancel(s.T.Context(), 0)
	s.must(err)
	return s.Report(id)
}

// Failures are the open entries, by hotel.
func (s *Site) Failures() []compensation.Entry {
	s.T.Helper()
	entries, err := s.Operator().Failures.List(s.T.Context(), compensation.Filter{}, 0, 0)
	s.must(err)
	return entries
}

// FailedHotels are those with open entries, in order.
func (s *Site) FailedHotels() (ids []string) {
	s.T.Helper()
	for _, entry := range s.Failures() {
		ids = append(ids, entry.HotelID)
	}
	return slices.Compact(ids)
}

// Changes are those of the latest run that wrote.
func (s *Site) Changes() (changes []report.Change) {
	s.T.Helper()
	s.must(report.ChangesOf(s.T.Context(), s.Operator().DB.Conn, 0, func(c report.Change) error {
		changes = append(changes, c)
		return nil
	}))
	return changes
}

// ChangedHotels are those that the latest run "changed" or "removed".
func (s *Site) ChangedHotels(how string) (ids []string) {
	s.T.Helper()
	for _, c := range s.Changes() {
		if c.Change == how {
			ids = append(ids, c.HotelID)
		}
	}
	return ids
}

// Held returns the open findings.
func (s *Site) Held() []held.Finding {
	s.T.Helper()
	findings, err := held.Findings(s.T.Context(), s.Operator().DB.Conn)
	s.must(err)
	return findings
}
