package upstream

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
)

// published reads a reply that a supplier has published. They are not ours to
// ship, so HOTELSYNC_TEST_SAMPLES names a folder with one subfolder per supplier.
func published(t testing.TB, supplier, name string) string {
	t.Helper()
	folder := os.Getenv("HOTELSYNC_TEST_SAMPLES")
	if folder == "" {
		t.Skip("HOTELSYNC_TEST_SAMPLES is not set")
	}
	return string(must(os.ReadFile(filepath.Join(folder, supplier, name+".json"))))
}

// replaying answers each path with a fixed reply.
func replaying(t *testing.T, supplier string, status int, files map[string]string) *Client {
	t.Helper()
	mux := http.NewServeMux()
	for path, name := range files {
		body := published(t, supplier, name)
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { visit{ResponseWriter: w}.send(status, body) })
	}
	return connect(t, must(LoadProfile(supplier)), mux, patience(500*time.Millisecond))
}

func TestPublishedLiteAPI(t *testing.T) {
	t.Parallel()
	c := replaying(t, "liteapi", 200, map[string]string{"/data/hotel": "hotel-200", "/data/countries": "countries-200", "/data/hotels": "hotels-200"})
	h := fetchOne(t, c, "lp1897")
	wantRows(t, h, nine.Hotels, "The Manhattan at Times Square|Hotels|-|4|-|-")
	wantRows(t, h, nine.Locations, "790 7th Avenue|New York|-|-|US|40.76217|-73.98306")
	wantRows(t, h, nine.Summaries, "The Manhattan at Times Square|New York|US|6|27|54|https://static.cupid.travel/hotels/524489007.jpg|true")
	wantRows(t, h, nine.Ratings, "6536|5.6")
	wantEqual(t, "dropped", len(h.Record.Dropped), 0)

	// The example is one page of many, and here it is served for the next page too.
	ids, err := listAll(t.Context(), c, time.Time{})
	wantEqual(t, "first id", ids[0], "lp42fec")
	wantError(t, err, "page 2 of the listing for AD")

	wantEqual(t, "gone", fetchOne(t, replaying(t, "liteapi", 400, map[string]string{"/": "hotel-400"}), "x").Gone, true)
	_, err = replaying(t, "liteapi", 401, map[string]string{"/": "hotel-401"}).Fetch(t.Context(), []string{"x"})
	wantHalt(t, err, KeyRefused, "refused the API key")
}

func TestPublishedExpediaRapid(t *testing.T) {
	t.Parallel()
	serving := func(status int, name string) *Client {
		return replaying(t, "expedia-rapid", status, map[string]string{"/": name})
	}
	c := serving(200, "content-200-multiple-properties")
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "12345", "67890")
	results := must(c.Fetch(t.Context(), []string{"12345", "67890"}))
	wantRows(t, results[0], nine.Locations, "123 Main St, Apt A|Springfield|Missouri|65804|US|37.158451|-93.268382")
	wantRows(t, results[0], nine.Hotels, "Test Property Name|Hotel|Hyatt Hotels|3.5|1-417-862-0153|-")
	wantRows(t, results[0], nine.Ratings, "48382|6.2")
	wantRows(t, results[1], nine.Locations, "-|Springfield|Missouri|-|US|37.159532|-93.271681")
	wantRows(t, results[1], nine.Ratings, "7651|8.6")
	wantEqual(t, "stars", strings.Split(rows(t, results[1], nine.Hotels)[0], "|")[3], "3.5")
	wantEqual(t, "dropped", len(results[0].Record.Dropped)+len(results[1].Record.Dropped), 0)

	wantEqual(t, "gone", fetchOne(t, serving(200, "content-200-no-properties"), "1").Gone, true)
	wantFailure(t, fetchOne(t, serving(410, "content-410"), "1"), "content call: HTTP 410", 1)
	_, err := serving(429, "content-429").Fetch(t.Context(), []string{"1"})
	wantHalt(t, err, QuotaUsedUp, "quota")
	_, err = serving(403, "content-403").Fetch(t.Context(), []string{"1"})
	wantHalt(t, err, KeyRefused, "refused the API key")
}

func TestPublishedRapidFileAndInactiveHotels(t *testing.T) {
	t.Parallel()
	c := replaying(t, "expedia-rapid", 200, map[string]string{
		"/properties/content": "content-200-no-properties", "/properties/inactive": "inactive-200-inactive-properties",
	})
	wantList(t, "inactive", must(listAll(t.Context(), c, lastWeek)), "12345", "23456")
	wantList(t, "a full listing", must(listAll(t.Context(), c, time.Time{})))

	all, _, err := readAll(t, c, Pass{File: filepath.Join(os.Getenv("HOTELSYNC_TEST_SAMPLES"), "expedia-rapid", "content-file.jsonl")})
	if err != nil || len(all.Results) != 2 {
		t.Fatalf("got %d hotels and error %v", len(all.Results), err)
	}
	wantRows(t, all.Results[0], nine.Hotels, "Test Property Name|Hotel|Hyatt Hotels|3.5|1-417-862-0153|-")
}

func TestPublishedHotelbeds(t *testing.T) {
	t.Parallel()
	c := replaying(t, "hotelbeds", 200, map[string]string{"/hotels": "list-6613-6619", "/hotels/6613,6619/details": "details-6613-6619"})
	ids := must(listAll(t.Context(), c, time.Time{}))
	wantList(t, "ids", ids, "6613", "6619")
	results := must(c.Fetch(t.Context(), ids))
	savoy := results[0]
	wantRows(t, savoy, nine.Hotels, "The Savoy|Hotel|ACCOR HOTELS|5|+442078364343|savoy.reservations@fairmont.com")
	wantRows(t, savoy, nine.Locations, "Strand|LONDON|UNITED KINGDOM|WC2R 0EZ|GB|51.5102574202289|-0.12071058864008395")
	wantRows(t, savoy, nine.Policies, "1|check_in|from 15:00 until 23:00", "2|check_out|until 12:00")
	wantEqual(t, "rooms", len(rows(t, savoy, nine.Rooms)), 19)
	wantEqual(t, "rooms", len(rows(t, results[1], nine.Rooms)), 57)
	wantEqual(t, "covers", strings.Count(strings.Join(rows(t, savoy, nine.Images), "\n"), "|true"), 1)
	amenities := strings.Join(rows(t, savoy, nine.Amenities), "\n")
	for name, want := range map[string]bool{"Sauna": true, "Garage": false, "Smoking rooms": false, "renovation": false} {
		wantEqual(t, name, strings.Contains(amenities, name), want)
	}
	wantEqual(t, "dropped", len(savoy.Record.Dropped)+len(results[1].Record.Dropped), 0)
}
