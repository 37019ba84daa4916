package upstream

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"

	"golang.org/x/text/encoding/unicode"
)

func TestMistakesAreRefusedWithLineAndSuggestion(t *testing.T) {
	t.Parallel()
	source := string(must(Source("reference")))
	for _, test := range []struct{ old, mistake, want string }{
		{"description: The", "descriptions: The", `did you mean "description"?`},
		{"postal_code: address", "postcode: address", `unknown column in hotel_locations; did you mean "postal_code"?`},
		{"hotel_rooms:", "rooms:", `did you mean "hotel_rooms"?`},
		{"hotel_ratings:", "hotel_summaries:", "worked out from the other tables"},
		{"paging: cursor", "paging: cursors", `did you mean "cursor"?`},
		{"page_size: 1000", "page_size: many", "whole number"},
		{`"{key}"`, `{key}`, "put it in quotes"},
		{`"{key}"`, `"{api_key}"`, "choose from key, secret"},
		{`"{cursor}"`, `"{curser}"`, `did you mean "cursor"?`},
		{"path: /v1/hotels\n", "path: /v1/hotels?a=1\n", "parameters go under query"},
		{"/v1/hotels/{id}/content", "/v1/content", "either {id} or {ids}"},
		{"hotels[*].id", "hotels.id", "must go through a list"},
		{"address.city", "address..city", `at ".city"`},
		{"address.city", "address/city", "a path looks like"},
		{"address.city", "^.city", "here there is none"},
		{"address.city", "a[?kind = 'x']", "expected ]"},
		{"address.city", "a[?kind == x]", "put text in quotes"},
		{"address.city", "a[?kind =~ '(']", "missing closing )"},
		{"address.city", "~", "need their quotes"},
		{"address.city", "{path: a, value: b}", "exactly one of"},
		{"address.city", "{path: a, lookup: cities}", `no table "cities"`},
		{"address.city", "{path: a, prefx: b}", `did you mean "prefix"?`},
		{"scale: scale", "scale: 5", "{value: 5}"},
		{"region: address.region", "city: address.region", "already defined"},
		{"- name: hotel\n", "- optional: true\n    name: hotel\n", "cannot be optional"},
	} {
		line := 1 + strings.Count(source[:strings.Index(source, test.old)], "\n")
		_, err := loadText(t, strings.Replace(source, test.old, test.mistake, 1))
		wantError(t, err, fmt.Sprintf("line %d: ", line), test.want)
	}
}

func TestMistakeInPagingIsReportedOnce(t *testing.T) {
	t.Parallel()
	for paging, want := range map[string]string{"paging: cursors": `did you mean "cursor"?`, "": "{cursor} needs paging: cursor"} {
		_, err := loadText(t, `name: test
listing:
  `+paging+`
  path: /list
  query: {after: "{cursor}"}
  ids: "[*]"`+oneCall)
		wantError(t, err, want)
		wantEqual(t, "problems", strings.Count(err.Error(), "line "), 1)
	}
}

func TestNamesMayHoldCombiningMarks(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, "name: cafe\u0301"+`
listing: {path: /list, ids: "[*]"}
calls: [{name: hotel, path: "/h/{id}", tables: {hotels: {name: नाम}}}]`))
	wantRows(t, mapOne(profile, "h1", `{"नाम":"Inn"}`), nine.Hotels, "Inn|-|-|-|-|-")
}

func TestIncompleteProfilesAreRefused(t *testing.T) {
	t.Parallel()
	second := plainListing + `
calls: [{name: a, path: "/{id}", tables: {hotels: {name: name}}}, {name: b, path: "/{id}", `
	for source, want := range map[string]string{
		"":                              "empty",
		"just words":                    "expected keys",
		"name: a\n---\nname: b":         "one profile",
		"name: &a [*a]":                 "aliases",
		"name: a\n\tcalls: []":          "indent with spaces",
		"name: a" + oneCall:             "listing: is required",
		plainListing + "\ncalls: []":    "must fill the column name",
		plainListing + "\ncalls: [7]":   "expected keys with values",
		second + "id: id}]":             "only costs quota",
		second + "max_ids: 5, id: id}]": "needs {ids}",
		second + "tables: {hotel_images: {each: all, url: url}}}]":         "needs id, root or expect",
		second + "id: id, tables: {hotel_images: {each: all}}}]":           "needs the column url",
		second + "id: id, tables: {hotel_ratings: {count: n, score: s}}}]": "needs its scale",
	} {
		_, err := loadText(t, source)
		wantError(t, err, want)
	}
	for length, want := range map[int]string{63: "listing: is required", 64: "up to 63 letters"} {
		_, err := loadText(t, "name: "+strings.Repeat("é", length)+oneCall)
		wantError(t, err, want)
	}
	_, err := LoadProfile("hotelbed")
	wantError(t, err, `did you mean "hotelbeds"?`)
	_, err = LoadProfile("absent.yaml")
	wantError(t, err, "absent.yaml", "no such file")
}

func TestFingerprintFollowsMeaningNotSpelling(t *testing.T) {
	t.Parallel()
	source, want := string(must(Source("hotelbeds"))), must(LoadProfile("hotelbeds")).Fingerprint()
	for name, variant := range map[string]string{
		"BOM":         "\uFEFF" + source,
		"CRLF":        strings.ReplaceAll(source, "\n", "\r\n"),
		"UTF-16":      must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)),
		"comments":    "---\n# mine\n" + source + "\n---\n",
		"order":       strings.Replace(source, "name: hotelbeds\n", "", 1) + "name: 'hotelbeds'",
		"description": strings.Replace(source, "APItude", "", 1),
	} {
		wantEqual(t, name, must(loadText(t, variant)).Fingerprint(), want)
	}
	if must(loadText(t, strings.Replace(source, "bigger/", "xl/", 1))).Fingerprint() == want {
		t.Error("a changed mapping kept its fingerprint")
	}
}

func TestWalkthroughInTheDocsWorks(t *testing.T) {
	t.Parallel()
	page := strings.ReplaceAll(string(must(os.ReadFile("../docs/profiles.md"))), "\r\n", "\n")
	block := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)[1]
	}
	h := mapOne(must(loadText(t, block("yaml"))), "", block("json"))
	wantRows(t, h, nine.Summaries, "Harbour Inn|Bristol|GB|1|1|2|https://img.acme.example/front.jpg|true")
	wantRows(t, h, nine.Ratings, "120|8.4")
}
