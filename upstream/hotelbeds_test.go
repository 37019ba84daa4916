package upstream

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"hotelsync/internal/testkit/nine"
)

var hotelbedsProfile = sync.OnceValue(func() *Profile { return must(LoadProfile("hotelbeds")) })

func heron(members string) Result {
	return mapOne(hotelbedsProfile(), "1", `{"hotel":{"code":1,"name":{"content":"Heron"},`+members+`}}`)
}

func TestHotelbedsImagesAreInVisualOrderWithOneCover(t *testing.T) {
	t.Parallel()
	for images, want := range map[string]string{
		"a RES 200,b GEN 103,c GEN 101": "c* b a",
		"a GEN 20,b RES 0,c GEN 3":      "b* c a",
		"a GEN 20,b RES 1,c GEN 3":      "b c* a",
		"b GEN 0,a GEN 0":               "a* b",
		"a HAB 2,b RES 1":               "b* a",
	} {
		list := strings.Split(images, ",")
		for range 2 {
			slices.Reverse(list)
			h := heron(`"images":[` + joined(list, func(image string) string {
				f := strings.Fields(image)
				return fmt.Sprintf(`{"path":%q,"type":{"code":%q},"visualOrder":%s}`, f[0], f[1], f[2])
			}) + "]")
			var got []string
			for _, row := range rows(t, h, nine.Images) {
				got = append(got, strings.NewReplacer("|-|true", "*", "|-|false", "").Replace(row[strings.LastIndex(row, "/")+1:]))
			}
			wantEqual(t, images, strings.Join(got, " "), want)
		}
	}
}

func TestHotelbedsLargeGalleryWithoutAGeneralView(t *testing.T) {
	t.Parallel()
	h := heron(`"images":[` + joined(numbers(1, 1000), func(n string) string { return `{"path":"p","type":{"code":"HAB"},"visualOrder":` + n + "}" }) + "]")
	wantEqual(t, "covers", strings.Count(strings.Join(rows(t, h, nine.Images), " "), "true"), 1)
}

func TestHotelbedsStars(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{
		"SUP": "4", "H3S": "3", "APTH3": "3", "HR4": "4", "APTH": "1", "BB5": "5", "HS2": "2", "4EST": "4", "5LUX": "5", "H3_5": "3.5",
		"1LL": "-", "AT2": "-", "CAMP1": "-", "BOU": "-", "SPC": "-",
	} {
		wantRows(t, heron(`"category":{"code":"`+code+`"}`), nine.Hotels, "Heron|-|-|"+want+"|-|-")
	}
}

func TestHotelbedsPlaceholdersAreNoValues(t *testing.T) {
	t.Parallel()
	h := heron(`"state":{"code":"XX","name":"NOT ASSIGNED"},"coordinates":{"latitude":0,"longitude":0.0},
		"rooms":[{"roomCode":"A","maxPax":0,"roomFacilities":[{"facilityGroupCode":60,"facilityCode":295,"number":0}]}],
		"facilities":[{"facilityGroupCode":85,"facilityCode":564,"number":0},
			{"facilityGroupCode":60,"facilityCode":295,"number":20},{"facilityGroupCode":60,"facilityCode":298,"number":1,"indLogic":true}]`)
	wantRows(t, h, nine.Locations, "-|-|-|-|-|-|-")
	wantRows(t, h, nine.Rooms, "A|-|-|-|-")
	wantRows(t, h, nine.Policies)
	wantRows(t, h, nine.Amenities)
	wantRows(t, heron(`"coordinates":{"latitude":51.48,"longitude":0}`), nine.Locations, "-|-|-|-|-|51.48|0")
}

func TestHotelbedsHours(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ from, to, checkIn, checkOut string }{
		{"11:00:00", "00:00:00", "from 11:00", "until 11:00"},
		{"00:00:00", "11:00:00", "until 11:00", "until 11:00"},
		{"15:00:00", "15:00:00", "from 15:00", "until 15:00"},
		{"07:00:00", "11:30:00", "from 07:00 until 11:30", "until 11:30"},
		{"", "11:00:00", "until 11:00", "until 11:00"},
		{"00:00:00", "00:00:00", "", ""},
		{"", "", "", ""},
	} {
		h := heron(`"facilities":[` + joined([]string{"260", "390"}, func(code string) string {
			return fmt.Sprintf(`{"facilityGroupCode":70,"facilityCode":%s,"timeFrom":%q,"timeTo":%q}`, code, c.from, c.to)
		}) + "]")
		var want []string
		if c.checkIn != "" {
			want = []string{"1|check_in|" + c.checkIn, "2|check_out|" + c.checkOut}
		}
		wantRows(t, h, nine.Policies, want...)
		wantList(t, "dropped", dropsOf(h))
	}
}

func TestHotelbedsFlagsFeesAndGiataID(t *testing.T) {
	t.Parallel()
	h := heron(`"giataCode":4711,
		"rooms":[{"roomCode":"A","roomFacilities":[{"facilityGroupCode":60,"facilityCode":295,"number":20,"indYesOrNo":false}]}],
		"facilities":[{"facilityGroupCode":85,"facilityCode":561,"description":{"content":"Deposit on arrival"},"indLogic":false},
			{"facilityGroupCode":74,"facilityCode":450,"description":{"content":"Massage"},"indFee":true},
			{"facilityGroupCode":85,"facilityCode":562,"description":{"content":"Non-smoking"},"indFee":false}]`)
	wantRows(t, h, nine.Rooms, "A|-|-|-|-")
	wantRows(t, h, nine.Policies)
	wantList(t, "hotels", modelRows(t, hotelbedsProfile(), h, "hotels"), "Heron|-|-|-|-|-|4711")
	wantList(t, "amenities", modelRows(t, hotelbedsProfile(), h, "hotel_amenities"), "74-450|Massage|true", "85-562|Non-smoking|false")
}

func TestHotelbedsIsGoneOnlyAfterAnErrorFreeReplyWithoutTheHotel(t *testing.T) {
	t.Parallel()
	for _, reply := range []struct {
		status int
		body   string
		gone   bool
	}{
		{200, `{"auditData":{"processTime":"3"}}`, true},
		{200, `{"auditData":{},"hotels":[]}`, true},
		{200, `{}`, true},
		{200, `{"auditData":{},"error":{"code":"SYSTEM_ERROR"}}`, false},
		{200, `{"auditData":{},"hotel":{"code":2}}`, false},
		{200, `{"auditData":{},"hotels":[{"code":2}]}`, false},
		{200, `{"message":"busy"}`, false},
		{200, ``, false},
		{410, `{"error":"repeated request"}`, false},
		{404, `no such route`, false},
	} {
		h := fetchOne(t, connect(t, hotelbedsProfile(), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/hotels/1/details" {
				visit{ResponseWriter: w}.send(reply.status, reply.body)
			} else {
				visit{ResponseWriter: w}.send(200, `{"total":0}`)
			}
		})), "1")
		wantEqual(t, fmt.Sprint(reply, " is gone"), h.Gone, reply.gone)
		wantEqual(t, fmt.Sprint(reply, " failed"), h.Failure != nil, !reply.gone)
	}
}

func TestHotelbedsQuotaIsNoRefusedKey(t *testing.T) {
	t.Parallel()
	for body, header := range map[string]string{`{"error":"Quota exceeded"}`: "", `{"error":{"message":"Rate limit exceeded"}}`: "", "": "ERR_403_DEVELOPER_OVER_RATE"} {
		_, err := connect(t, hotelbedsProfile(), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Mashery-Error-Code", header)
			w.Header().Set("Retry-After", "3600")
			visit{ResponseWriter: w}.send(403, body)
		})).Fetch(t.Context(), []string{"1"})
		wantHalt(t, err, QuotaUsedUp, "quota is used up")
	}
}

// hotelbedsDictionaries gathers, by path, the entries that details spell out. The supplier's recorded dictionaries hold only two each.
func hotelbedsDictionaries(details string) map[string][]any {
	type object = map[string]any
	var reply struct {
		Hotels []struct {
			Country, State, Chain, AccommodationType object
			Rooms, Facilities, Images                []object
		}
	}
	if err := json.Unmarshal([]byte(details), &reply); err != nil {
		panic(err)
	}
	all := map[string][]any{}
	add := func(path string, entry any) {
		if !slices.ContainsFunc(all[path], func(other any) bool { return fmt.Sprint(other) == fmt.Sprint(entry) }) {
			all[path] = append(all[path], entry)
		}
	}
	for i := range 1000 { // the rooms that matter are on the second page
		all["/types/rooms"] = append(all["/types/rooms"], object{"code": strconv.Itoa(i)})
	}
	for _, h := range reply.Hotels {
		h.Country["states"] = []any{h.State}
		add("/locations/countries", h.Country)
		add("/types/chains", h.Chain)
		add("/types/accommodations", h.AccommodationType)
		for _, room := range h.Rooms {
			add("/types/rooms", object{"code": room["roomCode"], "description": room["description"]})
		}
		for _, f := range h.Facilities {
			add("/types/facilities", object{"code": f["facilityCode"], "facilityGroupCode": f["facilityGroupCode"], "description": f["description"]})
		}
		for _, image := range h.Images {
			add("/types/imagetypes", image["type"])
		}
	}
	return all
}

func wantSameRowsByBothRoutes(t *testing.T, page, details string, ids ...string) {
	t.Helper()
	dictionaries := hotelbedsDictionaries(details)
	c := connect(t, hotelbedsProfile(), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v, query := visit{ResponseWriter: w}, r.URL.Query()
		switch entries := dictionaries[r.URL.Path]; {
		case strings.HasSuffix(r.URL.Path, "/details"):
			v.send(200, details)
		case query.Get("fields") != "all" || query.Get("language") != "ENG":
			v.send(400, `{"error":"codes only"}`)
		case r.URL.Path == "/hotels" && query.Get("includeHotels") == "webOnly":
			v.send(200, page)
		default:
			list := strings.Replace(r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:], "imagetypes", "imageTypes", 1)
			shown := entries[must(strconv.Atoi(query.Get("from")))-1 : min(len(entries), must(strconv.Atoi(query.Get("to"))))]
			v.send(200, fmt.Sprintf(`{"total":%d,%q:%s}`, len(entries), list, must(json.Marshal(shown))))
		}
	}))
	byID := must(c.Fetch(t.Context(), ids))
	wantEqual(t, "requests by id", c.Stats().Requests, 1)
	wantEqual(t, "the default route", c.profile.Route(), "bulk")
	all, shortfall, err := readAll(t, c, Pass{})
	if err != nil || shortfall != "" || len(all.Results) != len(ids) {
		t.Fatalf("got %d hotels, shortfall %q and error %v", len(all.Results), shortfall, err)
	}
	wantEqual(t, "requests, with 7 for dictionaries", c.Stats().Requests, 1+7+1)
	for i, h := range all.Results {
		wantSameRows(t, h, byID[i])
		for _, table := range []string{"hotels", "hotel_amenities"} { // with their added columns
			wantModelRows(t, c, h, table, modelRows(t, c.profile, byID[i], table)...)
		}
	}
}

func wantSameRows(t *testing.T, got, want Result) {
	t.Helper()
	for table := range want.Record.Rows {
		wantRows(t, got, nine.Table(table), rows(t, want, nine.Table(table))...)
	}
	wantEqual(t, "dropped", fmt.Sprint(got.Record.Dropped), "[]")
}

func TestHotelbedsPagesGiveTheSameRowsAsDetails(t *testing.T) {
	t.Parallel()
	wantSameRowsByBothRoutes(t, `{"total":1,"hotels":[`+fixture("hotelbeds-page", "1")+"]}", `{"hotels":[`+fixture("hotelbeds", "1")+"]}", "1")
}

func TestPublishedHotelbedsPagesGiveTheSameRowsAsDetails(t *testing.T) {
	t.Parallel()
	wantSameRowsByBothRoutes(t, published(t, "hotelbeds", "list-6613-6619"), published(t, "hotelbeds", "details-6613-6619"), "6613", "6619")
}
