package upgradetest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
	"hotelsync/upstream"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// recording is what testdata/record.go noted beside a dump.
type recording struct {
	RecordedAt time.Time `json:"recorded_at"`
	Mode       store.Mode
	Supplier   simulator.Options
	Gone       []string
	Before     []string // the rows that an undo is to give back
	Reported   any      // JSON from the released engine
}

// site is a released database, not yet migrated, with the supplier as it then was and today's engine.
type site struct {
	recording
	t      *testing.T
	url    string
	conn   *pgx.Conn
	sim    *simulator.Simulator
	engine *run.Engine
}

func restore(t *testing.T, name string) *site {
	t.Helper()
	s := &site{t: t, url: pgtest.URL(t)}
	facts, err := os.ReadFile("testdata/" + name + ".json")
	s.check(err)
	s.check(json.Unmarshal(facts, &s.recording))
	dump, err := os.ReadFile("testdata/" + name + ".sql")
	s.check(err)
	s.conn, err = pgx.Connect(t.Context(), s.url)
	s.check(err)
	t.Cleanup(func() { _ = s.conn.Close(context.Background()) })
	_, err = s.conn.Exec(t.Context(), string(dump))
	s.check(err)
	s.moveTimesBy(time.Since(s.RecordedAt))

	s.sim = simulator.New(s.Supplier)
	s.sim.Mark(simulator.Gone, s.Gone...)
	supplier := httptest.NewServer(s.sim)
	t.Cleanup(supplier.Close)
	profile, err := upstream.LoadProfile("reference")
	s.check(err)
	log := logrus.New()
	log.SetOutput(t.Output())
	s.engine, err = run.Open(t.Context(), run.Config{
		DatabaseURL: s.url, Schema: "public", Profile: profile, Mode: s.Mode, Rate: 1000, Log: log,
		Supplier:  upstream.Options{BaseURL: supplier.URL, Key: "key", RetryWait: time.Millisecond, Patience: time.Minute},
		QueueSize: 100, BatchSize: 1, PartitionBy: ledger.Auto, MaxRemovePercent: 10, MaxRunAge: 20 * time.Hour, Retention: 720 * time.Hour,
	})
	s.check(err)
	t.Cleanup(s.engine.Close)
	return s
}

// moveTimesBy keeps the recording from ageing, so that no run expires and nothing is pruned.
// A run's since stays, as it is part of what was asked for.
func (s *site) moveTimesBy(age time.Duration) {
	var updates string
	s.check(s.conn.QueryRow(s.t.Context(), `
		SELECT string_agg(format('UPDATE public_sync.%I SET %s', table_name, columns), ';') FROM (
			SELECT table_name, string_agg(format('%1$I = %1$I + interval %2$L', column_name, $1::text), ',') AS columns
			FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
			WHERE table_schema = 'public_sync' AND table_type = 'BASE TABLE'
				AND data_type = 'timestamp with time zone' AND column_name <> 'since'
			GROUP BY table_name) AS timed`, fmt.Sprintf("%f seconds", age.Seconds())).Scan(&updates))
	_, err := s.conn.Exec(s.t.Context(), updates)
	s.check(err)
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// context bounds a run, so that a stranded one fails its test instead of hanging.
func (s *site) context() context.Context {
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Minute)
	s.t.Cleanup(cancel)
	return ctx
}

func (s *site) report(id int64) report.Run {
	s.t.Helper()
	summary, err := s.engine.Reports.Run(s.t.Context(), id)
	s.check(err)
	return summary
}

// runAfresh checks that the request starts a run of its own, and that this succeeds.
func (s *site) runAfresh(request run.Request) {
	s.t.Helper()
	started, err := s.engine.Start(s.context(), request)
	s.check(err)
	s.check(s.engine.Attend(s.context(), started.RunID))
	if summary := s.report(started.RunID); started.Resumed || summary.Status != ledger.Succeeded {
		s.t.Fatalf("%+v led to %+v, which is %s (%q), want a new run that succeeded", request, started, summary.Status, summary.Message)
	}
}

func (s *site) wantSupplierRows(except ...string) {
	s.t.Helper()
	s.check(simcheck.Compare(s.t.Context(), s.url, "public", s.sim, except...))
}

func (s *site) wantOpenFailures(want ...string) {
	s.t.Helper()
	got, err := s.engine.Failures.Hotels(s.t.Context(), compensation.Filter{}, "", 100)
	s.check(err)
	if !slices.Equal(got, want) {
		s.t.Errorf("hotels with open failures: %v, want %v", got, want)
	}
}
