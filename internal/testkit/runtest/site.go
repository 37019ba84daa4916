// Package runtest runs the engine inside a test, against a real PostgreSQL and the simulator on
// loopback. A Site is the database and the supplier; a Process is one engine at work on them.
// The test's package needs a TestMain that calls pgtest.Main.
package runtest

import (
	"context"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/internal/worker"
	"hotelsync/store"
	"hotelsync/upstream"
)

// APIKey is the supplier's key. A test fails if a log shows it.
const APIKey = "key-5e3cr3t-0123456789"

// Modes are the write modes.
var Modes = []store.Mode{store.PerTable, store.Atomic, store.Swap}

// Site is a database, a supplier and the settings that join them.
type Site struct {
	T   *testing.T
	Sim *simulator.Simulator
	// URL and DB reach the database as a superuser, whatever Config says.
	URL string
	DB  *pgxpool.Pool
	// Config is given to each process that starts from now on.
	Config run.Config

	// migratedFor is the profile whose tables are there already, if any.
	migratedFor *upstream.Profile

	fragile   bool
	loseEvery int
	operator  func() (*run.Engine, error)
}

// NewSite makes the test parallel, and gives it a migrated database without hotels.
func NewSite(t *testing.T, options simulator.Options) *Site {
	t.Parallel()
	return migratedSiteAt(t, Migrated.URL(t), options)
}

func migratedSiteAt(t *testing.T, url string, options simulator.Options) *Site {
	s := NewSiteAt(t, url, options)
	s.migratedFor = s.Config.Profile
	return s
}

// BareSite is NewSite with an empty database.
func BareSite(t *testing.T, options simulator.Options) *Site {
	t.Parallel()
	return NewSiteAt(t, pgtest.URL(t), options)
}

// Migrated is a database with the nine tables and the bookkeeping, all empty.
var Migrated = pgtest.Template{Prepare: func(ctx context.Context, url string) error {
	pool, err := pgxpool.New(ctx, url)
	if err != nil {
		return err
	}
	defer pool.Close()
	return store.Migrate(ctx, pool, "public")
}}

// NewSiteAt uses the given database. The settings are the product's defaults,
// but for no rate ceiling and short waits between retries.
func NewSiteAt(t *testing.T, url string, options simulator.Options) *Site {
	options.APIKey = APIKey
	sim := simulator.New(options)
	supplier := httptest.NewServer(sim)
	t.Cleanup(supplier.Close)
	db, err := pgxpool.New(context.Background(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	profile, err := upstream.LoadProfile("reference")
	if err != nil {
		t.Fatal(err)
	}
	s := &Site{T: t, Sim: sim, URL: url, DB: db, Config: run.Config{
		DatabaseURL: url, Schema: "public", Profile: profile,
		Supplier: upstream.Options{
			BaseURL: supplier.URL, Key: APIKey, Retries: 3, RetryWait: 10 * time.Millisecond,
			Timeout: 30 * time.Second, MaxReplyBytes: 32 << 20, Patience: 30 * time.Minute,
		},
		QueueSize: 2000, PartitionBy: ledger.Auto, Mode: store.PerTable,
		MaxRemovePercent: 10, MaxChangePercent: 5, MaxRunAge: 20 * time.Hour, Retention: 720 * time.Hour, History: 168 * time.Hour, ChangeGuard: guard.Hold,
		Timing: worker.Timing{Lease: 10 * time.Second},
	}}
	s.operator = lazyEngine(t, s.Config)
	return s
}

// Load carries out the first night, and resets the simulator's counts.
func (s *Site) Load() {
	s.T.Helper()
	hotels := s.Sim.Options().Hotels
	Equal(s.T, "first night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: hotels, Written: hotels})
	s.Sim.ResetStats()
}

// With returns the same site under other settings.
func (s *Site) With(change func(*run.Config)) *Site {
	other := *s
	change(&other.Config)
	return &other
}

// NextNight moves the supplier on, and resets its counts.
func (s *Site) NextNight() {
	s.Sim.Update(func(o *simulator.Options) { o.Night++ })
	s.Sim.ResetStats()
}

// InStep fails the test unless the nine tables equal the simulator's data.
func (s *Site) InStep(except ...string) {
	s.T.Helper()
	if err := simcheck.Compare(s.T.Context(), s.URL, s.Config.Schema, s.Sim, except...); err != nil {
		s.T.Fatal(err)
	}
}
