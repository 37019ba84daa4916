package upstream

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

// byQuery answers each raw query with its body, or with a bare status. Any other query fails the test.
func byQuery(t *testing.T, replies map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, known := replies[r.URL.RawQuery]
		if !known {
			t.Errorf("unexpected request for %s", r.URL)
			body = "400"
		}
		if status, err := strconv.Atoi(body); err == nil {
			w.WriteHeader(status)
			return
		}
		fmt.Fprint(w, body)
	}
}

// listOf is a page with a hotel for each letter, and further members.
func listOf(letters, members string) string {
	hotels := joined(strings.Split(letters, ""), func(id string) string { return `{"id":"` + id + `","name":"Inn"}` })
	return `{"list":[` + hotels + `]` + members + `}`
}

func TestListingsAndBulkPagesEndWhereTheyShould(t *testing.T) {
	t.Parallel()
	const numbered, ranged = `paging: page, query: {p: "{page}"}`, `paging: range, page_size: 2, query: {f: "{from}", t: "{to}"}`
	const five, more, noMore = `,"total":5`, `,"more":true`, `,"more":false`
	type replies = map[string]string
	for name, test := range map[string]struct {
		keys, want, shortfall string
		replies               replies
	}{
		"pages from 0": {numbered + ", first_page: 0, total: total", "abcde", "",
			replies{"p=0": listOf("ab", five), "p=1": listOf("cd", five), "p=2": listOf("e", five)}},
		"pages from 0, read from 1": {numbered + ", total: total", "cde", "3 hotels, but their total is 5",
			replies{"p=1": listOf("cd", five), "p=2": listOf("e", five), "p=3": listOf("", five)}},
		"an empty range in the middle": {ranged + ", total: total", "abe", "3 hotels, but their total is 5",
			replies{"f=1&t=2": listOf("ab", five), "f=3&t=4": listOf("", `,"total":0`), "f=5&t=6": listOf("e", five)}},
		"an empty first range": {ranged + ", total: total", "cde", "3 hotels, but their total is 5",
			replies{"f=1&t=2": listOf("", five), "f=3&t=4": listOf("cd", five), "f=5&t=6": listOf("e", five)}},
		"a hotel leaves, and the next slips onto a page that was read": {ranged + ", total: total", "abde", "4 hotels, but their total is 5",
			replies{"f=1&t=2": listOf("ab", five), "f=3&t=4": listOf("de", `,"total":4`)}},
		"a cursor that stops early": {`paging: cursor, next: next, total: total, query: {c: "{cursor}"}`, "ab", "2 hotels, but their total is 5",
			replies{"": listOf("ab", five)}},
		"more beside a cursor": {`paging: cursor, next: next, more: more, query: {c: "{cursor}"}`, "abc", "",
			replies{"": listOf("ab", more+`,"next":"x"`), "c=x": listOf("c", noMore+`,"next":"x"`)}},
		"more on an empty page": {numbered + ", more: more", "ab", "",
			replies{"p=1": listOf("a", more), "p=2": listOf("", more), "p=3": listOf("b", noMore)}},
		"204": {numbered, "ab", "", replies{"p=1": listOf("ab", ""), "p=2": "204"}},
		"204 too early": {numbered + ", total: total", "ab", "2 hotels, but their total is 5",
			replies{"p=1": listOf("ab", five), "p=2": "204"}},
		"404": {numbered + ", outcomes: {status: 404, is: end}", "ab", "", replies{"p=1": listOf("ab", ""), "p=2": "404"}},
		"an end with hotels": {numbered + ", outcomes: {when: done, is: end}", "abc", "",
			replies{"p=1": listOf("ab", ""), "p=2": listOf("c", `,"done":true`)}},
		"an escaped cursor": {`paging: cursor, next: next, query: {c: "{cursor:raw}"}`, "abc", "", replies{
			"": listOf("a", `,"next":"MTA%3D"`), "c=MTA%3D": listOf("b", `,"next":"a+b=&x #%"`), "c=a+b=%26x%20%23%25": listOf("c", ""),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			profile, err := loadText(t, `name: test
listing: {path: /list, ids: "list[*].id", `+test.keys+`}
bulk: {path: /list, root: "list[*]", id: id, tables: {hotels: {name: name}}, `+test.keys+`}`+oneCall)
			if err != nil {
				t.Fatal(err)
			}
			c := connect(t, profile, byQuery(t, test.replies))
			check := func(label, got, shortfall string, err error) {
				want := ""
				if test.shortfall != "" {
					want = "the pages of the " + label + " held " + test.shortfall
				}
				if err != nil || got != test.want || shortfall != want {
					t.Errorf("%s: got %q, %q, %v; want %q, %q", label, got, shortfall, err, test.want, want)
				}
			}
			got := ""
			listed, err := c.ReadListing(t.Context(), time.Time{}, func(ids []string) error { got += strings.Join(ids, ""); return nil })
			check("listing", got, listed.Shortfall, err)

			all, shortfall, err := readAll(t, c, Pass{})
			got = ""
			for _, result := range all.Results {
				got += result.ID
			}
			check("bulk request", got, shortfall, err)
		})
	}
}

func TestShortfallOfOneValueIsNotHiddenByAnother(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, `name: test
listing: {path: /list, query: {in: "{value}"}, ids: "list[*].id", total: total, for_each: {path: /list, values: "list[*].id"}}`+oneCall))
	c := connect(t, profile, byQuery(t, map[string]string{
		"": listOf("xyz", ""), "in=x": listOf("a", `,"total":2`), "in=y": listOf("bcd", `,"total":1`), "in=z": listOf("", `,"total":1`),
	}))
	listed := must(c.ReadListing(t.Context(), time.Time{}, func([]string) error { return nil }))
	wantEqual(t, "shortfall", listed.Shortfall, "the pages of the listing for x held 1 hotels, but their total is 2 (and 1 more fell short)")
}

func TestATotalFarTooHighCostsFewRequests(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, `name: test
listing: {path: /list, paging: page, page_size: 1, query: {p: "{page}"}, ids: "list[*].id", total: total}`+oneCall))
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, listOf("", `,"total":9999`)) }))
	listed := must(c.ReadListing(t.Context(), time.Time{}, func([]string) error { return nil }))
	wantEqual(t, "shortfall", listed.Shortfall, "the pages of the listing held 0 hotels, but their total is 9999")
	wantEqual(t, "requests", c.Stats().Requests, 100)
}

func TestMoreWithoutAWayOnFails(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, `name: test
listing: {path: /list, paging: cursor, next: next, more: more, query: {c: "{cursor}"}, ids: "list[*].id"}`+oneCall))
	_, err := listAll(t.Context(), connect(t, profile, byQuery(t, map[string]string{"": listOf("a", `,"more":true`)})), time.Time{})
	wantError(t, err, "says that there is more, but gives no cursor")
}

func TestEndingKeysInTheWrongPlaceAreRefused(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		`, first_page: 0}`: "goes only with paging: page",
		`, paging: page, query: {p: "{page}"}, first_page: -1}`: "0 or more",
		`, more: more}`:                       "needs paging",
		"}\noutcomes: {status: 404, is: end}": "only in the outcomes of a listing",
	} {
		_, err := loadText(t, `name: test
listing: {path: /list, ids: "[*]"`+keys+oneCall)
		wantError(t, err, want)
	}
}
