package upstream

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"hotelsync/internal/testkit/nine"

	"github.com/sirupsen/logrus/hooks/test"
)

func wantHalt(t *testing.T, err error, cause Cause, parts ...string) {
	t.Helper()
	if halt, ok := errors.AsType[*Halt](err); !ok || halt.Cause != cause {
		t.Fatalf("got %#v, want a halt for %s", err, cause)
	}
	wantError(t, err, parts...)
}

var outages = map[string]func(visit) bool{
	"everything":     func(v visit) bool { return v.send(503, "") },
	"hotel calls":    func(v visit) bool { return v.id != "" && v.send(500, "") },
	"content call":   func(v visit) bool { return v.content && v.send(500, "") },
	"HTML":           func(v visit) bool { return v.send(200, "<html>maintenance</html>") },
	"error document": func(v visit) bool { return v.send(200, `{"error":"busy"}`) },
	"no replies":     func(visit) bool { panic(http.ErrAbortHandler) },
	"silence":        func(v visit) bool { <-v.request.Context().Done(); return true },
}

func TestOutageBlamesNoHotel(t *testing.T) {
	for name, down := range outages {
		for start, scene := range map[string]struct {
			after time.Duration
			known []string
		}{"first run": {}, "later run": {known: []string{"h1", "h2", "h20"}}, "mid-run": {after: 70 * time.Millisecond}} {
			onFakeClock(t, name+", "+start, func(t *testing.T) {
				length := 3 * time.Minute
				if name == "everything" || name == "silence" { // silence is slow to examine, as each probe times out
					length = 20 * time.Minute
				}
				isDown, began := during(scene.after, length), time.Now()
				s := newSupplier(20, func(v visit) bool { return isDown() && down(v) })
				log, lines := test.NewNullLogger()
				c := s.simulate(t, knowing(scene.known...), func(o *Options) { o.Log = log })
				time.AfterFunc(length-time.Second, func() { wantEqual(t, "down", c.Stats().Down, true) })
				wantList(t, "failures", must(fetchAll(t.Context(), c, s.ids)))
				wantBetween(t, "time taken", time.Since(began), length, length+time.Minute)
				wantBetween(t, "requests", c.Stats().Requests, 40, 40+300)
				wantEqual(t, "down", c.Stats().Down, false)
				wantEqual(t, "log lines", len(lines.AllEntries()), 2)
			})
		}
	}
}

func TestOutagesOfAnyLengthBlameOnlyBrokenHotels(t *testing.T) {
	broken := []string{"h15", "h28", "h5"}
	for name, down := range outages {
		for length := 100 * time.Millisecond; length < 5*time.Minute; length *= 3 {
			onFakeClock(t, fmt.Sprint(name, ", ", length), func(t *testing.T) {
				first, second := during(300*time.Millisecond, length), during(length+2*time.Second, length)
				s := newSupplier(30, func(v visit) bool {
					return (first() || second()) && down(v) || slices.Contains(broken, v.id) && v.send(500, "")
				})
				c := s.simulateCheaply(t)
				c.SetRate(20)
				wantList(t, "failures", must(fetchAll(t.Context(), c, s.ids)), broken...)
			})
		}
	}
}

func TestAnOutageThatEndsWhileItIsExaminedBlamesNoHotel(t *testing.T) {
	for name, shortest := range map[string]time.Duration{"everything": 500 * time.Millisecond, "content call": 750 * time.Millisecond} {
		for length := shortest; length < 6*time.Second; length += 500 * time.Millisecond {
			onFakeClock(t, fmt.Sprint(name, ", ", length), func(t *testing.T) {
				isDown := during(700*time.Millisecond, length)
				s := newSupplier(60, func(v visit) bool {
					time.Sleep(100 * time.Millisecond)
					return isDown() && outages[name](v)
				})
				// Hotels use up their retries sooner than probes get through the quota.
				c := s.simulateCheaply(t, func(o *Options) { o.RetryWait = 10 * time.Millisecond })
				c.SetRate(100)
				wantList(t, "failures", must(fetchWith(t.Context(), c, 30, s.ids)))
			})
		}
	}
}

// downUntilProbed ends an outage just as the witness is asked, so that no probe sees it.
// The witness is slow, which lets everyone else use up their retries first.
func downUntilProbed(witness string, down func(visit) bool) func(visit) bool {
	var back atomic.Bool
	return func(v visit) bool {
		if v.id == witness && !back.Load() {
			time.Sleep(10 * time.Second)
			back.Store(true)
		}
		return !back.Load() && down(v)
	}
}

func TestAnOutageThatNoProbeSeesBlamesNoHotel(t *testing.T) {
	for _, name := range []string{"everything", "content call", "no replies"} {
		for _, hotels := range []int{1, 3, 40} {
			onFakeClock(t, fmt.Sprint(name, ", ", hotels), func(t *testing.T) {
				s := newSupplier(hotels, downUntilProbed("h99", outages[name]))
				wantList(t, "failures", must(fetchWith(t.Context(), s.simulate(t, knowing("h99")), hotels, s.ids)))
			})
		}
	}
}

func TestAnOutageThatNoProbeSeesFailsNoListing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSupplier(2, downUntilProbed("h99", outages["everything"])).simulate(t, knowing("h99"))
		ids, err := listAll(t.Context(), c, time.Time{})
		wantEqual(t, "error", err, nil)
		wantList(t, "ids", ids, "h1", "h2")
	})
}

func TestAnOutageThatNoProbeSeesCostsNoRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		down := downUntilProbed("h99", outages["everything"])
		var afterwards atomic.Int64
		s := newSupplier(40, func(v visit) bool {
			return down(v) || (v.id == "h1" && afterwards.Add(1) <= 3 || v.id == "h2") && v.send(500, "")
		})
		wantList(t, "failures", must(fetchWith(t.Context(), s.simulate(t, knowing("h99")), 40, s.ids)), "h2")
	})
}

func TestHotelsCaughtInAnOutageKeepTheirRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isDown := during(0, time.Minute)
		var afterwards atomic.Int64
		c := newSupplier(3, func(v visit) bool {
			return (isDown() || v.id == "h1" && afterwards.Add(1) <= 3) && v.send(503, "")
		}).simulate(t, knowing("h2", "h3"))
		wantRows(t, fetchOne(t, c, "h1"), nine.Rooms, "r1|-|-|-|-")
	})
}

func TestOneOfTwoCallsWithTheSameNameCanBeDownAlone(t *testing.T) {
	profile := must(loadText(t, plainListing+`
calls:
  - {name: hotel, path: "/h/{id}", tables: {hotels: {name: name}}}
  - {name: hotel, path: "/p/{id}", root: photos, tables: {hotel_images: {each: "@", url: "@"}}}`))
	synctest.Test(t, func(t *testing.T) {
		isDown := during(0, 10*time.Minute)
		c := simulate(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if isDown() && strings.HasPrefix(r.URL.Path, "/p/") {
				w.WriteHeader(500)
			}
			fmt.Fprint(w, `{"name":"Inn","photos":[]}`)
		}), knowing("h99"))
		wantList(t, "failures", must(fetchWith(t.Context(), c, 2, newSupplier(20, nil).ids)))
	})
}

func TestOutagePastThePatienceHalts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := newSupplier(1, func(v visit) bool { return v.send(502, "") }).simulate(t, knowing("h9")), time.Now()
		_, err := c.Fetch(t.Context(), []string{"h1"})
		wantHalt(t, err, SupplierDown, "down for longer than the patience of 30m0s", "HTTP 502")
		wantBetween(t, "time taken", time.Since(began), 30*time.Minute, 31*time.Minute)
		_, err = listAll(t.Context(), c, time.Time{})
		wantHalt(t, err, SupplierDown, "down for longer")
	})
}

func TestNoShareOfTheRateUsesNoPatience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isDown := during(0, 80*time.Minute)
		c := newSupplier(1, func(v visit) bool { return isDown() && v.send(502, "") }).simulate(t, knowing("h9"))
		time.AfterFunc(10*time.Minute, func() { c.SetRate(0) })
		time.AfterFunc(70*time.Minute, func() { c.SetRate(50) })
		wantRows(t, fetchOne(t, c, "h1"), nine.Rooms, "r1|-|-|-|-")
	})
}

func TestUnreachableSupplierIsAnOutage(t *testing.T) {
	refusing := func(t *testing.T, length time.Duration) *Client {
		c, isDown := newSupplier(2, nil).simulate(t), during(0, length)
		dial := c.sender.HTTP.DialContext
		c.sender.HTTP.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
			if time.Sleep(time.Millisecond); isDown() {
				return nil, &net.OpError{Op: "dial", Net: network, Err: syscall.ECONNREFUSED}
			}
			return dial(ctx, network, address)
		}
		return c
	}
	synctest.Test(t, func(t *testing.T) {
		_, err := refusing(t, time.Hour).Fetch(t.Context(), []string{"h1"})
		wantHalt(t, err, SupplierDown, "hotel call: no connection")
		_, err = listAll(t.Context(), refusing(t, time.Hour), time.Time{})
		wantHalt(t, err, SupplierDown, "listing: no connection")
		wantList(t, "ids", must(listAll(t.Context(), refusing(t, 20*time.Minute), time.Time{})), "h1", "h2")
		wantRows(t, fetchOne(t, refusing(t, 20*time.Minute), "h1"), nine.Rooms, "r1|-|-|-|-")
	})
}

func TestBrokenHotelsAreNoOutage(t *testing.T) {
	first := func(n int) []string { return newSupplier(n, nil).ids }
	for name, scene := range map[string]struct{ broken, fetched, known []string }{
		"a few among many":              {broken: []string{"h150", "h20", "h200"}, fetched: first(200)},
		"one alone on a first run":      {broken: first(1), fetched: first(1)},
		"a replay of only broken ones":  {broken: first(30), fetched: first(30), known: []string{"h100"}},
		"the known ones broke or left":  {broken: []string{"h1", "h100"}, fetched: first(1), known: []string{"h100", "gone"}},
		"the only known one is at hand": {broken: first(1), fetched: first(1), known: first(1)},
		"the first of a first run":      {broken: first(12), fetched: first(40)},
	} {
		onFakeClock(t, name, func(t *testing.T) {
			s := newSupplier(300, func(v visit) bool {
				return v.id == "gone" && v.send(404, "") || slices.Contains(scene.broken, v.id) && v.send(500, "")
			})
			log, lines := test.NewNullLogger()
			c := s.simulate(t, knowing(scene.known...), func(o *Options) { o.Log = log })
			want := slices.DeleteFunc(slices.Sorted(slices.Values(scene.broken)), func(id string) bool { return !slices.Contains(scene.fetched, id) })
			wantList(t, "failures", must(fetchAll(t.Context(), c, scene.fetched)), want...)
			wantEqual(t, "log lines", len(lines.AllEntries()), 0)
			wantEqual(t, "attempts", s.visitsTo("/"+want[0]), 4)
		})
	}
}

func TestRefusedKeyHaltsWithinSeconds(t *testing.T) {
	many := func(ctx context.Context, c *Client) error {
		_, err := fetchAll(ctx, c, newSupplier(100, nil).ids)
		return err
	}
	for name, scene := range map[string]struct {
		after time.Duration
		act   func(context.Context, *Client) error
	}{
		"listing":   {act: func(ctx context.Context, c *Client) error { _, err := listAll(ctx, c, time.Time{}); return err }},
		"one hotel": {act: func(ctx context.Context, c *Client) error { _, err := c.Fetch(ctx, []string{"h1"}); return err }},
		"many":      {act: many},
		"mid-run":   {act: many, after: 200 * time.Millisecond},
	} {
		for _, known := range [][]string{nil, {"h98", "h99"}} {
			onFakeClock(t, fmt.Sprint(name, known), func(t *testing.T) {
				revoked, began := during(scene.after, time.Hour), time.Now()
				c := newSupplier(100, func(v visit) bool {
					return revoked() && v.send(401, `{"error":"unknown key `+v.request.Header.Get("X-API-Key")+`"}`)
				}).simulate(t, knowing(known...))
				wantHalt(t, scene.act(t.Context(), c), KeyRefused, "refused the API key", "HTTP 401", "unknown key [redacted]\"", "HOTELSYNC_API_KEY")
				wantBetween(t, "time taken", time.Since(began), 0, time.Second)
			})
		}
	}
}

func TestKeyRefusedAfterAnOutageHalts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isDown := during(0, time.Minute)
		s := newSupplier(100, func(v visit) bool { return isDown() && v.send(503, "") || v.send(401, "") })
		_, err := fetchAll(t.Context(), s.simulate(t), s.ids)
		wantHalt(t, err, KeyRefused, "refused the API key")
	})
}

func TestKeyThatLacksOneEndpointHalts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSupplier(100, func(v visit) bool { return v.content && v.send(403, "") })
		_, err := fetchAll(t.Context(), s.simulate(t), s.ids)
		wantHalt(t, err, KeyRefused, "refused the API key (content call: HTTP 403)")
	})
}

func TestOneForbiddenHotelDoesNotHalt(t *testing.T) {
	for _, hotels := range []int{1, 20} {
		onFakeClock(t, fmt.Sprint(hotels), func(t *testing.T) {
			c := newSupplier(hotels, func(v visit) bool { return v.id == "h1" && v.send(403, "") }).simulate(t)
			wantFailure(t, fetchOne(t, c, "h1"), "hotel call: HTTP 403", 4)
			wantRows(t, fetchOne(t, c, "h2"), nine.Rooms, "r1|-|-|-|-")
		})
	}
}
