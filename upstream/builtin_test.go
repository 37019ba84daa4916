package upstream

import (
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
)

func fixture(supplier, id string) string {
	return strings.Replace(string(must(os.ReadFile(filepath.Join("testdata", supplier+".json")))), `"ID"`, strconv.Quote(id), 1)
}

func numbers(from, to int) (ids []string) {
	for n := from; n <= to; n++ {
		ids = append(ids, strconv.Itoa(n))
	}
	return ids
}

func joined(ids []string, format func(string) string) string {
	var parts []string
	for _, id := range ids {
		parts = append(parts, format(id))
	}
	return strings.Join(parts, ",")
}

var lastWeek = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func TestBuiltInProfiles(t *testing.T) {
	t.Parallel()
	var got []string
	for _, name := range BuiltIn() {
		p := must(LoadProfile(name))
		key, secret := p.Needs()
		got = append(got, fmt.Sprint(p.Name(), " ", key, secret, p.GroupSize(), p.CallsPerHotel(), p.ListsChanges(), p.BaseURL() != ""))
		wantEqual(t, "fingerprint of a copy", must(loadText(t, string(must(Source(name))))).Fingerprint(), p.Fingerprint())
	}
	wantList(t, "profiles", got, "booking true true 100 0.01 false true",
		"expedia-rapid true true 100 0.01 true true", "hotelbeds true true 50 0.02 true true",
		"liteapi true false 1 1 true true", "ratehawk true true 100 0.01 true true", "reference true false 1 2 true false",
		"tbo true true 25 0.04 false false")
}

func TestLiteAPI(t *testing.T) {
	t.Parallel()
	var throttled atomic.Bool
	c := connect(t, must(LoadProfile("liteapi")), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v, query := visit{ResponseWriter: w}, r.URL.Query()
		switch id := query.Get("hotelId"); {
		case r.Header.Get("X-API-Key") != testKey:
			v.send(401, `{"error":{"code":401}}`)
		case r.URL.Path == "/v3.0/data/countries":
			v.send(200, `{"data":[{"code":"AQ"},{"code":"BE"},{"code":"NL"}]}`)
		case r.URL.Path == "/v3.0/data/hotels":
			all := map[string][]string{"BE": numbers(1, 1500), "NL": {"1501"}}[query.Get("countryCode")]
			if query.Get("lastUpdatedAt") == "2026-03-01T12:00:00Z" {
				all = all[:min(1, len(all))]
			}
			offset := must(strconv.Atoi(query.Get("offset")))
			shown := all[offset:min(len(all), offset+must(strconv.Atoi(query.Get("limit"))))]
			v.send(200, fmt.Sprintf(`{"data":[%s],"total":%d}`, joined(shown, func(id string) string { return `{"id":"` + id + `"}` }), len(all)))
		case !throttled.Swap(true):
			w.Header().Set("Retry-After", "0.1")
			v.send(400, `{"error":{"code":4290}}`)
		case id == "unknown":
			v.send(400, `{"error":{"code":4002}}`)
		case id == "deleted":
			v.send(200, `{"data":{"id":"deleted","name":"x","deletedAt":"2026-01-01T00:00:00Z"}}`)
		default:
			v.send(200, fixture("liteapi", id))
		}
	}), func(o *Options) { o.BaseURL += "/v3.0/" })

	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), numbers(1, 1501)...)
	wantEqual(t, "requests", c.Stats().Requests, 5)
	wantList(t, "changed", must(listAll(t.Context(), c, lastWeek)), "1", "1501")

	h := fetchOne(t, c, "lp1&x")
	wantEqual(t, "throttled", c.Stats().Throttled, 1)
	wantRows(t, h, nine.Hotels, "Linden House|Hotels|-|3.5|-|desk@example.com")
	wantRows(t, h, nine.Locations, "4 Canal Row|Ghent|-|-|BE|51.05|3.72")
	wantRows(t, h, nine.Descriptions, "1|en|overview|<p>By the canal.</p>")
	wantRows(t, h, nine.Policies, "1|check_in|from 03:00 PM", "2|check_out|until 10:00 AM", "3|POLICY_HOTEL_PETS|No pets.")
	wantRows(t, h, nine.Rooms, "11|Loft|-|2|20", "12|Suite|-|4|46.45152")
	wantRows(t, h, nine.Images, "1|https://img.example.com/l.jpg|-|true", "2|https://img.example.com/loft.jpg|Loft|false")
	wantRows(t, h, nine.Amenities, "47|WiFi")
	wantRows(t, h, nine.Ratings, "40|8.5")
	wantEqual(t, "dropped", len(h.Record.Dropped), 0)
	noDefault := strings.Replace(fixture("liteapi", "1"), `"defaultImage": true`, `"defaultImage": false`, 1)
	wantRows(t, mapOne(c.profile, "1", noDefault), nine.Summaries, "Linden House|Ghent|BE|2|3|1|https://img.example.com/main.jpg|true")
	wantEqual(t, "unknown is gone", fetchOne(t, c, "unknown").Gone, true)
	wantEqual(t, "deleted is gone", fetchOne(t, c, "deleted").Gone, true)
}

func TestLiteAPIPlaceholdersAndFlags(t *testing.T) {
	t.Parallel()
	h := mapOne(must(LoadProfile("liteapi")), "1", `{"data":{"id":"1","name":"Inn","starRating":0.0,"zip":"9000","rating":0.0,"reviewCount":2,
		"location":{"latitude":0,"longitude":0},"rooms":[{"id":1,"maxOccupancy":0,"roomSizeSquare":0.0,"roomSizeUnit":"sqft"}],
		"hotelImages":[{"url":"c","order":10,"defaultImage":true},{"url":"b","order":2,"defaultImage":true},{"url":"a","order":2}]}}`)
	wantRows(t, h, nine.Hotels, "Inn|-|-|-|-|-")
	wantRows(t, h, nine.Locations, "-|-|-|9000|-|-|-")
	wantRows(t, h, nine.Rooms, "1|-|-|-|-")
	wantRows(t, h, nine.Images, "1|b|-|true", "2|a|-|false", "3|c|-|false")
	wantRows(t, h, nine.Ratings, "2|-")
}

// signedLately reports whether sent is what sign gives for one of the last few seconds.
func signedLately(sent string, sign func(text, seconds string) string) bool {
	for age := range int64(60) {
		if seconds := strconv.FormatInt(time.Now().Unix()-age, 10); sent == sign(testKey+testSecret+seconds, seconds) {
			return true
		}
	}
	return false
}

func serveRapid(w http.ResponseWriter, r *http.Request) {
	v, query := visit{ResponseWriter: w}, r.URL.Query()
	signed := signedLately(r.Header.Get("Authorization"), func(text, seconds string) string {
		return fmt.Sprintf("EAN APIKey=%s,Signature=%x,timestamp=%s", testKey, sha512.Sum512([]byte(text)), seconds)
	})
	listed := func(ids ...string) {
		v.send(200, "{"+joined(ids, func(id string) string { return fmt.Sprintf(`%q:{"property_id":%[1]q}`, id) })+"}")
	}
	switch ids := query["property_id"]; {
	case !signed:
		v.send(401, `{"type":"request_unauthenticated","message":"`+r.Header.Get("Authorization")+`"}`)
	case !regexp.MustCompile(`^hotelsync/\d`).MatchString(r.UserAgent()):
		v.send(400, `{"type":"invalid_input","message":"User-Agent"}`)
	case r.URL.RequestURI() == "/properties/inactive?since=2026-03-01":
		w.Header().Set("Link", `<http://`+r.Host+`/properties/inactive?token=i>; rel="next"`)
		v.send(200, `[{"property_id":"2"}]`)
	case r.URL.RequestURI() == "/properties/inactive?token=i":
		v.send(200, `[{"property_id":"4"}]`)
	case r.URL.RawQuery == "token=a,b=":
		listed("3")
	case query.Get("language") == "" || query.Get("supply_source") == "" || r.Header.Get("Accept-Encoding") != "gzip" || len(ids) > 250:
		v.send(400, `{"type":"invalid_input"}`)
	case query.Get("date_updated_start") == "2026-03-01":
		listed()
	case ids == nil:
		w.Header().Set("Link", `<http://`+r.Host+`/properties/content?token=a,b=>; rel="next"; expires=2026-03-01T00:00:00.000Z`)
		listed("1", "2")
	case ids[0] == "busy":
		v.send(200, `{"type":"busy"}`)
	default:
		if ids[0] == "Day" || ids[0] == "Minute" {
			w.Header().Set("Rate-Limit-"+ids[0]+"-Remaining", "0")
			w.Header().Set("Rate-Limit-"+ids[0]+"-Reset", strconv.FormatInt(time.Now().Add(5*time.Hour).UnixMilli(), 10))
		}
		active := slices.DeleteFunc(ids, func(id string) bool { return id == "2" })
		v.send(200, "{"+joined(active, func(id string) string { return strconv.Quote(id) + ":" + fixture("expedia-rapid", id) })+"}")
	}
}

func TestExpediaRapid(t *testing.T) {
	t.Parallel()
	profile := must(LoadProfile("expedia-rapid"))
	c := connect(t, profile, http.HandlerFunc(serveRapid))
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "1", "2", "3")
	wantList(t, "changed or inactive", must(listAll(t.Context(), c, lastWeek)), "2", "4")

	results := must(c.Fetch(t.Context(), numbers(1, 100)))
	wantEqual(t, "requests", c.Stats().Requests, 5+2)
	wantEqual(t, "inactive is gone", results[1].Gone, true)
	h := results[99]
	wantRows(t, h, nine.Hotels, "Cedar Lodge|Hotel|-|2.5|1-555-0100|-")
	wantRows(t, h, nine.Locations, "9 Ridge Rd, Unit 2|Bend|Oregon|97701|US|44.058|-121.315")
	wantRows(t, h, nine.Descriptions, "1|en|headline|In the pines", "2|en|dining|A small grill.")
	wantRows(t, h, nine.Policies, "1|check_in|Any time", "2|check_out|until 11:00 AM", "3|optional_fees|Firewood", "4|pets|Pets allowed")
	wantRows(t, h, nine.Rooms, "31|Cabin|One bed|3|18")
	wantRows(t, h, nine.Images, "1|https://img.example.com/z.jpg|Porch|true", "2|https://img.example.com/c.jpg|Cabin|false")
	wantRows(t, h, nine.Amenities, "9|Gym")
	wantRows(t, h, nine.Ratings, "12|9")
	wantFailure(t, fetchOne(t, c, "busy"), "content call: "+notNamed, 4)

	for _, flag := range []string{`"US", "obfuscation_required": `, `-121.3}, "obfuscation_required": `} {
		hidden := strings.Replace(fixture("expedia-rapid", "1"), flag+"false", flag+"true", 1)
		wantRows(t, mapOne(profile, "1", `{"1":`+hidden+"}"), nine.Locations, "-|Bend|Oregon|-|US|44.1|-121.3")
	}

	fetchOne(t, c, "Day") // a spent day stops nothing
	fetchOne(t, c, "Minute")
	_, err := c.Fetch(t.Context(), []string{"1"})
	wantHalt(t, err, QuotaUsedUp, "quota is used up")

	_, err = connect(t, profile, http.HandlerFunc(serveRapid), func(o *Options) { o.Secret = "wrong" }).Fetch(t.Context(), []string{"1"})
	wantHalt(t, err, KeyRefused, "APIKey=[redacted],Signature=[redacted],", "clock")
}

func TestHotelbeds(t *testing.T) {
	t.Parallel()
	var throttled atomic.Bool
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v, query := visit{ResponseWriter: w}, r.URL.Query()
		signed := signedLately(r.Header.Get("X-Signature"), func(text, _ string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) })
		switch codes := strings.Split(strings.TrimSuffix(strings.TrimPrefix(r.URL.EscapedPath(), "/hotels/"), "/details"), ","); {
		case !signed || r.Header.Get("Api-key") != testKey:
			v.send(403, `{"error":"Access to this API has been disallowed"}`)
		case !throttled.Swap(true):
			w.Header().Set("Retry-After", "0.1")
			v.send(403, "<h1>Developer Over Qps</h1>")
		case r.URL.Path == "/hotels" && query.Get("includeHotels") != "webOnly":
			v.send(200, `{"total":1,"hotels":[{"code":1}]}`)
		case query.Get("lastUpdateTime") == "2026-02-28": // what changed after that day
			v.send(200, `{"from":1,"to":1000,"total":0}`)
		case r.URL.Path == "/hotels":
			from, to := must(strconv.Atoi(query.Get("from"))), must(strconv.Atoi(query.Get("to")))
			wantEqual(t, "page size", to-from+1, 1000)
			v.send(200, `{"total":2001,"hotels":[`+joined(numbers(from, min(to, 2001)), func(id string) string { return `{"code":` + id + "}" })+"]}")
		case len(codes) == 1:
			v.send(200, `{"hotel":`+fixture("hotelbeds", codes[0])+"}")
		default:
			v.send(200, `{"hotels":[`+joined(codes, func(id string) string { return fixture("hotelbeds", id) })+"]}")
		}
	})
	profile := must(LoadProfile("hotelbeds"))
	c := connect(t, profile, serve)
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), numbers(1, 2001)...)
	wantList(t, "changed", must(listAll(t.Context(), c, lastWeek)))

	for _, h := range must(c.Fetch(t.Context(), numbers(1, 51)))[49:] {
		wantRows(t, h, nine.Hotels, "The Heron|Hotel|BIRD INNS|3.5|+44200|desk@example.com")
		wantRows(t, h, nine.Locations, "2 Quay St|EXETER|DEVON|EX2 4AN|GB|50.72|-3.53")
		wantRows(t, h, nine.Descriptions, "1|en|overview|On the quay.")
		wantRows(t, h, nine.Policies, "1|check_in|from 14:00 until 22:00", "2|check_out|until 11:00", "3|minimum_age|18",
			"4|identity_card|Identification card at arrival", "5|deposit|Deposit on arrival: 50 GBP")
		wantRows(t, h, nine.Rooms, "DBL.ST|Quay Double|DOUBLE STANDARD|2|22", "SGL.ST|SINGLE STANDARD|SINGLE STANDARD|1|-")
		wantRows(t, h, nine.Images, "1|https://photos.hotelbeds.com/giata/bigger/00/1/room.jpg|Room|false",
			"2|https://photos.hotelbeds.com/giata/bigger/00/1/front.jpg|General view|true")
		wantRows(t, h, nine.Amenities, "60-260|Adapted bathroom", "73-260|Pool")
		wantRows(t, h, nine.Ratings, "0|-")
	}
	wantEqual(t, "requests", c.Stats().Requests, 1+3+1+2)

	_, err := listAll(t.Context(), connect(t, profile, serve, func(o *Options) { o.Secret = "wrong" }), time.Time{})
	wantHalt(t, err, KeyRefused, "refused the API key")
}
