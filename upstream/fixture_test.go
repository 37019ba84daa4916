package upstream

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

const (
	notNamed   = "the reply does not name the hotel"
	testKey    = "key/with+signs=1234"
	testSecret = "s3cret-of-the-test"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var referenceProfile = sync.OnceValue(func() *Profile { return must(LoadProfile("reference")) })

func loadText(t *testing.T, source string) (*Profile, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "supplier.yaml")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadProfile(path)
}

// connect points a client at a loopback server, with short waits.
func connect(t *testing.T, profile *Profile, handler http.Handler, adjust ...func(*Options)) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	options := Options{BaseURL: server.URL, Key: testKey, Secret: testSecret, Retries: 3, RetryWait: time.Millisecond, Patience: 20 * time.Second}
	for _, change := range adjust {
		change(&options)
	}
	client := must(New(profile, options))
	t.Cleanup(client.Close)
	return client
}

func knowing(ids ...string) func(*Options) {
	return func(o *Options) { o.Healthy = func(context.Context) []string { return slices.Clone(ids) } }
}

func patience(d time.Duration) func(*Options) { return func(o *Options) { o.Patience = d } }

// visit is a request to the reference supplier.
type visit struct {
	http.ResponseWriter
	request *http.Request
	id      string // empty for the listing
	content bool
	count   int // of requests for this path so far
}

func (v visit) send(status int, body string) bool {
	v.WriteHeader(status)
	_, _ = io.WriteString(v, body)
	return true
}

// supplier speaks the reference API, except where its hook answers.
type supplier struct {
	ids  []string
	hook func(visit) bool

	mu     sync.Mutex
	visits map[string]int
}

func newSupplier(hotels int, hook func(visit) bool) *supplier {
	s := &supplier{hook: hook, visits: map[string]int{}}
	for i := range hotels {
		s.ids = append(s.ids, fmt.Sprintf("h%d", i+1))
	}
	return s
}

func (s *supplier) handler() http.Handler {
	mux := http.NewServeMux()
	for _, pattern := range []string{"/v1/hotels", "/v1/hotels/{id}", "/v1/hotels/{id}/content"} {
		mux.HandleFunc(pattern, s.serve)
	}
	return mux
}

func (s *supplier) connect(t *testing.T, adjust ...func(*Options)) *Client {
	t.Helper()
	noSecret := func(o *Options) { o.Secret = "" }
	return connect(t, referenceProfile(), s.handler(), append(adjust, noSecret)...)
}

func (s *supplier) simulate(t *testing.T, adjust ...func(*Options)) *Client {
	t.Helper()
	return simulate(t, referenceProfile(), s.handler(), adjust...)
}

func (s *supplier) serve(w http.ResponseWriter, r *http.Request) {
	v := visit{ResponseWriter: w, request: r, id: r.PathValue("id"), content: strings.HasSuffix(r.Pattern, "/content")}
	s.mu.Lock()
	s.visits[r.URL.Path]++
	v.count = s.visits[r.URL.Path]
	s.mu.Unlock()
	switch {
	case s.hook != nil && s.hook(v):
	case r.Header.Get("X-API-Key") != testKey:
		v.send(401, `{"error":"bad key"}`)
	case v.id == "":
		v.send(200, page("null", s.ids...))
	case v.content:
		v.send(200, fmt.Sprintf(`{"id":%q,"rooms":[{"id":"r1"}]}`, v.id))
	default:
		v.send(200, fmt.Sprintf(`{"id":%q,"name":"Inn"}`, v.id))
	}
}

func (s *supplier) visitsTo(path string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.visits["/v1/hotels"+path]
}

func page(cursor string, ids ...string) string {
	var hotels []string
	for _, id := range ids {
		hotels = append(hotels, fmt.Sprintf(`{"id":%q}`, id))
	}
	return `{"hotels":[` + strings.Join(hotels, ",") + `],"next_cursor":` + cursor + `}`
}

func fetchOne(t *testing.T, c *Client, id string) Result {
	t.Helper()
	results, err := c.Fetch(t.Context(), []string{id})
	if err != nil {
		t.Fatalf("fetch %s: %v", id, err)
	}
	return results[0]
}

func fetchAll(ctx context.Context, c *Client, ids []string) (failures []string, err error) {
	return fetchWith(ctx, c, 8, ids)
}

// fetchWith returns the hotels that failed, sorted.
func fetchWith(ctx context.Context, c *Client, fetchers int, ids []string) (failures []string, err error) {
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(fetchers)
	for _, id := range ids {
		group.Go(func() error {
			results, err := c.Fetch(ctx, []string{id})
			if err == nil && results[0].Record == nil {
				mu.Lock()
				defer mu.Unlock()
				failures = append(failures, id)
			}
			return err
		})
	}
	err = group.Wait()
	slices.Sort(failures)
	return failures, err
}

func listAll(ctx context.Context, c *Client, since time.Time) ([]string, error) {
	var all []string
	err := c.List(ctx, since, func(ids []string) error {
		all = append(all, ids...)
		return nil
	})
	return all, err
}

// rows shows a table without hotel_id, with | between the columns and - for NULL.
func rows(t *testing.T, result Result, table nine.Table) []string {
	t.Helper()
	if result.Record == nil {
		t.Fatalf("hotel %s has no record: gone %v, failure %+v", result.ID, result.Gone, result.Failure)
	}
	var lines []string
	for fields := range result.Record.Rows[table].Each() {
		var cells []string
		for i, column := range table.Columns()[1:] {
			cell := "-"
			if text := column.Format(fields[i+1]); text != nil {
				cell = *text
			}
			cells = append(cells, cell)
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return lines
}

func wantRows(t *testing.T, result Result, table nine.Table, want ...string) {
	t.Helper()
	wantList(t, table.String(), rows(t, result, table), want...)
}

func wantList(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantFailure(t *testing.T, result Result, cause string, attempts int) {
	t.Helper()
	if f := result.Failure; f == nil || f.Cause != cause || f.Attempts != attempts || result.Gone {
		t.Errorf("hotel %s: got failure %+v, gone %v; want %q after %d attempts", result.ID, f, result.Gone, cause, attempts)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}
