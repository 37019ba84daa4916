package upstream

import (
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

const askingProfile = plainListing + `
dictionaries:
  towns:
    path: /towns
    each: list
    key: id
    value: name
    ask: {path: "/towns/{value}", outcomes: {status: 404, is: end}}
calls:
  - name: hotel
    path: /h/{id}
    tables: &tables
      hotels: {name: name}
      hotel_locations: {city: {path: town, lookup: towns}}
bulk: {path: /page, root: "hotels[*]", id: id, tables: *tables}
`

// connectToTowns serves hotels whose id is their town's code and a digit.
func connectToTowns(t *testing.T, ids ...string) *Client {
	hotel := func(id string) string { return `{"id":"` + id + `","name":"Inn","town":"` + id[:len(id)-1] + `"}` }
	return connect(t, must(loadText(t, askingProfile)), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := visit{ResponseWriter: w}
		switch r.URL.Path {
		case "/page":
			v.send(200, `{"hotels":[`+joined(ids, hotel)+`]}`)
		case "/towns", "/towns/other":
			v.send(200, `{"list":[{"id":"listed","name":"Bath"}]}`)
		case "/towns/hidden":
			v.send(200, `{"list":[{"id":"hidden","name":"Wells"}]}`)
		case "/towns/unknown":
			v.send(404, "")
		case "/towns/broken":
			v.send(400, "")
		case "/towns/spent":
			w.Header().Set("Retry-After", "3600")
			v.send(429, "")
		default:
			v.send(200, hotel(strings.TrimPrefix(r.URL.Path, "/h/")))
		}
	}))
}

func TestADictionaryAsksOnceForEachCodeThatItLacks(t *testing.T) {
	t.Parallel()
	ids := []string{"listed1", "hidden1", "hidden2", "unknown1", "unknown2", "other1", "broken1", "broken2"}
	byID, byPage := connectToTowns(t), connectToTowns(t, ids...)
	page, _, err := readAll(t, byPage, Pass{})
	for _, results := range [][]Result{must(byID.Fetch(t.Context(), ids)), must(page.Results, err)} {
		for i, city := range []string{"Bath", "Wells", "Wells", "-", "-", "-"} {
			wantRows(t, results[i], nine.Locations, "-|"+city+"|-|-|-|-|-")
			wantEqual(t, ids[i]+" has a dropped value", dropsOf(results[i]) != nil, city == "-")
		}
		for _, broken := range results[6:] {
			wantEqual(t, "has rows", broken.Record != nil, false)
			wantFailure(t, broken, "the call for a code of the dictionary towns has failed; the log has the reply", 1)
		}
	}
	const list, codes = 1, 4
	wantEqual(t, "requests by id", byID.Stats().Requests, list+codes+8)
	wantEqual(t, "requests by page", byPage.Stats().Requests, list+codes+1)
}

func TestAHaltWhileADictionaryAsksFailsNoHotel(t *testing.T) {
	t.Parallel()
	_, err := connectToTowns(t).Fetch(t.Context(), []string{"spent1"})
	wantHalt(t, err, QuotaUsedUp, "quota is used up")

	page, _, err := readAll(t, connectToTowns(t, "spent1"), Pass{})
	wantHalt(t, err, QuotaUsedUp, "quota is used up")
	wantEqual(t, "results", len(page.Results), 0)
}

func TestADictionaryMustAskWithTheCode(t *testing.T) {
	t.Parallel()
	_, err := loadText(t, strings.Replace(askingProfile, "/towns/{value}", "/towns", 1))
	wantError(t, err, "ask: its path, query or body must hold {value}")
}
