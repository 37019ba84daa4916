package upstream

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"
	"golang.org/x/sync/errgroup"

	"hotelsync/hotel"
)

func wantHalt(t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*Halt](err); !ok {
		t.Fatalf("got %v, want a halt", err)
	}
	wantError(t, err, parts...)
}

func TestOutageBlamesNoHotel(t *testing.T) {
	t.Parallel()
	for name, down := range map[string]func(visit) bool{
		"everything":   func(v visit) bool { return v.send(503, "") },
		"content call": func(v visit) bool { return v.content && v.send(500, "") },
		"HTML":         func(v visit) bool { return v.send(200, "<html>maintenance</html>") },
		"no replies":   func(visit) bool { panic(http.ErrAbortHandler) },
	} {
		for _, start := range []string{"first run", "later run", "mid-run"} {
			t.Run(name+", "+start, func(t *testing.T) {
				t.Parallel()
				var isDown atomic.Bool
				s := newSupplier(100, func(v visit) bool { return isDown.Load() && down(v) })
				log, lines := test.NewNullLogger()
				c := s.connect(t, func(o *Options) {
					o.Log, o.RetryWait = log, 30*time.Millisecond
					if start == "later run" {
						knowing("h1", "h2", "h50")(o)
					}
				})
				if start == "mid-run" {
					must(fetchAll(t.Context(), c, s.ids[90:]))
				}
				isDown.Store(true)
				var run errgroup.Group
				run.Go(func() error {
					failures, err := fetchAll(t.Context(), c, s.ids)
					wantList(t, "failures", failures)
					return err
				})
				eventually(t, "the outage is noticed", func() bool { return c.Stats().Down })
				before := c.Stats().Requests
				time.Sleep(300 * time.Millisecond)
				if probes := c.Stats().Requests - before; probes > 40 {
					t.Errorf("%d requests during the outage", probes)
				}
				isDown.Store(false)
				wantEqual(t, "error", run.Wait(), nil)
				wantEqual(t, "down", c.Stats().Down, false)
				wantEqual(t, "log lines", len(lines.AllEntries()), 2)
			})
		}
	}
}

func TestHotelsCaughtInAnOutageKeepTheirRetries(t *testing.T) {
	t.Parallel()
	var isDown atomic.Bool
	var afterwards atomic.Int64
	c := newSupplier(3, func(v visit) bool {
		return (isDown.Load() || v.id == "h1" && afterwards.Add(1) <= 3) && v.send(503, "")
	}).connect(t, knowing("h2", "h3"))
	isDown.Store(true)
	var run errgroup.Group
	run.Go(func() error {
		failures, err := fetchAll(t.Context(), c, []string{"h1"})
		wantList(t, "failures", failures)
		return err
	})
	eventually(t, "the outage is noticed", func() bool { return c.Stats().Down })
	isDown.Store(false)
	wantEqual(t, "error", run.Wait(), nil)
}

func TestOutagePastThePatienceHalts(t *testing.T) {
	t.Parallel()
	c := newSupplier(1, func(v visit) bool { return v.send(502, "") }).connect(t, knowing("h9"), patience(200*time.Millisecond))
	_, err := c.Fetch(t.Context(), []string{"h1"})
	wantHalt(t, err, "down for longer than the patience of 200ms", "HTTP 502")
	_, err = listAll(t.Context(), c, time.Time{})
	wantHalt(t, err, "down for longer")
}

func TestNoShareOfTheRateUsesNoPatience(t *testing.T) {
	t.Parallel()
	var isDown atomic.Bool
	isDown.Store(true)
	c := newSupplier(1, func(v visit) bool { return isDown.Load() && v.send(502, "") }).connect(t, knowing("h9"), patience(time.Second))
	var run errgroup.Group
	run.Go(func() error { _, err := c.Fetch(t.Context(), []string{"h1"}); return err })
	eventually(t, "the outage is noticed", func() bool { return c.Stats().Down })
	c.SetRate(0)
	time.Sleep(1200 * time.Millisecond)
	before := c.Stats().Requests
	c.SetRate(1000)
	eventually(t, "probing goes on", func() bool { return c.Stats().Requests > before+1 })
	isDown.Store(false)
	wantEqual(t, "error", run.Wait(), nil)
}

func TestUnreachableSupplierIsAnOutage(t *testing.T) {
	t.Parallel()
	closed := httptest.NewServer(nil)
	closed.Close()
	open := func(patience time.Duration) *Client {
		c := must(New(must(LoadProfile("reference")), Options{BaseURL: closed.URL, Key: testKey, Retries: 1, Patience: patience}))
		t.Cleanup(c.Close)
		return c
	}
	_, err := open(100*time.Millisecond).Fetch(t.Context(), []string{"h1"})
	wantHalt(t, err, "hotel call: no connection")
	_, err = listAll(t.Context(), open(100*time.Millisecond), time.Time{})
	wantHalt(t, err, "listing: no connection")

	c := open(time.Minute)
	var run errgroup.Group
	run.Go(func() error {
		ids, err := listAll(t.Context(), c, time.Time{})
		wantList(t, "ids", ids, "h1", "h2")
		return err
	})
	eventually(t, "the outage is noticed", func() bool { return c.Stats().Down })
	back := &httptest.Server{
		Listener: must(net.Listen("tcp", closed.Listener.Addr().String())),
		Config:   &http.Server{Handler: http.HandlerFunc(newSupplier(2, nil).serve)},
	}
	back.Start()
	defer back.Close()
	wantEqual(t, "error", run.Wait(), nil)
}

func TestBrokenHotelsAreNoOutage(t *testing.T) {
	t.Parallel()
	first := func(n int) []string { return newSupplier(n, nil).ids }
	for name, scene := range map[string]struct{ broken, fetched, known []string }{
		"a few among many":              {broken: []string{"h150", "h20", "h200"}, fetched: first(200)},
		"one alone on a first run":      {broken: first(1), fetched: first(1)},
		"a replay of only broken ones":  {broken: first(30), fetched: first(30), known: []string{"h100"}},
		"the known ones broke or left":  {broken: []string{"h1", "h100"}, fetched: first(1), known: []string{"h100", "gone"}},
		"the only known one is at hand": {broken: first(1), fetched: first(1), known: first(1)},
		"the first of a first run":      {broken: first(12), fetched: first(40)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSupplier(2000, func(v visit) bool {
				return v.id == "gone" && v.send(404, "") || slices.Contains(scene.broken, v.id) && v.send(500, "")
			})
			log, lines := test.NewNullLogger()
			c := s.connect(t, knowing(scene.known...), func(o *Options) { o.Log = log })
			want := slices.DeleteFunc(slices.Sorted(slices.Values(scene.broken)), func(id string) bool { return !slices.Contains(scene.fetched, id) })
			wantList(t, "failures", must(fetchAll(t.Context(), c, scene.fetched)), want...)
			wantEqual(t, "log lines", len(lines.AllEntries()), 0)
			wantEqual(t, "attempts", s.visitsTo("/"+want[0]), 4)
		})
	}
}

func TestRefusedKeyHalts(t *testing.T) {
	t.Parallel()
	echo := func(v visit) bool {
		return v.send(401, `{"error":"unknown key `+v.request.Header.Get("X-API-Key")+`"}`)
	}
	for name, act := range map[string]func(*Client) error{
		"listing":   func(c *Client) error { _, err := listAll(t.Context(), c, time.Time{}); return err },
		"one hotel": func(c *Client) error { _, err := c.Fetch(t.Context(), []string{"h1"}); return err },
		"many":      func(c *Client) error { _, err := fetchAll(t.Context(), c, newSupplier(50, nil).ids); return err },
	} {
		for _, known := range [][]string{nil, {"h98", "h99"}} {
			c := newSupplier(100, echo).connect(t, knowing(known...))
			err := act(c)
			wantHalt(t, err, "refused the API key", "HTTP 401", "unknown key [redacted]", "HOTELSYNC_API_KEY")
			if strings.Contains(err.Error(), testKey) || c.Stats().Requests > 20 {
				t.Errorf("%s: %v, after %d requests", name, err, c.Stats().Requests)
			}
		}
	}
}

func TestKeyThatLacksOneEndpointHalts(t *testing.T) {
	t.Parallel()
	s := newSupplier(100, func(v visit) bool { return v.content && v.send(403, "") })
	_, err := fetchAll(t.Context(), s.connect(t), s.ids)
	wantHalt(t, err, "refused the API key (content call: HTTP 403)")
}

func TestOneForbiddenHotelDoesNotHalt(t *testing.T) {
	t.Parallel()
	for _, hotels := range []int{1, 20} {
		c := newSupplier(hotels, func(v visit) bool { return v.id == "h1" && v.send(403, "") }).connect(t)
		wantFailure(t, fetchOne(t, c, "h1"), "hotel call: HTTP 403", 4)
		wantRows(t, fetchOne(t, c, "h2"), hotel.Rooms, "r1|-|-|-|-")
	}
}
