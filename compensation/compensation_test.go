package compensation_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

type fixture struct {
	compensation.Table
	t  *testing.T
	db pg.DB
}

func setUp(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	pool, err := pg.Connect(t.Context(), pgtest.URL(t), "compensation test", 2)
	must(t, err)
	t.Cleanup(pool.Close)
	must(t, store.Migrate(t.Context(), pool, "shop"))
	return fixture{compensation.In(pool, "shop"), t, pg.NewDB(pool, "shop")}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fetchFailure(id string) compensation.Failure {
	return compensation.Failure{HotelID: id, Stage: compensation.Fetch, Cause: "HTTP 500", Error: "Supplier is down", Attempts: 4}
}

func writeFailure(id, table string) compensation.Failure {
	return compensation.Failure{HotelID: id, Stage: compensation.Write, Table: table, Cause: "too long", Error: "100% full", Attempts: 1}
}

func (f fixture) record(runID int64, failures ...compensation.Failure) {
	f.t.Helper()
	must(f.t, f.Record(f.t.Context(), runID, failures))
}

func (f fixture) open() []compensation.Entry {
	f.t.Helper()
	entries, err := f.List(f.t.Context(), compensation.Filter{}, 0, 0)
	must(f.t, err)
	return entries
}

// age moves every entry into the past, as if that much time had gone by.
func (f fixture) age(by time.Duration) {
	f.t.Helper()
	must(f.t, f.db.Exec(f.t.Context(), `
		UPDATE {sync}.compensation SET first_failed_at = first_failed_at - $1::interval, last_failed_at = last_failed_at - $1::interval,
			replayed_at = replayed_at - $1::interval, resolved_at = resolved_at - $1::interval`, by))
}

func wantEntries(t *testing.T, entries []compensation.Entry, want ...string) {
	t.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, strings.TrimSpace(e.HotelID+" "+string(e.Stage)+" "+e.Table))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailingAgainAddsToTheOpenEntry(t *testing.T) {
	f := setUp(t)
	f.record(1, fetchFailure("H1"))
	f.age(time.Hour)
	before := f.open()[0]
	again := compensation.Failure{HotelID: "H1", Stage: compensation.Fetch, Cause: "timeout", Error: "no reply", Attempts: 3}
	f.record(2, again)

	entries := f.open()
	wantEntries(t, entries, "H1 fetch")
	again.Attempts = 7
	if got := entries[0]; got.Failure != again || got.RunID != 2 ||
		!got.FirstFailedAt.Equal(before.FirstFailedAt) || !got.LastFailedAt.After(before.LastFailedAt) {
		t.Errorf("got %+v after %+v", got, before)
	}
}

func TestFailuresOfOneStageInOneCallShareAnEntry(t *testing.T) {
	f := setUp(t)
	last := compensation.Failure{HotelID: "H1", Stage: compensation.Fetch, Cause: "timeout", Error: "no reply", Attempts: 3}
	f.record(1, fetchFailure("H1"), fetchFailure("H2"), last)
	entries := f.open()
	wantEntries(t, entries, "H1 fetch", "H2 fetch")
	if last.Attempts = 7; entries[0].Failure != last {
		t.Errorf("got %+v, want %+v", entries[0].Failure, last)
	}
}

func TestAnyTextCanBeRecorded(t *testing.T) {
	f := setUp(t)
	failure := fetchFailure("北京/1")
	failure.Cause, failure.Error = "a\x00b\xff", "x"+strings.Repeat("é", 5000)
	f.record(1, failure)
	if got := f.open()[0]; got.HotelID != "北京/1" || got.Cause != "ab\uFFFD" || got.Error != "x"+strings.Repeat("é", 499)+"\uFFFD" {
		t.Errorf("got %+v", got)
	}
}

func TestResolve(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	f.record(1, fetchFailure("H1"), writeFailure("H1", "hotels"), writeFailure("H1", "hotel_rooms"), fetchFailure("H2"))

	must(t, f.Resolve(ctx, nil))
	wantEntries(t, f.open(), "H1 fetch", "H1 write hotel_rooms", "H1 write hotels", "H2 fetch")
	must(t, f.Resolve(ctx, []string{"H1"}, compensation.Fetch, compensation.Partition))
	wantEntries(t, f.open(), "H1 write hotel_rooms", "H1 write hotels", "H2 fetch")
	must(t, f.Resolve(ctx, []string{"H1", "H9"}))
	wantEntries(t, f.open(), "H2 fetch")

	f.record(2, fetchFailure("H1"))
	if got := f.open()[0]; got.HotelID != "H1" || got.Attempts != 4 {
		t.Errorf("a failure after a success does not start afresh: %+v", got)
	}
}

func TestDismissClosesOnlyOpenEntriesThatMatch(t *testing.T) {
	f := setUp(t)
	f.record(1, fetchFailure("H1"), writeFailure("H1", "hotels"), fetchFailure("H2"))
	for _, want := range []int{1, 0} {
		got, err := f.Dismiss(t.Context(), compensation.Filter{HotelIDs: []string{"H1"}, Stage: compensation.Fetch})
		if err != nil || got != want {
			t.Errorf("dismissed %d, %v; want %d", got, err, want)
		}
	}
	wantEntries(t, f.open(), "H1 write hotels", "H2 fetch")
}

func TestPruneDeletesOnlyWhatWasClosedLongAgo(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	f.record(1, fetchFailure("old"), fetchFailure("open"), fetchFailure("recent"))
	must(t, f.Resolve(ctx, []string{"old"}))
	f.age(48 * time.Hour)
	must(t, f.Resolve(ctx, []string{"recent"}))
	must(t, f.Prune(ctx, 24*time.Hour))
	kept, err := pg.Values[string](f.db.Query(ctx, `SELECT hotel_id FROM {sync}.compensation ORDER BY 1`))
	if err != nil || !slices.Equal(kept, []string{"open", "recent"}) {
		t.Errorf("kept %q, %v", kept, err)
	}
}
