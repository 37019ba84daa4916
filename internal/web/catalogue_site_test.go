package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
)

// Both suppliers have these hotels. The first is clearly the same in both, and the others are in doubt:
// the second supplier has another name at that address.
var invented = []struct{ name, otherName, city, street string }{
	{"Hotel <b>Kestrel</b> Court", "", "Aldmoor", "Tanner Lane"},
	{"Marigold Wharf Inn", "Hotel Tidewater", "Brenwick", "Cooper Street"},
	{"Pension Quillfeather", "Larkspur Guest House", "Corvale", "Saddler Road"},
	{"Juniper <img src=x> Lodge", "Hotel Foxglove", "Dunmere", "Miller Walk"},
	{"Villa Obsidiana", "Amberlight Suites", "Eastholm", "Weaver Row"},
}

const doubtful = 4

func north(n int) string { return "north:" + simulator.ID(n) }
func south(n int) string { return "south:" + simulator.ID(n) }

func isOfCatalogue(pattern string) bool { return strings.Contains(pattern, "/api/catalogue/") }

// catalogueSite serves two suppliers that are synced and matched.
type catalogueSite struct {
	*site
	north, south *site
	catalogue    *catalogue.Catalogue
	photosURL    string
}

func newCatalogueSite(t *testing.T, with setup) *catalogueSite {
	t.Helper()
	photos := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Referer() != "" {
			t.Errorf("%s was fetched with the referrer %s", r.URL, r.Referer())
		}
		if r.URL.Path == "/south/4" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><path fill="#9cc3e6" d="M0 0h600v400H0z"/><path fill="#c9a27e" d="M150 130h300v270H150z"/></svg>`)
	}))
	t.Cleanup(photos.Close)
	s := &catalogueSite{photosURL: photos.URL}
	s.north, s.south = inventSupplier(t, photos.URL+"/north", false), inventSupplier(t, photos.URL+"/south", true)

	var err error
	s.catalogue, err = catalogue.Open(t.Context(), catalogue.Config{DatabaseURL: s.north.databaseURL, Schema: "catalogue", Suppliers: []catalogue.Supplier{
		{Name: "north", Schema: "public"}, {Name: "south", Schema: "public", DatabaseURL: s.south.databaseURL},
	}})
	s.north.check(err)
	t.Cleanup(s.catalogue.Close)
	summary, err := s.catalogue.Match(t.Context())
	if err != nil || summary.Linked != 2 || summary.Candidates != doubtful {
		t.Fatalf("want one link and %d candidates, got %+v, %v", doubtful, summary, err)
	}
	s.site = newPortalSite(t, Options{
		Token: with.token, Several: true, Suppliers: []Supplier{s.north.as("north"), s.south.as("south")},
		Catalogue: func() (*catalogue.Catalogue, error) { return s.catalogue, nil },
	}, cmp.Or(with.limits, usualLimits))
	return s
}

func inventSupplier(t *testing.T, photosURL string, differs bool) *site {
	t.Helper()
	s := newSite(t, setup{hotels: len(invented)})
	for i, hotel := range invented {
		name, phone, photo := hotel.name, fmt.Sprintf("+44 20 7946 0%d11", i), fmt.Sprintf("%s/%d", photosURL, i+1)
		address := simulator.Address{Line: "12 " + hotel.street, City: hotel.city, Country: "GB", Latitude: new(51 + float64(i)), Longitude: new(-1.5)}
		if differs && i > 0 {
			name, phone = hotel.otherName, ""
			*address.Latitude += 0.0004
		}
		if differs && i == 2 {
			photo = "javascript:document.title='ran'"
		}
		s.supplier.Edit(func(h *simulator.Hotel) {
			h.Name, h.Phone, h.Address, h.Stars, h.Images = name, phone, address, new(3.0), []simulator.Image{{URL: photo, IsCover: true}}
		}, simulator.ID(i+1))
	}
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	return s
}

func (s *catalogueSite) decide(status int, hotel, other string, same bool) answer {
	s.t.Helper()
	return s.expect(status, "POST /api/catalogue/decide", fmt.Sprintf(`{"hotel": %q, "other": %q, "same": %t}`, hotel, other, same), nil)
}

func (s *catalogueSite) candidates(query string) catalogue.CandidatePage {
	s.t.Helper()
	return call[catalogue.CandidatePage](s.site, http.StatusOK, "GET /api/catalogue/candidates"+query, "")
}

func (s *catalogueSite) propertyOf(hotel string) catalogue.Property {
	s.t.Helper()
	return call[catalogue.Property](s.site, http.StatusOK, "GET /api/catalogue/property?hotel="+hotel, "")
}

// blockWrites keeps decisions waiting until release, as a match does while it writes.
func (s *catalogueSite) blockWrites() (release func()) {
	conn := s.north.connect()
	_, err := conn.Exec(s.t.Context(), `BEGIN; LOCK catalogue_sync.decisions IN EXCLUSIVE MODE`)
	s.check(err)
	return func() { s.check(conn.Close(s.t.Context())) }
}
