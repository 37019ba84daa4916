package schedule

import (
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sirupsen/logrus"
	logtest "github.com/sirupsen/logrus/hooks/test"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/internal/testkit/runtest"
	"hotelsync/store"
	"hotelsync/upstream"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// cluster is three replicas on one database. Time passes by backdating what they have stored.
type cluster struct {
	t           *testing.T
	databaseURL string
	supplier    *simulator.Simulator
	engines     []*run.Engine
	log         *logrus.Logger
}

func newCluster(t *testing.T) *cluster {
	c := &cluster{t: t, databaseURL: runtest.Migrated.URL(t), supplier: simulator.New(simulator.Options{Hotels: 10})}
	c.log, _ = logtest.NewNullLogger()
	supplier := httptest.NewServer(c.supplier)
	t.Cleanup(supplier.Close)
	profile, err := upstream.LoadProfile("reference")
	c.check(err)
	for range 3 {
		engine, err := run.Open(t.Context(), run.Config{
			DatabaseURL: c.databaseURL, Schema: "public", Profile: profile, Log: c.log,
			Supplier:  upstream.Options{BaseURL: supplier.URL, Key: "key", RetryWait: time.Millisecond, Patience: time.Minute},
			QueueSize: 100, PartitionBy: ledger.Auto, Mode: store.PerTable, MaxRunAge: time.Hour, Retention: time.Hour,
		})
		c.check(err)
		t.Cleanup(engine.Close)
		c.engines = append(c.engines, engine)
	}
	c.check(c.engines[0].Schema.Migrate(t.Context()))
	return c
}

func (c *cluster) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *cluster) pass(span time.Duration) {
	conn, err := pgx.Connect(c.t.Context(), c.databaseURL)
	c.check(err)
	defer conn.Close(c.t.Context())
	_, err = conn.Exec(c.t.Context(), `
		WITH state AS (UPDATE public_sync.state SET scheduled_until = scheduled_until - $1::interval)
		UPDATE public_sync.compensation SET last_failed_at = last_failed_at - $1::interval, replayed_at = replayed_at - $1::interval`, span)
	c.check(err)
}

// expect has all replicas look at once, and works to its end the one run that they
// should start. An empty kind means that they should start none.
func (c *cluster) expect(want policy.Kind, s *Schedule, replay *compensation.Backoff) {
	c.t.Helper()
	log, logged := logtest.NewNullLogger()
	var replicas sync.WaitGroup
	for _, engine := range c.engines {
		replicas.Go(func() {
			(&follower{engine: engine, schedule: s, replay: replay, log: log}).startWhatIsDue(c.t.Context())
		})
	}
	replicas.Wait()
	var told []string
	for _, entry := range logged.AllEntries() {
		line, _ := entry.String()
		told = append(told, line)
	}
	switch {
	case want == "" && len(told) == 0:
		return
	case want == "" || len(told) != 1:
		c.t.Fatalf("want a start of %q, got %q", want, told)
	}
	runs, err := c.engines[0].Reports.Recent(c.t.Context(), 1)
	c.check(err)
	if len(runs) == 0 || runs[0].Kind != want || runs[0].Status != ledger.Running {
		c.t.Fatalf("want a running %s, got %q and %+v", want, told, runs)
	}
	c.check(c.engines[0].Attend(c.t.Context(), runs[0].RunID))
}

func (c *cluster) failures() []compensation.Entry {
	entries, err := c.engines[0].Failures.List(c.t.Context(), compensation.Filter{}, 0, 0)
	c.check(err)
	return entries
}
