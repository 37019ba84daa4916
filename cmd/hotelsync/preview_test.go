package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

const (
	innsKey     = "key-of-the-inns"
	innsProfile = `name: inns
auth: {query: {token: "{key}"}}
listing: {path: /inns, query: {page: "{page}"}, paging: page, ids: "inns[*].no"}
calls:
  - name: inn
    path: /inns/{id}
    root: inn
    id: "no"
    tables:
      hotels: {name: title, stars: grade}
      hotel_locations: {city: town}
  - name: photos
    path: /inns/{id}/photos
    optional: true
    root: photos
    tables:
      hotel_images: {each: "@", url: "@"}
`
	innReply    = `{"inn": {"no": 7, "title": "The \u001b[31mBell", "grade": "many", "town": "Ely"}}`
	photosReply = `{"photos": ["https://img.example.com/7.jpg"]}`
)

func previewFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// useInns points the settings at a profile file and an invented supplier.
func useInns(t *testing.T, profile string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, known := map[string]string{
			"/inns1": `{"inns": [{"no": 7}, {"no": 8}]}`, "/inns2": `{"inns": [{"no": 9}]}`, "/inns3": `{"inns": []}`,
			"/inns/7": innReply, "/inns/7/photos": photosReply,
			"/inns/8": `{"inn": {"no": 8, "title": "The Swan"}}`, "/inns/8/photos": "<html>busy</html>",
		}[r.URL.Path+r.URL.Query().Get("page")]
		switch token := r.URL.Query().Get("token"); {
		case token != innsKey:
			http.Error(w, "unknown token "+token, http.StatusUnauthorized)
		case !known:
			http.Error(w, "nothing at "+r.URL.String(), http.StatusNotFound)
		default:
			fmt.Fprint(w, reply)
		}
	}))
	t.Cleanup(server.Close)
	onlySettings(t, "SUPPLIER="+previewFile(t, "inns.yaml", profile), "UPSTREAM_URL="+server.URL, "API_KEY="+innsKey, "RETRY_WAIT=1ms", "LOG_FORMAT=text")
}

// shows ignores how wide the columns are.
func (o printout) shows(t *testing.T, parts ...string) {
	t.Helper()
	all := o.stdout + o.stderr
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(all), " "), part) {
			t.Errorf("no %q in:\n%s", part, all)
		}
	}
	if strings.Contains(all, os.Getenv("HOTELSYNC_API_KEY")) || strings.Contains(all, "\x1b") {
		t.Errorf("the key or a terminal code shows in %q", all)
	}
}

func TestPreviewPrintsRowsEmptyColumnsAndDrops(t *testing.T) {
	useInns(t, innsProfile)
	fetched := invoke(t, exitOK, "preview", "7")
	fetched.shows(t, `Hotel 7 hotels (1) name The \x1b[31mBell`, "1 https://img.example.com/7.jpg NULL false", "image_count 1",
		"hotels type, chain, stars, phone, email hotel_locations address, region,", "Dropped values: 1 hotels.stars many unreadable")
	for table := range nine.Each(nine.All) {
		fetched.shows(t, table.String()+" (")
	}

	t.Setenv("HOTELSYNC_UPSTREAM_URL", "")
	t.Setenv("HOTELSYNC_API_KEY", "")
	if saved := invokeWith(t.Context(), t, photosReply, exitOK, "preview", "--from", previewFile(t, "inn.json", innReply), "-"); saved != fetched {
		t.Errorf("saved replies gave %v, and the supplier %v", saved, fetched)
	}
}

func TestPreviewAsJSON(t *testing.T) {
	useInns(t, innsProfile)
	var previews []preview
	if err := json.Unmarshal([]byte(invoke(t, exitOK, "preview", "7", "--json").stdout), &previews); err != nil {
		t.Fatal(err)
	}
	p := previews[0]
	got := fmt.Sprintf("%s %d %s %s %s %s %s", p.HotelID, len(p.Tables), p.Tables["hotel_locations"][0]["city"],
		p.Tables["hotels"][0]["stars"], p.Tables["hotel_summaries"][0]["image_count"], p.EmptyColumns[0], p.Dropped[0].Value)
	if want := `7 9 "Ely" null 1 hotels.type many`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPreviewShowsTheRequestThatWentWrong(t *testing.T) {
	useInns(t, innsProfile)
	invoke(t, exitFailed, "preview", "a b").shows(t, "it is gone", "GET /inns/a%20b cause=HTTP 404: nothing at /inns/a%20b?token=[redacted]")
	invoke(t, exitFailed, "preview", "8").shows(t,
		"Failed: photos call: the reply is not whole, valid JSON: <html>busy</html>", "The Swan", "hotel_images: would be left as it is")
	t.Setenv("HOTELSYNC_API_KEY", "mistyped-key")
	invoke(t, exitFailed, "preview", "7").shows(t, "refused the API key", "unknown token [redacted]")
}

func TestPreviewListing(t *testing.T) {
	for _, test := range []struct {
		old, edited string
		exit        int
		want        string
	}{
		{"", "", exitOK, "Page 1 (2): 7, 8 Page 2 (1): 9"},
		{`"{page}"}, paging: page`, "1}", exitOK, "Page 1 (2): 7, 8 The listing ends here."},
		{"inns[*].no", "inns[*].id", exitFailed, "the listing holds no ids"},
		{"inns[*].no", "hotels[*].no", exitFailed, `the reply holds no list: {"inns":`},
	} {
		useInns(t, strings.Replace(innsProfile, test.old, test.edited, 1))
		invoke(t, test.exit, "preview", "--listing").shows(t, test.want)
	}
	useInns(t, innsProfile)
	invoke(t, exitOK, "preview", "--listing", "--json").shows(t, `{ "pages": [ [ "7", "8" ], [ "9" ] ], "ended": false }`)
}

func TestPreviewExplainsMistakes(t *testing.T) {
	useInns(t, innsProfile)
	t.Setenv("HOTELSYNC_MAX_REPLY_MB", "1")
	for _, test := range []struct {
		args, stdin string
		exit        int
		want        string
	}{
		{"", "", exitUsage, "give one hotel id"},
		{"7 8", "", exitUsage, "give one hotel id"},
		{"7 --listing", "", exitUsage, "give one hotel id"},
		{"7 --from -", innReply, exitUsage, "a hotel's id goes in --id"},
		{"--from -", strings.Repeat(" ", 1<<20+1), exitUsage, "larger than HOTELSYNC_MAX_REPLY_MB"},
		{"--from - - -", innReply, exitFailed, "got 3 replies"},
		{"--from -", "{\n\"inn\": 1,\n}", exitFailed, "line 3: invalid character '}'"},
		{"--from - --id 7", "<html>", exitFailed, "line 1: invalid character '<'"},
		{"--from -", photosReply, exitFailed, "inn call of the profile inns: the reply names no hotel, as the call's root finds nothing"},
		{"--from -", `{"inn": {"id": 7}}`, exitFailed, "the call's id finds nothing"},
		{"--from - --id 8", innReply, exitFailed, "does not name the hotel"},
	} {
		invokeWith(t.Context(), t, test.stdin, test.exit, append([]string{"preview"}, strings.Fields(test.args)...)...).shows(t, test.want)
	}
	useInns(t, strings.Replace(innsProfile, "city:", "cty:", 1))
	invoke(t, exitUsage, "preview", "7").shows(t, `line 11: cty: unknown column in hotel_locations; did you mean "city"?`)
}
