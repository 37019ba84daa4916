package upstream

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
	"hotelsync/internal/testkit/tbotest"
)

func connectToTBO(t *testing.T, catalogue tbotest.Catalogue, languages ...string) (*tbotest.Server, *Client) {
	t.Helper()
	server := tbotest.New(testKey, testSecret, catalogue)
	return server, connect(t, must(must(LoadProfile("tbo")).InLanguages(languages)), server)
}

func TestTBOMapsAHotel(t *testing.T) {
	t.Parallel()
	_, c := connectToTBO(t, tbotest.Catalogue{Towns: map[string][]int{"EG1": {7}}}, "en", "es")
	h := fetchOne(t, c, "7")
	wantTable(t, c.profile, h, "hotels_translations", "es|Nile Inn 7 ES")
	wantTable(t, c.profile, h, "hotel_descriptions_translations", "1|es|<p>By the river (ES).</p>")
	wantTable(t, c.profile, h, "hotel_policies_translations")
	wantRows(t, h, nine.Hotels, "Nile Inn 7 EN|-|-|4|+20 97 100|-")
	wantRows(t, h, nine.Locations, "7 Corniche, Aswan 81511, Egypt|Aswan|-|81511|EG|24.08166|32.88985")
	wantRows(t, h, nine.Descriptions, "1|en|overview|<p>By the river (EN).</p>")
	wantRows(t, h, nine.Policies, "1|check_in|from 3:00 PM", "2|check_out|until 12:00 PM")
	wantRows(t, h, nine.Images, "1|https://img.example.com/imageresource.aspx?img=a+b//7=|-|true", "2|https://img.example.com/imageresource.aspx?img=c7|-|false")
	wantRows(t, h, nine.Amenities, "Library EN|Library EN")
	wantEqual(t, "dropped", fmt.Sprint(h.Record.Dropped), "[]")

	bare := mapOne(must(LoadProfile("tbo")), "1", `{"HotelDetails":[{"HotelCode":"1","HotelName":"Inn","HotelRating":0,"CityName":"Aswan","Map":"0.0|0.0"}]}`)
	wantRows(t, bare, nine.Hotels, "Inn|-|-|-|-|-")
	wantRows(t, bare, nine.Locations, "-|Aswan|-|-|-|-|-")
}

func TestTBOHotelsWithoutTextCostNoFurtherCall(t *testing.T) {
	t.Parallel()
	server, c := connectToTBO(t, tbotest.Catalogue{
		Towns:   map[string][]int{"EG1": tbotest.Codes(1, 1000)},
		HasText: func(code int, _ string) bool { return code > 125 && code%5 != 0 }, // whole calls, and parts of others
	}, "en", "es")
	translated := 0
	for ids := range slices.Chunk(must(listAll(t.Context(), c, time.Time{})), c.profile.GroupSize()) {
		for _, h := range must(c.Fetch(t.Context(), ids)) {
			wantEqual(t, "failure of "+h.ID, h.Failure, nil)
			translated += len(translatedNames(c, h))
		}
	}
	wantEqual(t, "translated", translated, 700)
	wantEqual(t, "calls", server.TakeCalls(), 81)
}

func TestTBOErrorsUnderStatus200(t *testing.T) {
	t.Parallel()
	server, c := connectToTBO(t, tbotest.Catalogue{Towns: map[string][]int{"EG1": {1, 2}}, TimesOut: map[string]bool{}})
	fetchOne(t, c, "1")
	wantFailure(t, fetchOne(t, c, "3"), "details call: HTTP 200 with an error in the body", 4)

	server.Change(func(c *tbotest.Catalogue) { c.TimesOut[""] = true })
	_, err := listAll(t.Context(), c, time.Time{})
	wantError(t, err, "No Hotels Found")

	server.Change(func(c *tbotest.Catalogue) { c.Status = 402 })
	_, err = c.Fetch(t.Context(), []string{"2"})
	halt, halted := errors.AsType[*Halt](err)
	wantEqual(t, "paused for the key", halted && halt.Cause == KeyRefused, true)
}
