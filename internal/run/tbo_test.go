package run_test

import (
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/internal/testkit/tbotest"
	"hotelsync/upstream"
)

const listingOfCodes = `
  path: /hotelcodelist
  ids: HotelCodes[*]
`

const listingByCity = `
  method: POST
  path: /TBOHotelCodeList
  body: {CityCode: "{value}"}
  ids: Hotels[*].HotelCode
  for_each:
    method: POST
    path: /CityList
    body: {CountryCode: "{value}"}
    values: CityList[*].Code
    for_each: {path: /CountryList, values: "CountryList[*].Code"}
`

// tboSite has loaded 60 hotels in English and Spanish. The last two are a town of their own.
func tboSite(t *testing.T, listing string) (*Site, *tbotest.Server) {
	s := NewSite(t, simulator.Options{Hotels: 1})
	const password = "password-of-the-test"
	tbo := tbotest.New(APIKey, password, tbotest.Catalogue{Towns: map[string][]int{"EG1": tbotest.Codes(1, 58), "AT1": {59, 60}}})
	server := httptest.NewServer(tbo)
	t.Cleanup(server.Close)
	s.Config.Supplier.BaseURL, s.Config.Supplier.Secret = server.URL, password
	source, err := upstream.Source("tbo")
	Equal(t, "error", err, nil)
	Contains(t, string(source), listingOfCodes)
	s.UseProfile(func([]byte) []byte { return []byte(strings.Replace(string(source), listingOfCodes, listing, 1)) })
	s.Speak("en", "es")
	Equal(t, "first night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 60, Written: 60})
	return s, tbo
}

func setTown(tbo *tbotest.Server, town string, codes ...int) {
	tbo.Change(func(c *tbotest.Catalogue) { c.Towns[town] = codes })
}

func timeOut(tbo *tbotest.Server, what string, does bool) {
	tbo.Change(func(c *tbotest.Catalogue) { c.TimesOut = map[string]bool{what: does} })
}

func TestTBOHotelThatTwoListingsInARowLackIsGone(t *testing.T) {
	s, tbo := tboSite(t, listingOfCodes)
	setTown(tbo, "AT1", 59)
	wantKept(t, s.Run(ledger.Succeeded, Sync()), "by mistake")
	setTown(tbo, "AT1", 59, 60)
	s.Run(ledger.Succeeded, Sync())
	setTown(tbo, "AT1", 59)
	wantKept(t, s.Run(ledger.Succeeded, Sync()), "by mistake")
	Equal(t, "second night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 59, Unchanged: 59, Removed: 1})
	Equal(t, "stored", s.Number(`SELECT count(*) FROM hotels`), 59)
	Equal(t, "failures", len(s.Failures()), 0)
}

func TestTBOListingThatLosesManyHotelsRemovesNone(t *testing.T) {
	s, tbo := tboSite(t, listingOfCodes)
	setTown(tbo, "EG1", tbotest.Codes(1, 10)...)
	for range 2 {
		_ = s.Start(Sync()).Wait() // how a night that holds hotels ends is tested elsewhere
		Equal(t, "stored", s.Number(`SELECT count(*) FROM hotels`), 60)
		Equal(t, "findings", len(s.Held()), 1)
	}
}

func TestTBOTimeoutRemovesNoTranslation(t *testing.T) {
	s, tbo := tboSite(t, listingOfCodes)
	timeOut(tbo, "ES", true)
	Equal(t, "night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 60, Unchanged: 60})
	Equal(t, "names", s.Number(`SELECT count(*) FROM hotels_translations`), 60)
	Equal(t, "descriptions", s.Number(`SELECT count(*) FROM hotel_descriptions_translations`), 60)
}

func TestTBOTimeoutRemovesNoTown(t *testing.T) {
	s, tbo := tboSite(t, listingByCity)
	timeOut(tbo, "AT1", true)
	for range 2 {
		night := s.Run(ledger.Succeeded, Sync())
		Equal(t, "night", night.Counts(), Counts{Listed: 58, Unchanged: 58})
		Contains(t, fmt.Sprint(night.Warnings), "found no hotels in the listing for AT1")
	}
	timeOut(tbo, "AT1", false)
	setTown(tbo, "AT1", 59)
	wantKept(t, s.Run(ledger.Succeeded, Sync()), "by mistake")
}
