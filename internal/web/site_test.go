package web

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sirupsen/logrus"
	"golang.org/x/sync/errgroup"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/internal/testkit/runtest"
	"hotelsync/store"
	"hotelsync/upstream"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const (
	testToken = "a-token-for-tests"
	testKey   = "the-supplier-key"
)

// setup's zero value gives 20 hotels, a fresh database, no token and the usual limits, but no pause for wrong tokens.
type setup struct {
	token, databaseURL string
	configure          func(*run.Config)
	hotels             int
	mode               store.Mode
	limits             timeLimits
	nextRun            func(time.Time) time.Time
}

// site is a server with a database and a supplier. The runs are worked on by a
// second engine, so that the server knows of them only through the database.
type site struct {
	t                       testing.TB
	url, token, databaseURL string
	engine                  *run.Engine
	supplier                *simulator.Simulator
	contract                *contract
	stop                    func()
}

func newSite(t testing.TB, with setup) *site {
	t.Helper()
	if with.databaseURL == "" {
		with.databaseURL = runtest.Migrated.URL(t)
	}
	if with.hotels == 0 {
		with.hotels = 20
	}
	if with.limits == (timeLimits{}) {
		with.limits = timeLimits{read: usualLimits.read, reply: usualLimits.reply}
	}
	s := &site{
		t: t, token: with.token, databaseURL: with.databaseURL, contract: newContract(t),
		supplier: simulator.New(simulator.Options{Hotels: with.hotels, APIKey: testKey}),
	}
	supplier := httptest.NewServer(s.supplier)
	t.Cleanup(supplier.Close)
	profile, err := upstream.LoadProfile("reference")
	s.check(err)
	log, metrics := logrus.New(), NewMetrics()
	log.SetOutput(io.Discard)
	config := run.Config{
		DatabaseURL: with.databaseURL, Schema: "public", Profile: profile, Rate: 5000, Log: log, ObserveBatch: metrics.ObserveBatch,
		Supplier:  upstream.Options{BaseURL: supplier.URL, Key: testKey, RetryWait: time.Millisecond, Patience: time.Minute, Observe: metrics.ObserveRequest},
		QueueSize: 100, BatchSize: 5, Fetchers: 4, Partitions: 2, PartitionBy: ledger.Auto, Mode: cmp.Or(with.mode, store.PerTable), History: time.Hour,
		MaxRemovePercent: 10, MaxChangePercent: 5, MaxRunAge: time.Hour, Retention: time.Hour,
	}
	if with.configure != nil {
		with.configure(&config)
	}
	s.engine = s.open(config)
	s.check(s.engine.Schema.Migrate(t.Context()))
	worker := s.open(config)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.url = "http://" + listener.Addr().String()
	options := Options{Token: with.token, Version: "test", Log: log, Suppliers: []Supplier{{
		Name: "reference", Profile: "reference", Schema: "public", Metrics: metrics, NextRun: with.nextRun,
		Engine: func() (*run.Engine, error) { return s.engine, nil },
	}}}
	ctx, cancel := context.WithCancel(t.Context())
	var group errgroup.Group
	group.Go(func() error { return worker.Work(ctx) })
	group.Go(func() error { return serve(ctx, listener, options, with.limits) })
	s.stop = func() {
		cancel()
		s.check(group.Wait())
	}
	t.Cleanup(s.stop)
	return s
}

func (s *site) open(config run.Config) *run.Engine {
	engine, err := run.Open(s.t.Context(), config)
	s.check(err)
	s.t.Cleanup(engine.Close)
	return engine
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) connect() *pgx.Conn {
	conn, err := pgx.Connect(s.t.Context(), s.databaseURL)
	s.check(err)
	s.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func (s *site) exec(sql string) {
	s.t.Helper()
	_, err := s.connect().Exec(s.t.Context(), sql)
	s.check(err)
}

func (s *site) record(failures ...compensation.Failure) {
	s.t.Helper()
	s.check(s.engine.Failures.Record(s.t.Context(), 1, failures))
}

func (s *site) openFailures() int {
	s.t.Helper()
	n, err := s.engine.Failures.Count(s.t.Context(), compensation.Filter{})
	s.check(err)
	return n
}

// hold keeps a run from ending: the supplier does not answer for this hotel until release.
func (s *site) hold(hotelID string) (release func()) {
	held, release := context.WithCancel(s.t.Context())
	s.supplier.Intercept(func(_ http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		if call.HotelID == hotelID {
			select {
			case <-held.Done():
			case <-r.Context().Done():
			}
		}
		return false
	})
	return release
}

func (s *site) setSupplierKey(key string) {
	s.supplier.Update(func(o *simulator.Options) { o.APIKey = key })
}
