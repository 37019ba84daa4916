package upstream

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

const speakingProfile = `name: test
languages: {en: ENG, de: ALE, zh: CHI}
listing: {path: /list, query: {lang: "{languages}"}, ids: "[*]"}
calls:
  - {name: hotel, path: "/h/{id}", query: {lang: "{language}"}, tables: {hotels: {name: name}}}
  - {name: rooms, path: "/r/{id}", root: $, tables: {hotel_rooms: {room_id: name, name: name}}}
`

func speaking(t *testing.T, source string, names ...string) *Profile {
	t.Helper()
	return must(must(loadText(t, source)).InLanguages(names))
}

func TestARequestIsMadeForEachLanguageAndOneThatFailsIsLeftOut(t *testing.T) {
	t.Parallel()
	p := speaking(t, speakingProfile, "de", "EN", "zh")
	c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		language := r.URL.Query().Get("lang")
		if status := map[string]int{"/h/brokenENG": 500, "/h/lackingENG": 404, "/h/lackingCHI": 404, "/h/badENG": 400, "/h/badCHI": 400}[r.URL.Path+language]; status != 0 {
			w.WriteHeader(status)
		} else if r.URL.Path == "/list" {
			fmt.Fprintf(w, "[%q]", language)
		} else {
			fmt.Fprintf(w, `{"name":"Inn%s"}`, language)
		}
	}))
	good := fetchOne(t, c, "good")
	wantTable(t, p, good, "hotels", "InnALE|-|-|-|-|-")
	wantTable(t, p, good, "hotels_translations", "en|InnENG", "zh|InnCHI")
	wantTable(t, p, good, "hotel_rooms_translations")
	wantEqual(t, "requests", c.Stats().Requests, 4)
	wantEqual(t, "calls", p.CallsPerHotel(), 4)
	wantList(t, "the listing's languages", must(listAll(t.Context(), c, time.Time{})), "ALE")

	broken := fetchOne(t, c, "broken")
	wantFailure(t, broken, "hotel call in en: HTTP 500", 4)
	wantTable(t, p, broken, "hotels_translations", "zh|InnCHI")
	wantEqual(t, "languages in use", len(broken.Record.Languages), 2)
	wantEqual(t, "the tables that the failed one speaks for", broken.Record.Languages[0].Tables, 0)

	lacking := fetchOne(t, c, "lacking")
	wantEqual(t, "failure", lacking.Failure, nil)
	wantEqual(t, "the tables that one without text speaks for", lacking.Record.Languages[0].Tables, 0)
	wantEqual(t, "detail", fetchOne(t, c, "bad").Failure.Detail, "hotel call in en: HTTP 400 (also failed: zh)")
	wantTable(t, p, lacking, "hotels", "InnALE|-|-|-|-|-")
}

func TestOneReplyServesAllLanguagesAndNumbersStayAligned(t *testing.T) {
	t.Parallel()
	p := speaking(t, plainListing+`
languages: {en: ENG, de: ALE}
calls:
  - name: hotel
    method: POST
    path: /h/{id}
    query: {a: "{languages}", b: ["{languages}"]}
    body: {c: "{languages}"}
    tables:
      hotels: {name: "name.{language}"}
      hotel_policies: [{body: fixed}, {each: rules, body: "@.{language}"}]`, "en", "de")
	c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wantEqual(t, "request", r.URL.RawQuery+string(must(io.ReadAll(r.Body))), `a=ENG,ALE&b=ENG&b=ALE{"c":["ENG","ALE"]}`)
		fmt.Fprint(w, `{"name":{"ENG":"Inn","ALE":"Hof"},"fixed":"14:00","rules":[{"ALE":"nur"},{"ENG":"one"},{"ENG":"two","ALE":"zwei"}]}`)
	}))
	h := fetchOne(t, c, "7")
	wantTable(t, p, h, "hotels_translations", "de|Hof")
	wantTable(t, p, h, "hotel_policies", "1|-|14:00", "2|-|one", "3|-|two")
	wantTable(t, p, h, "hotel_policies_translations", "3|de|zwei")
	wantEqual(t, "requests", c.Stats().Requests, 1)
}

func TestAnObjectsMembersAreMatchedToTheirTranslationsByKey(t *testing.T) {
	t.Parallel()
	p := speaking(t, plainListing+`
languages: {en: ENG, de: ALE}
calls: [{name: hotel, path: "/h/{id}", tables: {hotels: {name: name}, hotel_policies: {each: "{language}.*", body: "@"}}}]`, "en", "de")
	h := mapOne(p, "7", `{"name":"Inn","ENG":{"pets":"none","pool":"open","fees":"few"},"ALE":{"fees":"wenige","pool":"offen"}}`)
	wantTable(t, p, h, "hotel_policies_translations", "2|de|offen", "3|de|wenige")
}

func TestLanguagesThatAProfileCannotSpeakAreRefused(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ source, names, want string }{
		{speakingProfile, "en fr", `no language "fr"; choose from en, de, zh`},
		{speakingProfile, "en de EN", "given twice"},
		{plainListing + oneCall, "en de", "has no languages"},
		{plainListing + "\nlanguages: {en: en, de: de}" + oneCall, "en de", "translates nothing"},
	} {
		_, err := must(loadText(t, test.source)).InLanguages(strings.Fields(test.names))
		wantError(t, err, test.want)
	}
	_, err := loadText(t, strings.Replace(speakingProfile, "languages: {en: ENG, de: ALE, zh: CHI}", "", 1))
	wantError(t, err, "need the profile's key languages")
}

func TestFingerprintCountsOnlyTheLanguagesInUse(t *testing.T) {
	t.Parallel()
	before := speaking(t, speakingProfile, "en").Fingerprint()
	wantEqual(t, "by default", speaking(t, speakingProfile).Fingerprint(), before)
	seen := map[string]bool{}
	for _, names := range []string{"en", "de", "en de", "de en", "en de zh"} {
		seen[speaking(t, speakingProfile, strings.Fields(names)...).Fingerprint()] = true
	}
	wantEqual(t, "distinct", len(seen), 5)
	wantEqual(t, "in English", seen[before], true)
}
