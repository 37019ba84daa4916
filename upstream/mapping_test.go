package upstream

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hotelsync/internal/testkit/nine"
)

func mapOne(profile *Profile, id string, replies ...string) Result {
	var saved [][]byte
	for _, reply := range replies {
		saved = append(saved, []byte(reply))
	}
	return must(Map(profile, id, saved))[0]
}

func TestOddValues(t *testing.T) {
	t.Parallel()
	reference := must(LoadProfile("reference"))
	for fields, want := range map[string]string{
		`"name":"a\u0000b"`:               "ab|-|-|-|-|-",
		`"name":"a\ud83db"`:               "a\uFFFDb|-|-|-|-|-",
		`"name":"\ud83d\ud83d\ude00"`:     "\uFFFD😀|-|-|-|-|-",
		`"name":"a\\u0000b"`:              `a\u0000b|-|-|-|-|-`,
		"\"name\":\"a\xffb\"":             "a\uFFFDb|-|-|-|-|-",
		`"n\u0061me":"a\n\"b\u00e9"`:      "a\n\"bé|-|-|-|-|-",
		`"name":"a","stars":"4.5"`:        "a|-|-|4.5|-|-",
		`"name":"a","stars":9,"type":""`:  "a|-|-|-|-|-",
		`"name":7,"phone":12345678901234`: "7|-|-|-|12345678901234|-",
	} {
		wantRows(t, mapOne(reference, "h1", `{"id":"h1",`+fields+`}`), nine.Hotels, want)
	}
	wantFailure(t, mapOne(reference, "h1", `{"id":"h1","name":null}`), "the hotel has no name", 1)

	dropped := mapOne(reference, "", `{"id":"h1","name":"a","chain":{"x":1},"amenities":[{"name":"no code"}]}`).Record.Dropped
	wantEqual(t, "dropped", fmt.Sprint(dropped), "[{hotels chain {…} unreadable} {hotel_amenities code  row skipped: required value missing}]")
}

func TestLargeNumericIDsAreExact(t *testing.T) {
	t.Parallel()
	reference, reply := must(LoadProfile("reference")), `{"id":9007199254740993,"name":"a"}`
	wantEqual(t, "id", mapOne(reference, "", reply).Record.ID, "9007199254740993")
	wantFailure(t, mapOne(reference, "9007199254740992", reply), "hotel call: "+notNamed, 1)
}

func TestOddLists(t *testing.T) {
	t.Parallel()
	reference, first, long := must(LoadProfile("reference")), `{"id":"h1","name":"a"}`, strings.Repeat("r", 3000)
	twice := mapOne(reference, "h1", first, `{"rooms":[{"id":"r","name":"first"},{"id":"r","name":"second"}],"id":"h1"}`)
	wantRows(t, twice, nine.Rooms, "r|first|-|-|-")
	wantRows(t, twice, nine.Summaries, "a|-|-|1|0|0|-|true")
	wantRows(t, mapOne(reference, "h1", first, `{"id":"h1","rooms":[{"id":"`+long+`"}]}`), nine.Rooms, long+"|-|-|-|-")
	for _, empty := range []string{``, `,"rooms":[]`, `,"rooms":null`, `,"rooms":{}`} {
		result := mapOne(reference, "h1", first, `{"id":"h1"`+empty+`}`)
		wantRows(t, result, nine.Rooms)
		wantEqual(t, "unknown", result.Record.Unknown, 0)
	}
}

func TestSavedReplies(t *testing.T) {
	t.Parallel()
	reference, reply := must(LoadProfile("reference")), `{"id":"h1","name":"Café"}`
	for _, saved := range []string{"\uFEFF" + reply + "\r\n", must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(reply))} {
		wantRows(t, mapOne(reference, "", saved), nine.Hotels, "Café|-|-|-|-|-")
	}
	_, err := Map(reference, "", [][]byte{[]byte("{}")})
	wantError(t, err, "names no hotel")
	_, err = Map(reference, "h1", make([][]byte, 3))
	wantError(t, err, "got 3 replies")
}

func policiesProfile(t *testing.T, source string) *Profile {
	t.Helper()
	return must(loadText(t, plainListing+`
null_if: N/A
lookups: {kinds: {a: first, b: null}}
calls: [{name: hotel, path: "/h/{id}", tables: {hotels: {name: {value: Inn}}, hotel_policies: `+source+`}}]`))
}

func TestMappingLanguage(t *testing.T) {
	t.Parallel()
	const reply = `{"tags":["a","b","c"],"none":"N/A","zero":0,"share":"0.07","odd key":"odd",
		"byID":{"7":{"text":"seven"},"8":{"text":"eight","hidden":true}},
		"floors":[{"n":1,"rooms":[{"no":"1a","size":10},{"no":"1b","size":"30"}]},{"n":2,"rooms":[{"no":"2a"}]}],
		"names":[{"of":"2a","name":"Attic"}]}`
	for source, want := range map[string]string{
		`{each: tags, body: "@"}`:                                                                                   "-|a -|b -|c",
		`{each: byID.*, kind: "~", body: text}`:                                                                     "7|seven 8|eight",
		`{each: byID.*, where: "!hidden", kind: $.byID.8.text, body: text}`:                                         "eight|seven",
		`{each: "floors[*].rooms", kind: ^.n, body: no}`:                                                            "1|1a 1|1b 2|2a",
		`{each: "floors[*].rooms[?@.size > 10 || ^.n == 2]", body: no}`:                                             "-|1b -|2a",
		`{each: "floors[*].rooms[?size <= 10]", body: no}`:                                                          "-|1a",
		`{each: "floors[1].rooms", body: "$.names[?of == ^.no].name"}`:                                              "-|Attic",
		`[{body: "tags[2]"}, {body: missing}, {body: "['odd key']"}]`:                                               "-|c -|odd",
		`{body: [missing, none, {path: zero, null_if: 0}, {value: last}]}`:                                          "-|last",
		`{each: tags, kind: {path: "@", lookup: kinds}, body: "@"}`:                                                 "first|a -|b c|c",
		`{body: {path: zero, lookup: {"*": other}}}`:                                                                "-|other",
		`{body: {join: ["tags[*]", none, {value: d}], with: +}}`:                                                    "-|a+b+c+d",
		`{body: {path: share, multiply: 100, prefix: <, suffix: "%"}}`:                                              "-|<7%",
		`{body: {path: share, replace: {pattern: '(\d)\.', with: "$1,"}}}`:                                          "-|0,07",
		`{kind: {value: x, when: "none =~ '^M'"}, body: {test: "exists(zero) && missing == null && !empty(tags)"}}`: "-|true",
	} {
		var got []string
		for _, row := range rows(t, mapOne(policiesProfile(t, source), "h1", reply), nine.Policies) {
			got = append(got, row[2:])
		}
		wantEqual(t, source, strings.Join(got, " "), want)
	}
}

func TestRepliesCannotMultiplyWithoutBound(t *testing.T) {
	t.Parallel()
	items := "[" + strings.Repeat("1,", 2000) + "1]"
	reply := fmt.Sprintf(`{"long":%q,"a":%s,"b":%s}`, strings.Repeat("x", 1<<20), items, items)
	for _, source := range []string{`{each: a, body: $.long}`, `{each: a, body: "$.b[?exists(x)]"}`} {
		profile := policiesProfile(t, source)
		profile.Calls[0].Schema.MaxVisits /= 100
		wantFailure(t, mapOne(profile, "h1", reply), "the hotel's rows are too large", 1)
	}
}
