package upstream

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

const dictionaryProfile = plainListing + `
languages: {en: ENG, de: ALE}
dictionaries:
  facilities:
    path: /facilities
    query: {from: "{from}", to: "{to}", lang: "{language}"}
    paging: range
    page_size: 2
    total: total
    each: list
    key: {join: [group, code], with: "-"}
    value: text
  countries: {path: /places, method: POST, body: {a: 1, b: 2}, each: list, key: code, value: iso}
  states: {path: /places, method: POST, body: {b: 2, a: 1}, each: "list[*].states", key: {join: [^.code, code]}, value: name}
  unused: {path: /unused, each: list, key: code, value: name}
calls:
  - name: hotel
    path: /h/{id}
    tables:
      hotels: {name: name}
      hotel_locations:
        - country: {path: country, lookup: countries}
          region: [{join: [country, state], lookup: states}, province]
          city: {path: town, lookup: states}
        - city: village
      hotel_amenities:
        each: has
        code: "@"
        name: {path: "@", lookup: facilities}
`

// dictionarySupplier answers with the replies that are given, by path and from, in place of its own.
func dictionarySupplier(instead map[string]string) http.HandlerFunc {
	replies := map[string]string{
		"/facilities1": `{"total":4,"list":[{"group":6,"code":1,"text":"Pool LANG"},{"group":7,"code":1,"text":"Bar LANG"}]}`,
		"/facilities3": `{"total":4,"list":[{"group":7,"code":2,"text":"Spa LANG"},{"group":7,"code":1,"text":"Again"}]}`,
		"/places":      `{"list":[{"code":"UK","iso":"GB","states":[{"code":1,"name":"Kent"}]},{"code":"ES","iso":"ES","states":[{"code":1,"name":"Álava"}]}]}`,
		"/h/known":     `{"name":"Inn","country":"UK","state":1,"has":["7-1","7-2"]}`,
		"/h/odd":       `{"name":"Inn","country":"XX","state":1,"province":"Far","town":"T","village":"Lea","has":["9-9"]}`,
	}
	return func(w http.ResponseWriter, r *http.Request) {
		key := r.URL.Path + r.URL.Query().Get("from")
		reply, replaced := instead[key]
		if !replaced {
			reply = replies[key]
		}
		if body, _ := io.ReadAll(r.Body); reply == "" || key == "/places" && !strings.Contains(string(body), `"a":1`) {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, strings.ReplaceAll(reply, "LANG", r.URL.Query().Get("lang")))
	}
}

func dropsOf(r Result) (drops []string) {
	for _, d := range r.Record.Dropped {
		drops = append(drops, fmt.Sprintf("%s %s: %s", d.Column, d.Value, d.Reason))
	}
	return drops
}

func TestDictionariesAreReadOnceAndServeAnotherClient(t *testing.T) {
	t.Parallel()
	p := speaking(t, dictionaryProfile, "en", "de")
	reader, worker := connect(t, p, dictionarySupplier(nil)), connect(t, p, dictionarySupplier(nil))
	wantEqual(t, "error", worker.UseDictionaries(must(reader.ReadDictionaries(t.Context(), false))), nil)
	wantEqual(t, "two pages in two languages, and the places", reader.Stats().Requests, 5)

	known := fetchOne(t, worker, "known")
	wantEqual(t, "the worker's requests", worker.Stats().Requests, 1)
	wantTable(t, p, known, "hotel_locations", "-|-|Kent|-|GB|-|-")
	wantTable(t, p, known, "hotel_amenities", "7-1|Bar ENG", "7-2|Spa ENG")
	wantTable(t, p, known, "hotel_amenities_translations", "7-1|de|Bar ALE", "7-2|de|Spa ALE")
	wantList(t, "dropped", dropsOf(known))
	wantError(t, worker.UseDictionaries([]byte("[{")), "dictionaries")
}

func TestAnUnknownCodeIsDroppedUnlessAnAlternativeServes(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, dictionaryProfile))
	odd := fetchOne(t, connect(t, p, dictionarySupplier(nil)), "odd")
	wantTable(t, p, odd, "hotel_locations", "-|Lea|Far|-|-|-|-")
	wantTable(t, p, odd, "hotel_amenities", "9-9|-")
	wantList(t, "dropped", dropsOf(odd), "country XX: not in the dictionary countries", "name 9-9: not in the dictionary facilities")

	saved := mapOne(p, "1", `{"name":"Inn","country":"UK"}`)
	wantList(t, "dropped with no network", dropsOf(saved),
		"region UK: the dictionary states was not read from the supplier", "country UK: the dictionary countries was not read from the supplier")
}

func TestFetchersReadTheDictionariesOnceOnFirstUse(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, dictionaryProfile))
	c := connect(t, p, dictionarySupplier(nil))
	wantList(t, "failures", must(fetchAll(t.Context(), c, []string{"known", "known", "known"})))
	wantTable(t, p, fetchOne(t, c, "known"), "hotel_amenities", "7-1|Bar ENG", "7-2|Spa ENG")
	wantEqual(t, "requests", c.Stats().Requests, 3+4)
}

func TestABadDictionaryIsAnErrorThatNamesIt(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, dictionaryProfile))
	for want, instead := range map[string]map[string]string{
		"page 2 of the dictionary facilities: HTTP 404":     {"/facilities3": ""},
		"dictionary facilities ended after 2 of its 4":      {"/facilities3": `{"total":0,"list":[]}`},
		"dictionary states came back empty":                 {"/places": `{"list":[{"code":"UK","iso":"GB"}]}`},
		"dictionary facilities: it repeats an earlier page": {"/facilities3": `{"list":[{"group":6,"code":1},{"group":7,"code":1}]}`},
	} {
		c := connect(t, p, dictionarySupplier(instead))
		_, err := c.ReadDictionaries(t.Context(), false)
		wantError(t, err, want)
		_, err = c.Fetch(t.Context(), []string{"known"})
		wantError(t, err, want)
		_, halted := errors.AsType[*Halt](err)
		wantEqual(t, "halted", halted, true)
	}
}

func TestFaultsInDictionariesAreFoundAtLoad(t *testing.T) {
	t.Parallel()
	for _, fault := range [][3]string{
		{"lookup: facilities", "lookup: facilitis", `did you mean "facilities"`},
		{"    key: {join: [group, code], with: \"-\"}\n", "", "key: is required"},
		{"    each: list\n", "", "each: is required"},
		{"value: iso", "value: {path: iso, lookup: states}", "cannot look codes up"},
		{"calls:", "lookups: {states: {a: b}}\ncalls:", "is also under lookups"},
	} {
		_, err := loadText(t, strings.Replace(dictionaryProfile, fault[0], fault[1], 1))
		wantError(t, err, fault[2])
	}
}

func TestGoneMarksOneHotelInAReplyForMany(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, plainListing+`
calls:
  - {name: hotel, path: "/h/{ids}", max_ids: 9, root: "[*]", id: id, gone: closed, tables: {hotels: {name: name}}}
  - {name: rooms, path: "/r/{ids}", max_ids: 9, root: "[*]", id: id, gone: bare, optional: true, tables: {hotel_rooms: {room_id: name}}}
`))
	c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `[{"id":1,"name":"A","closed":false},{"id":2,"closed":true},{"id":3,"name":"C","bare":true}]`)
	}))
	results := must(c.Fetch(t.Context(), []string{"1", "2", "3"}))
	wantTable(t, p, results[0], "hotel_rooms", "A|-|-|-|-")
	wantEqual(t, "the closed hotel", results[1], Result{ID: "2", Gone: true})
	wantTable(t, p, results[2], "hotel_rooms")
	wantEqual(t, "requests", c.Stats().Requests, 2)
}
