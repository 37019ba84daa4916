package upstream

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
	"hotelsync/upstream/internal/bulk"
)

func TestRapidPlaceholdersAreNoValues(t *testing.T) {
	t.Parallel()
	profile := must(LoadProfile("expedia-rapid"))
	h := mapOne(profile, "1", `{"1":{"property_id":"1","name":"Inn","checkin":{"min_age":0},
		"ratings":{"property":{"rating":"0.0"},"guest":{"count":3,"overall":"0.0"}},
		"location":{"coordinates":{"latitude":0,"longitude":0},"obfuscated_coordinates":{"latitude":0,"longitude":0}},
		"rooms":{"7":{"area":{"square_meters":0,"square_feet":0},"occupancy":{"max_allowed":{"total":0}}},"8":{"area":{"square_feet":100}}},
		"images":[{"hero_image":true,"links":{"200px":{"href":"s"},"350px":{"href":"a"}}},{"hero_image":true,"links":{"70px":{"href":"b"}}}]}}`)
	wantRows(t, h, nine.Hotels, "Inn|-|-|-|-|-")
	wantRows(t, h, nine.Locations, "-|-|-|-|-|-|-")
	wantRows(t, h, nine.Policies)
	wantRows(t, h, nine.Rooms, "7|-|-|-|-", "8|-|-|-|9.290304")
	wantRows(t, h, nine.Images, "1|a|-|true", "2|b|-|false")
	wantRows(t, h, nine.Ratings, "3|-")

	hidden := `{"1":{"property_id":"1","name":"Inn","location":{"obfuscation_required":true,"coordinates":{"latitude":1,"longitude":2}}}}`
	wantRows(t, mapOne(profile, "1", hidden), nine.Locations, "-|-|-|-|-|-|-")
}

func TestRapidContentFileGivesTheSameRowsAsItsCalls(t *testing.T) {
	t.Parallel()
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wantEqual(t, "credentials at the file's host", r.Header.Get("Authorization"), "")
		_, _ = w.Write(pack(bulk.Gzipped, []byte(strings.ReplaceAll(fixture("expedia-rapid", "1"), "\n", "")+"\n")))
	}))
	t.Cleanup(files.Close)
	c := connect(t, must(LoadProfile("expedia-rapid")), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RequestURI() == "/files/properties/content?language=en-US&supply_source=expedia" {
			visit{ResponseWriter: w}.send(200, `{"method":"GET","href":"`+files.URL+`/content.jsonl.gz?Signature=x"}`)
		} else {
			serveRapid(w, r)
		}
	}))
	wantEqual(t, "the default route", c.profile.Route(), "id")
	all, _, err := readAll(t, c, Pass{})
	if err != nil || len(all.Results) != 1 {
		t.Fatalf("got %d hotels and error %v", len(all.Results), err)
	}
	wantSameRows(t, all.Results[0], fetchOne(t, c, "1"))
}

func TestListingKeysForChangesAreChecked(t *testing.T) {
	t.Parallel()
	const calls = "}\ncalls: [{name: hotel, path: '/h/{id}', tables: {hotels: {name: name}}}]"
	for keys, want := range map[string]string{
		"query: {a: '{since}'}, since_margin: 1d":               "since_margin: expected a duration",
		"query: {a: '{since}'}, since_margin: -1h":              "since_margin: expected a duration",
		"since_margin: 1h":                                      "since_margin: is for sync --since",
		"removed: {path: /r, ids: '[*]'}":                       "removed: is for sync --since",
		"query: {a: '{since}'}, removed: {path: /r, id: '[*]'}": "unknown key in removed",
	} {
		_, err := loadText(t, "name: acme\nlisting: {path: /h, ids: '[*]', "+keys+calls)
		wantError(t, err, want)
	}
}
