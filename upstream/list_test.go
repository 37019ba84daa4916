package upstream

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sirupsen/logrus/hooks/test"
)

// pages answers the listing by cursor, and with 500 for any other cursor.
func pages(byCursor map[string]string) func(visit) bool {
	return func(v visit) bool {
		if body, ok := byCursor[v.request.URL.Query().Get("cursor")]; v.id == "" {
			return ok && v.send(200, body) || v.send(500, "")
		}
		return false
	}
}

func TestListingReadsOnToTheNullCursor(t *testing.T) {
	t.Parallel()
	log, lines := test.NewNullLogger()
	c := newSupplier(0, pages(map[string]string{
		"":      page(`"a&b c"`, "h1", "h2"),
		"a&b c": page(`7`),
		"7":     page(`"last"`, "h1", "h2"),
		"last":  `{"next_cursor":null,"hotels":[{"id":9007199254740992},{"id":9007199254740993},{"id":""},{"id":null},{"id":"a\u0000"}]}`,
	})).connect(t, func(o *Options) { o.Log = log })
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "h1", "h2", "h1", "h2", "9007199254740992", "9007199254740993")
	wantEqual(t, "requests", c.Stats().Requests, 4)
	wantEqual(t, "skipped", fmt.Sprint(lines.LastEntry().Data["count"]), "3")
}

func TestEmptyListingIsNoError(t *testing.T) {
	t.Parallel()
	wantList(t, "ids", must(listAll(t.Context(), newSupplier(0, nil).connect(t), time.Time{})))
}

func TestListingSendsSinceAndStopsAtTheCallersError(t *testing.T) {
	t.Parallel()
	c := newSupplier(0, func(v visit) bool { return v.send(200, page(`"more"`, v.request.URL.RawQuery)) }).connect(t)
	stop := errors.New("stop")
	err := c.List(t.Context(), time.Date(2026, 1, 2, 4, 0, 0, 0, time.FixedZone("", 3600)), func(ids []string) error {
		wantList(t, "query", ids, "limit=1000&changed_since=2026-01-02T03%3A00%3A00Z")
		return stop
	})
	wantEqual(t, "error", err, stop)
}

func TestBadListingsFailAndSayWhy(t *testing.T) {
	t.Parallel()
	for want, hook := range map[string]func(visit) bool{
		"page 1 of the listing: the reply is not whole, valid JSON: <html>": pages(map[string]string{"": "<html>busy</html>"}),
		"page 1 of the listing: HTTP 500 (attempts: 4)":                     pages(nil),
		"page 2 of the listing: HTTP 500":                                   pages(map[string]string{"": page(`"2"`, "h1")}),
		"page 1 of the listing: HTTP 404 (attempts: 1)":                     func(v visit) bool { return v.send(404, "") },
		"page 2 of the listing: its next cursor repeats":                    pages(map[string]string{"": page(`"a"`, "h1"), "a": page(`"a"`, "h2")}),
		"page 3 of the listing: its next cursor repeats":                    pages(map[string]string{"": page(`"a"`), "a": page(`"b"`), "b": page(`"a"`)}),
		`expects: {"error":"busy"}`:                                         pages(map[string]string{"": `{"error":"busy"}`}),
		`expects: {"hotels":[]}`:                                            pages(map[string]string{"": `{"hotels":[]}`}),
		"hotels is not an array":                                            pages(map[string]string{"": `{"hotels":"busy","next_cursor":null}`}),
		"not text or a number":                                              pages(map[string]string{"": page(`{}`)}),
	} {
		for _, known := range [][]string{nil, {"h7"}} {
			_, err := listAll(t.Context(), newSupplier(0, hook).connect(t, knowing(known...)), time.Time{})
			wantError(t, err, want)
			if _, halted := errors.AsType[*Halt](err); halted {
				t.Errorf("%s: halted", want)
			}
		}
	}
}

func TestListingWithFreshCursorsButNoNewHotelsFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSupplier(0, func(v visit) bool { return v.send(200, page(strconv.Itoa(v.count), "h1")) })
		_, err := listAll(t.Context(), s.simulateCheaply(t), time.Time{})
		wantError(t, err, "page 1002 of the listing", "held nothing new")
	})
}

func TestListingWaitsOutAnOutage(t *testing.T) {
	for name, after := range map[string]time.Duration{"first page": 0, "second page": simulatedLatency + 1} {
		onFakeClock(t, name, func(t *testing.T) {
			isDown, listing := during(after, 10*time.Minute), pages(map[string]string{"": page(`"2"`, "h1"), "2": page("null", "h2")})
			c := newSupplier(0, func(v visit) bool { return isDown() && v.send(503, "") || listing(v) }).simulate(t)
			wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "h1", "h2")
		})
	}
}

const oneCall = `
calls: [{name: hotel, path: "/h/{id}", tables: {hotels: {name: name}}}]`

func TestKindsOfPaging(t *testing.T) {
	t.Parallel()
	all := []string{"a", "b", "c", "d", "e"}
	// The server never gives more than two, whatever is asked.
	from := func(offset int) string {
		return string(must(json.Marshal(all[min(offset, 5):min(offset+2, 5)])))
	}
	number := func(r *http.Request, name string) int { n, _ := strconv.Atoi(r.URL.Query().Get(name)); return n }
	for listing, serve := range map[string]func(*http.Request) string{
		``: func(*http.Request) string { return `["a","b","c","d","e"]` },
		`paging: offset, page_size: 3, query: {o: "{offset}", n: "{limit}"}`: func(r *http.Request) string { return from(number(r, "o")) },
		`paging: range, page_size: 3, query: {f: "{from}", t: "{to}"}`:       func(r *http.Request) string { return from(number(r, "f") - 1) },
		`paging: page, query: {p: "{page}"}`:                                 func(r *http.Request) string { return from(2*number(r, "p") - 2) },
		`paging: link, next: next`: func(r *http.Request) string {
			if o := number(r, "o"); o < 4 {
				return from(o) + fmt.Sprintf(`,"next":"?o=%d&key=stale"`, o+2)
			}
			return from(4)
		},
		`paging: cursor, next: next, method: POST, page_size: 2, body: {after: "{cursor:number}", n: "{limit}"}`: func(r *http.Request) string {
			return map[string]string{`{"n":2}`: from(0) + `,"next":2`, `{"after":2,"n":2}`: `["c","d","e"]`}[string(must(io.ReadAll(r.Body)))]
		},
	} {
		profile := must(loadText(t, `name: test
auth: {query: {key: "{key}"}}
listing: {path: /list, ids: "ids[*]", `+listing+`}`+oneCall))
		c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			wantList(t, "key", r.URL.Query()["key"], testKey)
			fmt.Fprintf(w, `{"ids":%s}`, serve(r))
		}))
		wantList(t, listing, must(listAll(t.Context(), c, time.Time{})), all...)
		_, err := listAll(t.Context(), c, time.Now())
		wantError(t, err, "cannot list changes")
	}
}

func TestSinceInEachFormatAndInABody(t *testing.T) {
	t.Parallel()
	for format, want := range map[string]string{
		"rfc3339": `"2026-03-01T12:00:00Z"`, "date": `"2026-03-01"`, "unix": "1772366400", "unix_ms": "1772366400000",
	} {
		profile := must(loadText(t, `name: test
listing:
  {path: /list, ids: "[*]", method: POST, since_format: `+format+`,
   body: {filter: {after: "{since:number}"}, fields: [id, 1.5, True, null]}}`+oneCall))
		c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, "[%q]", must(io.ReadAll(r.Body)))
		}))
		const fields = `"fields":["id",1.5,true,null]}`
		wantList(t, format, must(listAll(t.Context(), c, lastWeek)), `{"filter":{"after":`+want+"},"+fields)
		wantList(t, "full listing", must(listAll(t.Context(), c, time.Time{})), `{"filter":{},`+fields)
	}
}

func TestPagingThatGoesNowhereFails(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ listing, link, body, want string }{
		{`paging: offset, query: {o: "{offset}"}`, "", `{"ids":[1]}`, "repeats an earlier page"},
		{`paging: offset, query: {o: "{offset}"}`, "", `{"error":"busy"}`, "holds no list"},
		{`paging: link`, `</list?p=2>; rel=next`, `{"ids":[1]}`, "repeats an earlier one"},
		{`paging: link`, `</a>; rel="prev", <http://127.0.0.1:1/list>; rel="next"`, `{"ids":[1]}`, "another port"},
	} {
		profile := must(loadText(t, `name: test
listing: {path: /list, ids: "ids[*]", `+test.listing+`}`+oneCall))
		c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Link", strings.TrimSpace(test.link))
			fmt.Fprint(w, test.body)
		}))
		_, err := listAll(t.Context(), c, time.Time{})
		wantError(t, err, test.want)
	}
}
