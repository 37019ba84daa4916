package e2e

import (
	"context"
	"maps"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hotelsync/internal/pgtest"
	"hotelsync/internal/simcheck"
	"hotelsync/internal/simulator"
)

const apiKey = "key-5e3cr3t-0123456789"

var (
	details = []string{"hotels", "hotel_locations", "hotel_descriptions", "hotel_policies", "hotel_rooms", "hotel_images", "hotel_amenities"}
	nine    = append(details[:7:7], "hotel_summaries", "hotel_ratings")
)

// site is a database, a supplier and the settings that join them.
type site struct {
	t        *testing.T
	sim      *simulator.Simulator
	url      string
	db       *pgxpool.Pool
	settings map[string]string
	showLog  func(args []string, log string) // of each process, if the test failed
}

func newSite(t *testing.T, options simulator.Options) *site {
	t.Parallel()
	return newSiteAt(t, pgtest.URL(t), options)
}

func newSiteAt(t *testing.T, url string, options simulator.Options) *site {
	options.APIKey = apiKey
	sim := simulator.New(options)
	supplier := httptest.NewServer(sim)
	t.Cleanup(supplier.Close)
	db, err := pgxpool.New(context.Background(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	showLog := func(args []string, log string) { t.Logf("log of hotelsync %v:\n%s", args, log[max(0, len(log)-6000):]) }
	return &site{t, sim, url, db, map[string]string{
		"DATABASE_URL": url, "UPSTREAM_URL": supplier.URL, "API_KEY": apiKey, "RATE": "0", "RETRY_WAIT": "10ms",
	}, showLog}
}

// loadedSite has had its first night.
func loadedSite(t *testing.T, options simulator.Options) *site {
	s := newSite(t, options)
	s.run(0, "sync")
	s.sim.ResetStats()
	return s
}

// with returns the same site under other settings, each given as NAME=value.
func (s *site) with(settings ...string) *site {
	other := *s
	other.settings = maps.Clone(s.settings)
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		other.settings[name] = value
	}
	return &other
}

func (s *site) nextNight() {
	s.sim.Update(func(o *simulator.Options) { o.Night++ })
	s.sim.ResetStats()
}

// inStep fails the test unless the nine tables equal the simulator's data.
func (s *site) inStep(except ...string) {
	s.t.Helper()
	if err := simcheck.Compare(s.t.Context(), s.url, "public", s.sim, except...); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) exec(sql string, args ...any) {
	s.t.Helper()
	if _, err := s.db.Exec(s.t.Context(), sql, args...); err != nil {
		s.t.Fatalf("%s: %v", sql, err)
	}
}

// begin runs sql in a transaction that stays open until end is called.
func (s *site) begin(sql string) (end func()) {
	s.t.Helper()
	tx, err := s.db.Begin(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	end = func() { _ = tx.Rollback(context.Background()) }
	s.t.Cleanup(end)
	if _, err := tx.Exec(s.t.Context(), sql); err != nil {
		s.t.Fatalf("%s: %v", sql, err)
	}
	return end
}

func column[T any](s *site, sql string, args ...any) []T {
	s.t.Helper()
	rows, _ := s.db.Query(s.t.Context(), sql, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[T])
	if err != nil {
		s.t.Fatalf("%s: %v", sql, err)
	}
	return values
}

func (s *site) number(sql string, args ...any) int {
	s.t.Helper()
	return column[int](s, sql, args...)[0]
}

// contents is a digest of the tables' rows, or of the given hotels' rows.
func (s *site) contents(tables []string, ids ...string) string {
	s.t.Helper()
	return column[string](s, digest(tables, "t::text"), ids)[0]
}

// versions changes whenever a row is written, even with the values that it had.
func (s *site) versions(ids ...string) string {
	s.t.Helper()
	return column[string](s, digest(nine, "xmin::text || ctid::text"), ids)[0]
}

func digest(tables []string, of string) string {
	var parts []string
	for _, table := range tables {
		parts = append(parts, `(SELECT coalesce(sum(hashtextextended(`+of+`, 0)), 0) FROM `+table+` t WHERE $1::text[] IS NULL OR hotel_id = ANY($1))`)
	}
	return `SELECT concat_ws(' ', ` + strings.Join(parts, ", ") + `)`
}

// longWait is no target: it only ends a test that would hang.
const longWait = 4 * time.Minute

func (s *site) await(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(longWait); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// awaitRow waits until the query, which may at first fail, gives a row.
func (s *site) awaitRow(sql string, args ...any) {
	s.t.Helper()
	s.await(sql, func() bool {
		tag, err := s.db.Exec(s.t.Context(), sql, args...)
		return err == nil && tag.RowsAffected() > 0
	})
}

func (s *site) awaitCalls(n int) {
	s.t.Helper()
	s.await("calls to the supplier", func() bool { return s.sim.Stats().HotelCalls >= n })
}

func (s *site) awaitBusyWorkers(n int) {
	s.t.Helper()
	s.awaitRow(`SELECT FROM public_sync.workers WHERE busy HAVING count(*) >= $1`, n)
}

func ids(first, last int) (all []string) {
	for number := first; number <= last; number++ {
		all = append(all, simulator.ID(number))
	}
	return all
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
