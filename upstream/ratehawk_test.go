package upstream

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
	"hotelsync/upstream/internal/bulk"
)

// numberedFixture is a hotel on one line, whose id is a number.
func numberedFixture(supplier string, id int64, replacements ...string) string {
	text := strings.NewReplacer(append(replacements, `"ID"`, fmt.Sprint(id))...).Replace(fixture(supplier, "ID"))
	var line bytes.Buffer
	if err := json.Compact(&line, []byte(text)); err != nil {
		panic(err)
	}
	return line.String()
}

// decodesExactly reports whether a POST's body has only the members and types of into.
func decodesExactly(r *http.Request, into any) bool {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	return r.Method == http.MethodPost && r.Header.Get("Content-Type") == "application/json" && decoder.Decode(into) == nil
}

// wantModelRows is wantRows for any table of the model, with its added columns.
func wantModelRows(t *testing.T, c *Client, result Result, name string, want ...string) {
	t.Helper()
	wantList(t, name, modelRows(t, c.profile, result, name), want...)
}

func modelRows(t *testing.T, p *Profile, result Result, name string) []string {
	t.Helper()
	if result.Record == nil {
		t.Fatalf("hotel %s has no rows: gone %v, failure %+v", result.ID, result.Gone, result.Failure)
	}
	table := p.Model().Table(name)
	var got []string
	for fields := range result.Record.Rows[table.Index].Each() {
		var cells []string
		for i, column := range table.Columns {
			cell := "-"
			if text := column.Format(fields[i+1]); text != nil {
				cell = *text
			}
			cells = append(cells, cell)
		}
		got = append(got, strings.Join(cells, "|"))
	}
	return got
}

// The hotels of the RateHawk server that are not like the others.
const (
	hawkDeleted, hawkClosed, hawkUnknown, hawkBare = 2, 3, 4, 5
	hawkBroken, hawkLastOfQuota, hawkMisrouted     = 901, 902, 903
	hawkBeyond32Bits                               = 9876543210
)

func hawkHotel(hid int64, language string) string {
	changes := map[int64][]string{
		hawkDeleted: {`"deleted": false`, `"deleted": true`},
		hawkClosed:  {`"is_closed": false`, `"is_closed": true`},
		hawkBare: {"Guesthouse", "Unspecified", "River Inns", "No chain", `"star_rating": 3`, `"star_rating": 0`, "+33 100", "", "<desk@example.com>", "",
			`"City"`, `"Airport"`, "43.93", "0", "2.15", "0.0", "15:00:00", "00:00:00", "11:00:00", "00:00:00", "Bring a passport.", ""},
	}[hid]
	if language == "zh_CN" {
		changes = append(changes, "Mill House", "磨坊", "By the weir.", "在河边。", "Garden", "花园")
	}
	return numberedFixture("ratehawk", hid, changes...)
}

// rateHawk serves the dump from files, once it has said that it is not ready.
func rateHawk(files string) http.HandlerFunc {
	var ready atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		v := visit{ResponseWriter: w}
		ok := func(data string) { v.send(200, `{"data":`+data+`,"debug":null,"error":null,"status":"ok"}`) }
		fail := func(status int, code string) {
			v.send(status, `{"data":null,"debug":null,"error":"`+code+`","status":"error"}`)
		}
		var body struct {
			Country, Hids       []int64
			Language, Inventory string
			UpdatedSince        *string `json:"updated_since"`
		}
		switch user, password, _ := r.BasicAuth(); {
		case user != testKey || password != testSecret:
			fail(400, "incorrect_credentials")
		case r.Method == http.MethodGet && r.URL.Path == "/api/content/v1/filter_values":
			ok(`{"country":[{"value":"59","desc":"France"},{"value":"7","desc":"Nowhere"},{"value":"190","desc":"UK"}]}`)
		case !decodesExactly(r, &body):
			fail(400, "invalid_params")
		case r.URL.Path == "/api/content/v1/hotel_ids_by_filter/" && len(body.Country) == 1:
			hids := map[int64][]int64{59: {1, 6}, 190: {hawkBeyond32Bits}}[body.Country[0]]
			if body.UpdatedSince != nil {
				hids = slices.DeleteFunc(hids, func(hid int64) bool { return hid != 6 || *body.UpdatedSince != "2026-03-01 12:00:00" })
			}
			ok(fmt.Sprintf(`{"ids":["slug"],"hids":%s}`, must(json.Marshal(hids))))
		case body.Language != "en" && body.Language != "zh_CN" || len(body.Hids) > 100:
			fail(400, "invalid_params")
		case r.URL.Path == "/api/b2b/v3/hotel/info/dump/" && !ready.Swap(true):
			w.Header().Set("Retry-After", "0.1")
			fail(200, "dump_not_ready")
		case r.URL.Path == "/api/b2b/v3/hotel/info/dump/" && body.Inventory == "all":
			ok(`{"url":"` + files + `/feed.jsonl.zst?language=` + body.Language + `"}`)
		case r.URL.Path != "/api/content/v1/hotel_content_by_ids/" || slices.Contains(body.Hids, hawkMisrouted):
			http.NotFound(w, r)
		case slices.Contains(body.Hids, hawkBroken):
			fail(500, "no_content")
		default:
			var hotels []string
			for _, hid := range slices.Backward(body.Hids) {
				if hid != hawkUnknown {
					hotels = append(hotels, hawkHotel(hid, body.Language))
				}
			}
			if slices.Contains(body.Hids, hawkLastOfQuota) {
				w.Header().Set("X-RateLimit-Remaining", "0")
				w.Header().Set("X-RateLimit-Reset", time.Now().UTC().Add(time.Hour).Format("2006-01-02T15:04:05"))
			}
			ok("[" + strings.Join(hotels, ",") + "]")
		}
	}
}

func wantMillHouse(t *testing.T, c *Client, h Result) {
	t.Helper()
	wantModelRows(t, c, h, "hotels", `Mill House|Guesthouse|River Inns|3|+33 100|desk@example.com|{"pets": [{"price": "5"}]}|4711`)
	wantRows(t, h, nine.Locations, "3 Rue du Moulin, Albi|Albi|-|81000|FR|43.93|2.15")
	wantRows(t, h, nine.Descriptions, "1|en|Location|By the weir.\n\nQuiet.")
	wantRows(t, h, nine.Policies, "1|check_in|from 15:00", "2|check_out|until 11:00", "3|extra_info|Bring a passport.", "4|Meals|Breakfast at eight.")
	wantRows(t, h, nine.Rooms, "7|Mill Double|-|2|18.5", "rg-3-0-0-0-2-0-0-0-0-0-0-0|Attic|-|-|-")
	wantRows(t, h, nine.Images, "1|https://img.example.com/t/1024x768/front.jpg|-|false", "2|https://img.example.com/t/1024x768/double.jpg|Mill Double|false")
	wantModelRows(t, c, h, "hotel_amenities", "Bicycle shed|Bicycle shed|false", "Garage|Garage|true", "Garden|Garden|false")
	wantRows(t, h, nine.Ratings, "0|-")
	wantEqual(t, "dropped", len(h.Record.Dropped), 0)
}

func goneIDs(results []Result) (ids []string) {
	for _, result := range results {
		if result.Gone {
			ids = append(ids, result.ID)
		}
	}
	return ids
}

func TestRateHawkContentAPI(t *testing.T) {
	t.Parallel()
	profile := must(LoadProfile("ratehawk"))
	c := connect(t, profile, rateHawk(""))
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "9876543210", "1", "6")
	wantList(t, "changed", must(listAll(t.Context(), c, lastWeek.In(time.FixedZone("", 3600)))), "6")

	results := must(c.Fetch(t.Context(), append(numbers(1, 101), strconv.Itoa(hawkBeyond32Bits))))
	wantEqual(t, "requests", c.Stats().Requests, 4+4+2+1)
	wantList(t, "gone", goneIDs(results), "2", "3", "4")
	wantMillHouse(t, c, results[101])
	bare := results[hawkBare-1]
	wantRows(t, bare, nine.Hotels, "Mill House|-|-|-|-|-")
	wantRows(t, bare, nine.Locations, "3 Rue du Moulin, Albi|-|-|81000|FR|-|-")
	wantRows(t, bare, nine.Policies, "1|Meals|Breakfast at eight.")

	wantFailure(t, fetchOne(t, c, strconv.Itoa(hawkBroken)), "content call: HTTP 500", 4)
	wantFailure(t, fetchOne(t, c, strconv.Itoa(hawkMisrouted)), "content call: HTTP 404", 1)
	fetchOne(t, c, strconv.Itoa(hawkLastOfQuota))
	_, err := c.Fetch(t.Context(), []string{"1"})
	wantHalt(t, err, QuotaUsedUp, "quota is used up")

	_, err = listAll(t.Context(), connect(t, profile, rateHawk(""), func(o *Options) { o.Secret = "wrong" }), time.Time{})
	wantHalt(t, err, KeyRefused, "refused the API key")
}

func TestRateHawkLanguagesAndDump(t *testing.T) {
	t.Parallel()
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wantEqual(t, "credentials for the file's host", r.Header.Get("Authorization"), "")
		var lines []byte
		for hid := range int64(3) {
			lines = append(lines, hawkHotel(hid+1, r.URL.Query().Get("language"))+"\n"...)
		}
		_, _ = w.Write(pack(bulk.Zstandard, lines))
	}))
	t.Cleanup(files.Close)
	c := connect(t, must(must(LoadProfile("ratehawk")).InLanguages([]string{"en", "zh"})), rateHawk(files.URL))

	var dumped [][]Result
	for _, pass := range must(c.Passes(t.Context())) {
		all, _, err := readAll(t, c, pass)
		dumped = append(dumped, must(all.Results, err))
	}
	wantEqual(t, "waits for the dump", c.Stats().Throttled, 1)
	wantList(t, "gone", goneIDs(dumped[0]), "2", "3")
	called := fetchOne(t, c, "1")
	wantMillHouse(t, c, called)
	wantMillHouse(t, c, dumped[0][0])
	for _, h := range []Result{called, dumped[1][0]} {
		wantList(t, "names", translatedNames(c, h), "zh|磨坊")
		wantModelRows(t, c, h, "hotel_descriptions_translations", "1|zh|在河边。\n\nQuiet.")
		wantModelRows(t, c, h, "hotel_amenities_translations")
	}
}

// hawkWith serves one hotel that has these members.
func hawkWith(t *testing.T, members string) Result {
	t.Helper()
	return fetchOne(t, connect(t, must(LoadProfile("ratehawk")), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		visit{ResponseWriter: w}.send(200, `{"status":"ok","data":[{"hid":1,"name":"Mill",`+members+`}]}`)
	})), "1")
}

func TestRateHawkInLowerCase(t *testing.T) {
	t.Parallel()
	h := hawkWith(t, `"kind":"hotel","region":{"name":"Albi","type":"city"}`)
	wantRows(t, h, nine.Hotels, "Mill|Hotel|-|-|-|-")
	wantRows(t, h, nine.Locations, "-|Albi|-|-|-|-|-")
	wantRows(t, hawkWith(t, `"kind":"unspecified"`), nine.Hotels, "Mill|-|-|-|-|-")
}

func TestRateHawkRoomIDsDoNotDependOnAnyOrder(t *testing.T) {
	t.Parallel()
	rooms := []string{
		`{"room_group_id":7,"name":"Low","rg_ext":{"class":3,"floor":0}}`,
		`{"room_group_id":7,"name":"High","rg_ext":{"floor":2,"class":3}}`,
		`{"room_group_id":8,"name":"Twice","rg_ext":{"floor":2,"class":3}}`,
		`{"room_group_id":8,"name":"Twice","rg_ext":{"class":3,"floor":2}}`,
		`{"room_group_id":9,"name":"Bare"}`,
		`{"room_group_id":null,"name":"Attic","rg_ext":{"view":5,"class":3}}`,
	}
	for range 2 {
		slices.Reverse(rooms)
		wantRows(t, hawkWith(t, `"room_groups":[`+strings.Join(rooms, ",")+"]"), nine.Rooms,
			"7-rg-3-0-0-0-0-0-0-0-0-0-0-0|Low|-|-|-", "7-rg-3-0-0-0-0-0-0-0-0-0-0-2|High|-|-|-",
			"8|Twice|-|-|-", "9|Bare|-|-|-", "rg-3-0-0-0-0-0-0-0-0-0-5-0|Attic|-|-|-")
	}
}

func TestRateHawkHotelWithAThousandRooms(t *testing.T) {
	t.Parallel()
	h := hawkWith(t, `"room_groups":[`+joined(numbers(1, 1000), func(n string) string { return `{"room_group_id":` + n + `,"rg_ext":{"class":3}}` })+"]")
	wantEqual(t, "rooms", len(rows(t, h, nine.Rooms)), 1000)
}

func TestRateHawkTakesImagesOnlyWhereImagesExtHasNone(t *testing.T) {
	t.Parallel()
	const both = `"images":["https://i.example/{size}/old"],"images_ext":[{"url":"https://i.example/{size}/new"}]`
	const onlyOld = `"images":["https://i.example/{size}/only"],"images_ext":[]`
	wantRows(t, hawkWith(t, onlyOld+`,"room_groups":[{"room_group_id":1,"name":"A",`+both+`}]`), nine.Images,
		"1|https://i.example/1024x768/only|-|false", "2|https://i.example/1024x768/new|A|false")
	wantRows(t, hawkWith(t, both+`,"room_groups":[{"room_group_id":1,"name":"A",`+onlyOld+`}]`), nine.Images,
		"1|https://i.example/1024x768/new|-|false", "2|https://i.example/1024x768/only|A|false")
}
