package upstream

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
)

// The hotels of the Booking.com server that are not like the others.
const bookingClosed, bookingPaused, bookingFraud, bookingUnknown, bookingBare, bookingMisrouted = 11, 12, 13, 14, 15, 404

const bookingUnlistedCity = 16

// bookingRequest is also what a page token holds, with the items to Skip.
type bookingRequest struct {
	Accommodations               []int64
	Extras, Languages, Constants []string
	Country, Page                string
	Rows, Skip, City             int
}

func bookingHotel(id int64, q bookingRequest) string {
	if q.Extras == nil {
		return fmt.Sprintf(`{"id":%d}`, id)
	}
	return numberedFixture("booking", id, map[int64][]string{
		bookingClosed: {`"open"`, `"closed_permanently"`}, bookingPaused: {`"open"`, `"closed_temporarily"`}, bookingFraud: {`"open"`, `"closed_fraud"`},
		bookingUnlistedCity: {"-20", "900043160"},
		bookingBare:         {`"en-gb": "Dune Hotel", "de": "Dünenhotel"`, `"en-gb": null, "nl": "Duinhotel"`, "[31]", "[]", "3.5", "null", "8.5", "null", ": 90", ": 0", "-20", "-99"},
	}[id]...)
}

// serveBooking gives two items a page, and takes a page token only alone.
func serveBooking(w http.ResponseWriter, r *http.Request) {
	v, q := visit{ResponseWriter: w}, bookingRequest{}
	fail := func(status int) { v.send(status, `{"request_id":"r","errors":[{"id":"invalid","message":"no"}]}`) }
	if r.Header.Get("Authorization") != "Bearer "+testKey || r.Header.Get("X-Affiliate-Id") != "4711" {
		fail(401)
		return
	}
	if !decodesExactly(r, &q) || q.Rows > 1000 || q.Rows%10 != 0 || len(q.Accommodations) > 100 || q.Page != "" && !reflect.DeepEqual(q, bookingRequest{Page: q.Page}) {
		fail(400)
		return
	}
	if q.Page != "" {
		_ = json.Unmarshal(must(base64.StdEncoding.DecodeString(q.Page)), &q)
	}
	page := func(items ...string) {
		items, next := items[q.Skip:], "null"
		if q.Skip += 2; len(items) > 2 {
			items, next = items[:2], `"`+base64.StdEncoding.EncodeToString(must(json.Marshal(q)))+`"`
		}
		v.send(200, `{"data":[`+strings.Join(items, ",")+`],"metadata":{"next_page":`+next+`}}`)
	}
	hotels := func(ids ...int64) (found []string) {
		for _, id := range ids {
			if id != bookingUnknown {
				found = append(found, bookingHotel(id, q))
			}
		}
		return found
	}
	asked := strings.Join(q.Languages, " ")
	switch path := strings.TrimPrefix(r.URL.Path, "/3.2"); {
	case path == "/common/locations/countries":
		page(`{"id":"aq"}`, `{"id":"be"}`, `{"id":"nl"}`)
	case path == "/accommodations/chains":
		v.send(200, `{"data":[{"id":31,"name":"Other","brands":[]},{"id":3,"name":"Coast Group","brands":[{"id":31,"name":"Dune"}]}]}`)
	case asked != "en-gb de" && (q.Extras != nil || path != "/accommodations/details"):
		fail(400)
	case path == "/common/locations/cities" && q.City == 900043160:
		page(`{"id":900043160,"name":{"en-gb":"Bloemendaal"}}`)
	case path == "/common/locations/cities" && q.City != 0:
		page()
	case path == "/common/locations/cities":
		page(`{"id":1,"name":{"en-gb":"Ghent"}}`, `{"id":2,"name":{"en-gb":null}}`, `{"id":-20,"name":{"nl":"Zandvoort"}}`)
	case path == "/accommodations/constants" && slices.Equal(q.Constants, []string{"accommodation_types", "accommodation_facilities"}):
		v.send(200, `{"data":{"accommodation_types":[{"id":204,"name":{"de":"Gasthof","en-gb":"Hotel"}}],
			"accommodation_facilities":[{"id":2,"name":{"de":"Parkplatz","en-gb":"Parking"}},{"id":3,"name":{"en-gb":"Bar"}}]}}`)
	case path != "/accommodations/details" || slices.Contains(q.Accommodations, bookingMisrouted):
		fail(404)
	case q.Extras != nil && strings.Join(q.Extras, " ") != "description facilities photos policies rooms" || (q.Country == "") == (q.Accommodations == nil):
		fail(400)
	case q.Country != "":
		page(hotels(map[string][]int64{"be": {1}, "nl": {2, 3, 4, 5, 6}}[q.Country]...)...)
	default:
		v.send(200, `{"data":[`+strings.Join(hotels(q.Accommodations...), ",")+`]}`)
	}
}

func connectToBooking(t *testing.T, affiliate string) *Client {
	t.Helper()
	profile := must(must(LoadProfile("booking")).InLanguages([]string{"en", "de"}))
	return connect(t, profile, http.HandlerFunc(serveBooking), func(o *Options) { o.BaseURL, o.Secret = o.BaseURL+"/3.2", affiliate })
}

func wantDuneHotel(t *testing.T, c *Client, h Result) {
	t.Helper()
	wantModelRows(t, c, h, "hotels", "Dune Hotel|Hotel|Coast Group|3.5|+31 100|desk@example.com|estimated_by_booking")
	wantRows(t, h, nine.Locations, "Duinweg 1|Zandvoort|-|2041|NL|52.37|4.53")
	wantRows(t, h, nine.Descriptions, "1|en|overview|By the sea.", "2|nl|important_information|Geen lift.")
	wantRows(t, h, nine.Policies, "1|check_in|from 15:00", "2|check_out|from 07:00 until 11:00", "3|minimum_age|18", "4|pets|upon_request")
	wantRows(t, h, nine.Rooms, "101|Twin|Two beds.|2|20", "102|Studio|-|1|-")
	wantRows(t, h, nine.Images, "1|https://img.example.com/z.jpg?k=2|-|true", "2|https://img.example.com/a.jpg?k=3|-|false",
		"3|https://img.example.com/b.jpg?k=1|-|false", "4|https://img.example.com/r2.jpg|Twin|false", "5|https://img.example.com/r1.jpg|Studio|false")
	wantModelRows(t, c, h, "hotel_amenities", "2|Parking|true|true", "3|Bar|false|false")
	wantRows(t, h, nine.Ratings, "90|8.5")

	// What German lacks has no row, though other languages have it.
	wantList(t, "names", translatedNames(c, h), "de|Dünenhotel")
	wantModelRows(t, c, h, "hotel_descriptions_translations", "1|de|Am Meer.")
	wantModelRows(t, c, h, "hotel_rooms_translations", "101|de|Zweibett|-")
	wantModelRows(t, c, h, "hotel_images_translations", "4|de|Zweibett")
	wantModelRows(t, c, h, "hotel_amenities_translations", "2|de|Parkplatz")
}

func TestBookingPages(t *testing.T) {
	t.Parallel()
	c := connectToBooking(t, "4711")
	wantEqual(t, "route", c.profile.Route(), "bulk")
	var ids []string
	for _, pass := range must(c.Passes(t.Context())) {
		all, shortfall, err := readAll(t, c, pass)
		wantEqual(t, "shortfall", must(shortfall, err), "")
		for _, h := range all.Results {
			ids = append(ids, h.ID)
			wantDuneHotel(t, c, h)
		}
	}
	wantList(t, "ids", ids, numbers(1, 6)...)
	const countries, constants, chains, cities, pages = 2, 1, 1, 2, 5
	wantEqual(t, "requests", c.Stats().Requests, countries+constants+chains+cities+pages)

	_, err := connectToBooking(t, "1").Passes(t.Context())
	wantHalt(t, err, KeyRefused, "refused the API key")
}

func TestBookingByID(t *testing.T) {
	t.Parallel()
	c := connectToBooking(t, "4711")
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), numbers(1, 6)...)
	results := must(c.Fetch(t.Context(), numbers(1, 101)))
	wantDuneHotel(t, c, results[100])
	wantList(t, "gone", goneIDs(results), "11", "12", "13", "14")
	wantFailure(t, fetchOne(t, c, "404"), "details call: HTTP 404", 1)

	wantRows(t, results[bookingUnlistedCity-1], nine.Locations, "Duinweg 1|Bloemendaal|-|2041|NL|52.37|4.53")
	bare := results[bookingBare-1]
	wantModelRows(t, c, bare, "hotels", "Duinhotel|Hotel|-|-|+31 100|desk@example.com|-")
	wantRows(t, bare, nine.Locations, "Duinweg 1|-|-|2041|NL|52.37|4.53")
	wantRows(t, bare, nine.Ratings, "0|-")
	wantList(t, "names", translatedNames(c, bare))
}

func TestNextBodyNeedsTheCursorAndAFirstBody(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"body: {page: '{cursor}'}, next_body: {rows: 1}", "next_body: {page: '{cursor}'}"} {
		_, err := loadText(t, bulkHead+"bulk: {path: /a, method: POST, paging: cursor, next: next, root: 'data[*]', "+keys+", "+bulkTables+"}")
		wantError(t, err, "next_body: must hold {cursor}, and needs body")
	}
}
