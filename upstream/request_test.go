package upstream

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestALanguageInAHeader(t *testing.T) {
	t.Parallel()
	const header = `headers: {Accept-Language: "{language}"}`
	for name, test := range map[string]struct {
		top, own, fixed string
		requests        int64
	}{
		"of one call":              {own: header + ",", requests: 3},
		"of every request":         {top: header, requests: 4},
		"of every request but one": {top: header, fixed: "headers: {accept-language: en},", requests: 3},
	} {
		p := speaking(t, plainListing+"\n"+test.top+`
languages: {en: "", de: de-DE}
calls:
  - {name: hotel, path: "/h/{id}", `+test.own+` tables: {hotels: {name: name}}}
  - {name: rooms, path: "/r/{id}", root: $, `+test.fixed+` tables: {hotel_rooms: {room_id: {value: r}}}}`, "en", "de")
		c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"name":"Inn%v"}`, r.Header.Values("Accept-Language"))
		}))
		h := fetchOne(t, c, "7")
		wantTable(t, p, h, "hotels", "Inn[]|-|-|-|-|-")
		wantTable(t, p, h, "hotels_translations", "de|Inn[de-DE]")
		wantEqual(t, "requests with a header "+name, c.Stats().Requests, test.requests)
	}
	_, err := loadText(t, plainListing+"\n"+`calls: [{name: hotel, path: "/h/{id}", headers: {X-Id: "{id}"}, tables: {hotels: {name: name}}}]`)
	wantError(t, err, "{id} cannot be used here")
}

func TestAFurtherLanguageIsAskedSinglyOnlyWhereRepliesAreCapped(t *testing.T) {
	t.Parallel()
	p := speaking(t, plainListing+`
languages: {en: en, de: de, zh: zh}
calls: [{name: hotel, path: "/{language}/{ids}", max_ids: 3, root: "[*]", id: id, tables: {hotels: {name: name}}}]`, "en", "de", "zh")
	c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		language, asked, _ := strings.Cut(r.URL.Path[1:], "/")
		ids := strings.Split(asked, ",")
		ids = ids[:min(len(ids), map[string]int{"en": 2, "de": 2}[language])]
		fmt.Fprintf(w, "[%s]", joined(ids, func(id string) string { return fmt.Sprintf(`{"id":%q,"name":%q}`, id, language) }))
	}))
	for _, h := range must(c.Fetch(t.Context(), numbers(1, 3))) {
		wantEqual(t, "failure", h.Failure, nil)
		wantTable(t, p, h, "hotels_translations", "de|de")
	}
	wantEqual(t, "requests", c.Stats().Requests, 6)
}

func TestForEachWithinForEach(t *testing.T) {
	t.Parallel()
	const source = `name: test
listing:
  path: /hotels/{value}
  ids: "[*]"
  for_each: {path: "/cities/{value}", values: "[*]", for_each: {path: /countries, values: "[*]"}}
`
	c := connect(t, must(loadText(t, source+oneCall)), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, map[string]string{
			"/countries": `["BE","NL"]`, "/cities/BE": `["Gent","Baarle"]`, "/cities/NL": `["Baarle"]`, "/hotels/Gent": `[2,3]`, "/hotels/Baarle": `[1]`,
		}[r.URL.Path])
	}))
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "1", "2", "3")
	_, err := loadText(t, strings.Replace(source, "/cities/{value}", "/cities", 1)+oneCall)
	wantError(t, err, "the enclosing for_each's path, query or body must hold {value}")
}

const scopedProfile = `name: test
auth: {oauth2: {token_url: /token, credentials: basic, scope: [hotels, rooms]}}
outcomes: [{when: error == 'expired', is: refused}]
listing: {path: /ids, ids: "[*]"}
calls: [{name: hotel, method: POST, path: /hotel, body: {id: "{id}"}, tables: {hotels: {name: id}}}]
`

func TestATokenWithAScopeIsRenewedOnceWhateverTheStatusOfItsRefusal(t *testing.T) {
	t.Parallel()
	for _, status := range []int{200, 400, 403} {
		issued := 0
		c := connect(t, must(loadText(t, scopedProfile)), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			body := string(must(io.ReadAll(r.Body)))
			switch user, password, _ := r.BasicAuth(); {
			case r.URL.Path == "/token":
				wantEqual(t, "token request", user+" "+password+" "+body, "key%2Fwith%2Bsigns%3D1234 "+testSecret+" grant_type=client_credentials&scope=hotels+rooms")
				issued++
				fmt.Fprintf(w, `{"access_token":"token-%d"}`, issued)
			case r.Header.Get("Authorization") != "Bearer token-2":
				visit{ResponseWriter: w}.send(status, `{"error":"expired"}`)
			default:
				fmt.Fprint(w, body)
			}
		}), func(o *Options) { o.Retries = 0 })
		wantEqual(t, "failure", fetchOne(t, c, "7").Failure, nil)
		wantEqual(t, "requests", c.Stats().Requests, 2)
	}
}

func TestABadTokenReplyIsNoOutage(t *testing.T) {
	t.Parallel()
	for _, reply := range []string{`{"token":"elsewhere"}`, `<html>Sign in</html>`, ``} {
		c := connect(t, must(loadText(t, scopedProfile)), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, reply)
		}), patience(2*time.Second), func(o *Options) { o.Retries = 1 })
		_, err := c.Fetch(t.Context(), []string{"7"})
		wantError(t, err, "gave no token", "no usable access_token", "token_url")
	}
}
