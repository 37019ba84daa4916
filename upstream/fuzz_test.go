package upstream

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"hotelsync/internal/testkit/nine"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
)

// FuzzMap holds every built-in profile to encoding/json's idea of a valid reply,
// and to rows that PostgreSQL can store.
func FuzzMap(f *testing.F) {
	var profiles []*Profile
	for _, name := range BuiltIn() {
		profiles = append(profiles, must(LoadProfile(name)))
	}
	for _, seed := range []string{
		`{"id":"1","name":"a\ud83d\u0000\n","stars":"4.5","address":{"country":"pt","latitude":-1e1},"amenities":[{"code":1},null],` +
			`"rooms":[{"id":"r","max_occupancy":2}],"images":[{"url":"u","is_cover":true}],"reviews":[{"score":4,"scale":5,"count":1}]}`,
		fixture("liteapi", "1"), `{"1":` + fixture("expedia-rapid", "1") + `}`, `{"hotel":` + fixture("hotelbeds", "1") + `}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, reply []byte) {
		if len(reply) > 0 && reply[0] >= utf8.RuneSelf {
			t.Skip("a byte order mark is allowed on purpose")
		}
		for _, profile := range profiles {
			result := must(Map(profile, "1", [][]byte{reply, reply}[:len(profile.Calls)]))[0]
			invalid := result.Failure != nil && (strings.HasSuffix(result.Failure.Cause, "valid JSON") || strings.HasSuffix(result.Failure.Cause, "empty body"))
			if invalid == json.Valid(reply) {
				t.Fatalf("%s: got %+v, but valid is %v", profile.Name(), result.Failure, json.Valid(reply))
			}
			if result.Record != nil {
				checkStorable(t, result)
			}
		}
		checkName(t, profiles[len(profiles)-1], reply)
	})
}

func checkStorable(t *testing.T, result Result) {
	for table := range nine.Each(nine.All) {
		lines := rows(t, result, table)
		if text := strings.Join(lines, ""); !utf8.ValidString(text) || strings.ContainsRune(text, 0) || !table.Many() && len(lines) != 1 {
			t.Fatalf("%s: %q", table, lines)
		}
	}
}

// checkName reads the input as the inside of a JSON string.
func checkName(t *testing.T, reference *Profile, input []byte) {
	var want string
	if !utf8.Valid(input) || json.Unmarshal([]byte(`"x`+string(input)+`"`), &want) != nil {
		return
	}
	result := mapOne(reference, "1", `{"id":1,"name":"x`+string(input)+`"}`)
	wantRows(t, result, nine.Hotels, strings.ReplaceAll(want, "\x00", "")+"|-|-|-|-|-")
}

// FuzzProfile requires a profile to be refused or else to work, whatever is typed.
func FuzzProfile(f *testing.F) {
	for _, name := range BuiltIn() {
		f.Add(must(Source(name)))
	}
	f.Add([]byte(plainListing + `
calls: [{name: a, path: "/{id}", tables: {hotels: {name: "*~"}, hotel_images: {each: "*.*[?empty(^~) || @[0] > 1]", url: {join: ["~", "@.*"]}}}}]`))
	reply := []byte(`{"id":"1","name":"a","rooms":[{"id":1},[2]],"1":` + fixture("expedia-rapid", "1") +
		`,"hotel":` + fixture("hotelbeds", "1") + "," + fixture("liteapi", "1")[1:])
	f.Fuzz(func(t *testing.T, source []byte) {
		p, err := profile.Parse(source, Source, false)
		if err != nil {
			return
		}
		var replies [][]byte
		for _, c := range p.Calls {
			values := request.Values{IDs: []string{"1"}}
			must(url.Parse(c.Request.URL(&url.URL{Scheme: "http", Host: "127.0.0.1"}, values).String()))
			if body := c.Request.Body(values); body != nil && !json.Valid(body) {
				t.Errorf("the body is not JSON: %s", body)
			}
			replies = append(replies, reply)
		}
		if result := must(Map(p, "1", replies))[0]; result.Record != nil && result.Record.Unknown == 0 {
			checkStorable(t, result)
		}
	})
}
