package upstream

import (
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unicode"
	"unicode/utf8"

	"hotelsync/internal/testkit/nine"
	"hotelsync/upstream/internal/transport"
)

func TestCleanRunMakesTwoCallsPerHotel(t *testing.T) {
	t.Parallel()
	s := newSupplier(200, nil)
	var observed atomic.Int64
	c := s.connect(t, knowing("h1"), func(o *Options) {
		o.Observe = func(outcome string, _ time.Duration) {
			if outcome == "ok" {
				observed.Add(1)
			}
		}
	})
	wantList(t, "failures", must(fetchAll(t.Context(), c, s.ids)))
	wantEqual(t, "requests", c.Stats().Requests, 400)
	wantEqual(t, "observed", observed.Load(), 400)
}

func TestOddIDsKeepTheirMeaningInTheURL(t *testing.T) {
	t.Parallel()
	c := newSupplier(0, nil).connect(t)
	for _, id := range []string{"a/b", "a?b=c", "a b", "酒店", ".", "..", "a,b", "50%", "a#b", "a+b", "x/content", "%2F"} {
		result := fetchOne(t, c, id)
		wantRows(t, result, nine.Rooms, "r1|-|-|-|-")
		wantEqual(t, "id", result.Record.ID, id)
	}
	wantFailure(t, fetchOne(t, c, ""), "the id is empty", 0)
}

func zipped(v visit, write func(io.Writer)) bool {
	v.Header().Set("Content-Encoding", "gzip")
	zip := must(gzip.NewWriterLevel(v, gzip.BestSpeed))
	write(zip)
	return zip.Close() == nil
}

func halfBody(v visit) {
	v.Header().Set("Content-Length", "100")
	v.send(200, `{"id":"h1",`)
	_ = http.NewResponseController(v.ResponseWriter).Flush()
}

func TestBadRepliesFailOnlyTheirHotel(t *testing.T) {
	t.Parallel()
	sends := func(status int, body string) func(visit) bool {
		return func(v visit) bool { return v.send(status, body) }
	}
	const invalid = "the reply is not whole, valid JSON"
	for name, test := range map[string]struct {
		reply    func(visit) bool
		cause    string
		attempts int
	}{
		"500":            {sends(500, "oops"), "HTTP 500", 4},
		"408":            {sends(408, ""), "HTTP 408", 4},
		"400":            {sends(400, ""), "HTTP 400", 1},
		"404":            {sends(404, ""), "HTTP 404", 1},
		"403":            {sends(403, ""), "HTTP 403", 4},
		"204":            {sends(204, ""), "HTTP 204 with an empty body", 4},
		"HTML":           {sends(200, "<html>busy</html>"), invalid, 4},
		"error document": {sends(200, `{"error":"busy"}`), notNamed, 4},
		"other hotel":    {sends(200, `{"id":"h2","rooms":[]}`), notNamed, 4},
		"trailing text":  {sends(200, `{"id":"h1"} x`), invalid, 4},
		"bad in unused":  {sends(200, `{"id":"h1","unused":[1,]}`), invalid, 4},
		"list as text":   {sends(200, `{"id":"h1","rooms":"unavailable"}`), "rooms is not an array", 4},
		"list as object": {sends(200, `{"id":"h1","rooms":{"error":"busy"}}`), "rooms is not an array", 4},
		"deep":           {sends(200, `{"id":"h1","x":`+strings.Repeat("[", 50_000)+strings.Repeat("]", 50_000)+"}"), invalid, 4},
		"tiny tokens":    {sends(200, `{"id":"h1","rooms":[`+strings.Repeat("0,", 200_000)+"0]}"), "the reply holds too many values", 1},
		"no reply":       {func(visit) bool { panic(http.ErrAbortHandler) }, "connection lost", 4},
		"cut short":      {func(v visit) bool { halfBody(v); panic(http.ErrAbortHandler) }, "the reply was cut short", 4},
		"endless zip": {func(v visit) bool {
			zipped(v, func(w io.Writer) {
				for spaces, err := []byte(strings.Repeat(" ", 1<<16)), error(nil); err == nil; {
					_, err = w.Write(spaces)
				}
			})
			return true
		}, "the reply is larger than the size limit", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSupplier(5, func(v visit) bool { return v.id == "h1" && v.content && test.reply(v) })
			c := s.connect(t, func(o *Options) { o.MaxReplyBytes = 2 << 20 })
			wantList(t, "other failures", must(fetchAll(t.Context(), c, s.ids[1:])))
			result := fetchOne(t, c, "h1")
			wantFailure(t, result, "content call: "+test.cause, test.attempts)
			wantEqual(t, "record", result.Record, nil)
			wantEqual(t, "requests that arrived", s.visitsTo("/h1/content"), test.attempts)
		})
	}
}

func TestSizeLimitIsExact(t *testing.T) {
	t.Parallel()
	// The repeats show that large replies give their places back.
	for limit, repeats := range map[int]int{1000: 1, transport.LargeReplyBytes: 1, transport.LargeReplyBytes + 1000: transport.LargeRepliesAtOnce + 1} {
		c := newSupplier(0, func(v visit) bool {
			body := fmt.Sprintf(`{"id":%q,"name":"Inn"}`, v.id)
			size := map[string]int{"fits": limit, "over": limit + 1}[v.id]
			return zipped(v, func(w io.Writer) { _, _ = io.WriteString(w, body+strings.Repeat(" ", size-len(body))) })
		}).connect(t, func(o *Options) { o.MaxReplyBytes = int64(limit) })
		for range repeats {
			wantRows(t, fetchOne(t, c, "fits"), nine.Hotels, "Inn|-|-|-|-|-")
			wantFailure(t, fetchOne(t, c, "over"), "hotel call: the reply is larger than the size limit", 1)
		}
	}
}

func TestLastRetryCanSucceed(t *testing.T) {
	t.Parallel()
	c := newSupplier(1, func(v visit) bool { return v.count <= 3 && v.send(503, "") }).connect(t)
	wantRows(t, fetchOne(t, c, "h1"), nine.Rooms, "r1|-|-|-|-")
	wantEqual(t, "requests", c.Stats().Requests, 8)
}

func TestFullHTTP2ConnectionsCostNoAttempt(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wantEqual(t, "HTTP version", r.ProtoMajor, 2)
		time.Sleep(5 * time.Millisecond)
		fmt.Fprintf(w, `{"id":%q,"name":"Inn"}`, strings.Split(r.URL.Path, "/")[3])
	}))
	server.EnableHTTP2, server.Config.HTTP2 = true, &http.HTTP2Config{MaxConcurrentStreams: 2}
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // spare connections are dropped in mid-handshake
	server.StartTLS()
	defer server.Close()
	c := must(New(must(LoadProfile("reference")), Options{BaseURL: server.URL}))
	defer c.Close()
	c.sender.HTTP.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
	fetchOne(t, c, "first")
	wantList(t, "failures", must(fetchAll(t.Context(), c, newSupplier(100, nil).ids)))
}

func TestEachAttemptHasADeadlineThatCoversTheBody(t *testing.T) {
	for name, begin := range map[string]func(visit){"no headers": func(visit) {}, "half the body": halfBody} {
		onFakeClock(t, name, func(t *testing.T) {
			s := newSupplier(20, func(v visit) bool {
				if v.id == "h1" {
					begin(v)
					<-v.request.Context().Done()
				}
				return v.id == "h1"
			})
			c, began := s.simulate(t, knowing("h2")), time.Now()
			wantFailure(t, fetchOne(t, c, "h1"), "hotel call: timed out", 4)
			wantBetween(t, "time taken", time.Since(began), 4*30*time.Second, 4*32*time.Second)
		})
	}
}

func TestRetriesPassTheLimiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := newSupplier(1, func(v visit) bool { return v.count <= 3 && v.send(500, "") }).simulate(t), time.Now()
		c.SetRate(0.1)
		wantRows(t, fetchOne(t, c, "h1"), nine.Rooms, "r1|-|-|-|-")
		wantBetween(t, "time for 8 attempts", time.Since(began), 70*time.Second, 72*time.Second)
	})
}

func TestRetryWaitsDouble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var arrivals []time.Time
		fetchOne(t, newSupplier(1, func(v visit) bool {
			arrivals = append(arrivals, time.Now())
			return v.send(500, "")
		}).simulate(t), "h1")
		for i, usual := range []time.Duration{500 * time.Millisecond, time.Second, 2 * time.Second} {
			wantBetween(t, "wait", arrivals[i+1].Sub(arrivals[i])-simulatedLatency, usual*3/4, usual*5/4)
		}
	})
}

func TestCancellationEndsEveryKindOfWait(t *testing.T) {
	for name, hook := range map[string]func(visit) bool{
		"reply":  func(v visit) bool { <-v.request.Context().Done(); return true },
		"retry":  func(v visit) bool { v.Header().Set("Retry-After", "50"); return v.send(500, "") },
		"quota":  func(v visit) bool { return v.throttle("600") },
		"outage": func(v visit) bool { return v.send(503, "") },
	} {
		onFakeClock(t, name, func(t *testing.T) {
			c, began := newSupplier(1, hook).simulate(t, knowing("h9")), time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
			defer cancel()
			if _, err := c.Fetch(ctx, []string{"h1"}); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v, want the context's error", err)
			}
			wantEqual(t, "time taken", time.Since(began), 20*time.Second)
		})
	}
}

func TestGoneOnTheFirstCallEndsTheFetch(t *testing.T) {
	t.Parallel()
	c := newSupplier(0, func(v visit) bool { return v.send(map[string]int{"a": 404, "b": 410}[v.id], "") }).connect(t)
	for _, id := range []string{"a", "b"} {
		wantEqual(t, "result", fetchOne(t, c, id), Result{ID: id, Gone: true})
	}
	wantEqual(t, "requests", c.Stats().Requests, 2)
}

func TestCredentialsNeverFollowARedirectToAnotherHost(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other host was called") }))
	defer other.Close()
	c := newSupplier(0, func(v visit) bool {
		target := map[string]string{"away": other.URL, "loop": "/v1/hotels/loop", "moved": "/v1/hotels/moved?again", "garbled": "http://%zz"}[v.id]
		if target == "" || v.content || v.request.URL.RawQuery != "" {
			return false
		}
		http.Redirect(v, v.request, target, http.StatusFound)
		return true
	}).connect(t)
	wantRows(t, fetchOne(t, c, "moved"), nine.Hotels, "Inn|-|-|-|-|-")
	wantFailure(t, fetchOne(t, c, "away"), "hotel call: HTTP 302 leads to another port, where the credentials must not go", 4)
	wantFailure(t, fetchOne(t, c, "garbled"), "hotel call: HTTP 302 is a redirect without a usable Location", 4)
	wantFailure(t, fetchOne(t, c, "loop"), "hotel call: too many redirects", 4)
}

func TestDetailIsOneRedactedLine(t *testing.T) {
	t.Parallel()
	for padding := 270; padding < 300; padding += 7 {
		c := newSupplier(0, func(v visit) bool {
			return v.send(500, "\x00\x1b[31m\xff\r\n"+strings.Repeat("x", padding)+testKey+strings.Repeat("é", 9000))
		}).connect(t)
		detail := fetchOne(t, c, "h1").Failure.Detail
		if !strings.HasPrefix(detail, "hotel call: HTTP 500: [31m") || len(detail) > 500 || !utf8.ValidString(detail) ||
			strings.ContainsFunc(detail, unicode.IsControl) || strings.Contains(detail, testKey[:3]) {
			t.Errorf("detail %q", detail)
		}
	}
}

func TestKeyEchoedInDataIsNotStored(t *testing.T) {
	t.Parallel()
	for _, echo := range []string{testKey, `key\/with+signs=1234`, `\u006bey/with\u002Bsigns\u003d1234`, url.QueryEscape(testKey)} {
		c := newSupplier(0, func(v visit) bool {
			return v.send(200, `{"name":"Inn of `+echo+`","id":"h1","type":"inn"}`)
		}).connect(t)
		wantRows(t, fetchOne(t, c, "h1"), nine.Hotels, "Inn of [redacted]|inn|-|-|-|-")
	}
}

func TestKeyThatIsANumberBreaksNoReply(t *testing.T) {
	t.Parallel()
	c := newSupplier(0, func(v visit) bool {
		return v.send(200, `{"id":"h1","name":"Inn","unused":0.123456789}`)
	}).connect(t, func(o *Options) { o.Key = "12345678" })
	wantRows(t, fetchOne(t, c, "h1"), nine.Hotels, "Inn|-|-|-|-|-")
}

func TestKeyIsMaskedHoweverItIsEscaped(t *testing.T) {
	t.Parallel()
	c := newSupplier(0, nil).connect(t)
	for _, echo := range []string{
		strings.ToUpper(testKey), `key\/with\u002Bsigns\u003d1234`, `key\\\/with\\u002bsigns=1234`, "key/with%2bsigns%3D1234",
		url.QueryEscape(url.QueryEscape(testKey)), "key&#x2F;with&#43;signs&equals;1234", "key/with signs=1234",
		strings.ReplaceAll(base64.StdEncoding.EncodeToString([]byte(testKey)), "=", `\u003d`),
	} {
		wantEqual(t, echo, c.Redact("bad key: "+echo+"."), "bad key: [redacted].")
	}
}

func TestNewRefusesBadOptions(t *testing.T) {
	t.Parallel()
	for want, options := range map[string]Options{
		"HOTELSYNC_UPSTREAM_URL":    {},
		"must look like":            {BaseURL: "localhost:8080"},
		"must not hold credentials": {BaseURL: "http://user:hunter2@127.0.0.1"},
		"line break":                {BaseURL: "http://127.0.0.1", Key: "a\nb"},
		"negative":                  {BaseURL: "http://127.0.0.1", Retries: -1},
	} {
		_, err := New(must(LoadProfile("reference")), options)
		wantError(t, err, want)
	}
}
