package upstream

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"hotelsync/internal/testkit/nine"
)

const plainListing = `name: test
listing: {path: /list, ids: "[*]"}`

func TestOnlyTheIDsAtFaultInAGroupFail(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, plainListing+`
outcomes: [{when: error == 'not found', is: gone}]
calls:
  - {name: hotels, method: POST, path: /h, body: {codes: "{ids:number}", full: true}, max_ids: 16,
     root: "[*]", id: code, tables: {hotels: {name: name}}}`))
	var mu sync.Mutex
	var asked []string
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			Codes []json.RawMessage
			Full  bool
		}
		if json.NewDecoder(r.Body).Decode(&body) != nil || !body.Full || r.Header.Get("Content-Type") != "application/json" {
			w.WriteHeader(400)
			return
		}
		var codes, hotels []string
		for _, code := range body.Codes {
			codes = append(codes, string(code))
			if string(code) != "9" && (string(code) != "12" || len(body.Codes) == 1) {
				hotels = append(hotels, fmt.Sprintf(`{"code":%s,"name":"Inn"}`, code))
			}
		}
		mu.Lock()
		defer mu.Unlock()
		asked = append(asked, strings.Join(codes, " "))
		switch {
		case slices.Contains(codes, "3"):
			w.WriteHeader(500)
		case hotels == nil:
			fmt.Fprint(w, `{"error":"not found"}`)
		default:
			fmt.Fprintf(w, "[%s]", strings.Join(hotels, ","))
		}
	}), knowing("99"))

	ids := strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 007 a,b")
	for i, result := range must(c.Fetch(t.Context(), ids)) {
		wantEqual(t, "id", result.ID, ids[i])
		switch result.ID {
		case "3":
			wantFailure(t, result, "hotels call: HTTP 500", 4)
		case "9":
			wantEqual(t, "gone", result.Gone, true)
		default:
			wantRows(t, result, nine.Hotels, "Inn|-|-|-|-|-")
		}
	}
	for _, want := range []string{"5 6 7 8", "9", "12", `"a,b"`, `9 10 11 12 13 14 15 "007"`} {
		if !slices.Contains(asked, want) {
			t.Errorf("never asked for %s: %q", want, asked)
		}
	}
}

func TestCallsForOneWithinGroupsFillTheRate(t *testing.T) {
	profile := must(loadText(t, plainListing+`
calls:
  - {name: hotels, path: "/h/{ids}", max_ids: 200, root: "[*]", id: id, tables: {hotels: {name: id}}}
  - {name: photos, path: "/p/{id}", root: photos, tables: {hotel_images: {each: "@", url: "@"}}}`))
	synctest.Test(t, func(t *testing.T) {
		c := simulate(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(200 * time.Millisecond)
			if ids, many := strings.CutPrefix(r.URL.Path, "/h/"); many {
				fmt.Fprint(w, "[", joined(strings.Split(ids, ","), func(id string) string { return `{"id":` + id + "}" }), "]")
			} else {
				fmt.Fprintf(w, `{"photos":[%q]}`, r.URL.Path)
			}
		}))
		c.SetRate(100)
		began, groups := time.Now(), c.Fetchers()
		var fetchers sync.WaitGroup
		for group := range groups {
			fetchers.Go(func() {
				for _, result := range must(c.Fetch(t.Context(), numbers(200*group, 200*group+199))) {
					wantRows(t, result, nine.Images, "1|/p/"+result.ID+"|-|false")
				}
			})
		}
		fetchers.Wait()
		atFullRate := time.Duration(groups) * 2 * time.Second
		wantBetween(t, "time taken", time.Since(began), atFullRate, atFullRate*11/10)
	})
}

func TestOptionalCall(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, plainListing+`
calls:
  - {name: hotel, path: "/h/{id}", tables: {hotels: {name: name}}}
  - {name: photos, path: "/p/{id}", optional: true, root: photos, tables: {hotel_images: {each: "@", url: "@"}}}`))
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := map[string]int{"/p/none": 404, "/p/broken": 500}[r.URL.Path]; status != 0 {
			w.WriteHeader(status)
		}
		fmt.Fprint(w, `{"name":"Inn","photos":["a.jpg"]}`)
	}))
	wantRows(t, fetchOne(t, c, "good"), nine.Images, "1|a.jpg|-|false")

	none := fetchOne(t, c, "none")
	wantRows(t, none, nine.Images)
	wantEqual(t, "failure", none.Failure, nil)
	wantEqual(t, "unknown", none.Record.Unknown, 0)

	broken := fetchOne(t, c, "broken")
	wantRows(t, broken, nine.Hotels, "Inn|-|-|-|-|-")
	wantFailure(t, broken, "photos call: HTTP 500", 4)
	wantEqual(t, "unknown", broken.Record.Unknown, nine.Images.Set()|nine.Summaries.Set())
}

func TestARedirectKeepsTheBodyUnlessTheProfileGivesItAMeaning(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, plainListing+`
outcomes: [{status: 301, is: gone}]
calls: [{name: hotel, method: POST, path: "/h/{id}", body: {name: Inn}, tables: {hotels: {name: name}}}]`))
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := map[string]int{"/h/moved": 307, "/h/closed": 301}[r.URL.Path]; status != 0 {
			http.Redirect(w, r, "/echo", status)
			return
		}
		_, _ = w.Write(must(io.ReadAll(r.Body)))
	}))
	wantRows(t, fetchOne(t, c, "moved"), nine.Hotels, "Inn|-|-|-|-|-")
	wantEqual(t, "result", fetchOne(t, c, "closed"), Result{ID: "closed", Gone: true})
	wantEqual(t, "requests", c.Stats().Requests, 3)
}

func TestKindsOfAuthAreSentAndRedacted(t *testing.T) {
	t.Parallel()
	header := func(name string) func(*http.Request) string {
		return func(r *http.Request) string { return r.Header.Get(name) }
	}
	mac := hmac.New(sha256.New, []byte(testSecret))
	_, _ = io.WriteString(mac, "v1:"+testKey)
	for auth, test := range map[string]struct {
		read            func(*http.Request) string
		want, wantShown string
	}{
		`{headers: {X-Key: "{key}"}}`: {header("X-Key"), testKey, "[redacted]"},
		`{bearer: "{key}"}`:           {header("Authorization"), "Bearer " + testKey, "Bearer [redacted]"},
		`{query: {k: "{key}"}}`:       {func(r *http.Request) string { return r.URL.RawQuery }, "k=" + url.QueryEscape(testKey), "k=[redacted]"},
		`{basic: {user: api, password: "{secret}"}}`: {
			header("Authorization"), "Basic " + base64.StdEncoding.EncodeToString([]byte("api:"+testSecret)), "Basic [redacted]",
		},
		`{signature: {hash: sha256, hmac_key: "{secret}", of: "v1:{key}", encoding: base64}, headers: {X-Sig: "{signature}"}}`: {
			header("X-Sig"), base64.StdEncoding.EncodeToString(mac.Sum(nil)), "[redacted]",
		},
	} {
		c := connect(t, must(loadText(t, plainListing+"\nauth: "+auth+oneCall)), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			wantEqual(t, auth, test.read(r), test.want)
			http.Error(w, test.read(r), 400)
		}))
		wantEqual(t, auth, fetchOne(t, c, "h1").Failure.Detail, "hotel call: HTTP 400: "+test.wantShown)
		wantEqual(t, "base64", c.Redact("x "+base64.StdEncoding.EncodeToString([]byte(testSecret))), "x [redacted]")
	}
}

func TestEachAttemptIsSignedAfresh(t *testing.T) {
	t.Parallel()
	var times sync.Map
	profile := must(loadText(t, plainListing+"\nauth: {headers: {X-Time: '{time_ms}'}}"+oneCall))
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, repeated := times.LoadOrStore(r.Header.Get("X-Time"), true); repeated {
			t.Error("an attempt reused the time of another")
		}
		w.Header().Set("Retry-After", "0.1")
		w.WriteHeader(500)
	}))
	wantFailure(t, fetchOne(t, c, "h1"), "hotel call: HTTP 500", 4)
}
