package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/catalogue"
)

func pairOf(n int) string { return fmt.Sprintf(`{"hotel": %q, "other": %q}`, north(n), south(n)) }

// askEveryRoute sends each of the catalogue's routes a well-formed request.
func (s *site) askEveryRoute(status int, with headers) {
	s.t.Helper()
	s.expect(status, "GET /api/catalogue/candidates", "", with)
	s.expect(status, "GET /api/catalogue/changes", "", with)
	s.expect(status, "GET /api/catalogue/property?hotel="+north(1), "", with)
	s.expect(status, "POST /api/catalogue/decide", strings.Replace(pairOf(2), "}", `, "same": true}`, 1), with)
	s.expect(status, "POST /api/catalogue/take-back", pairOf(2), with)
}

func TestADecisionShowsInThePropertyAndTheFeedUntilItIsTakenBack(t *testing.T) {
	t.Parallel()
	s := newCatalogueSite(t, setup{})
	all, rest := s.candidates(""), s.candidates("?offset=1&limit=2")
	if rest.Total != doubtful || len(rest.Candidates) != 2 || rest.Candidates[0].Hotel.Ref != all.Candidates[1].Hotel.Ref {
		t.Errorf("the second and third of %+v are %+v", all, rest)
	}
	listed := s.expect(http.StatusOK, "GET /api/catalogue/candidates", "", nil)
	s.says(listed, s.photosURL+"/north/3", s.photosURL+"/south/2")
	if strings.Contains(listed.body+s.expect(http.StatusOK, "GET /api/catalogue/property?hotel="+south(3), "", nil).body, "javascript:") {
		t.Error("a photo that is no http(s) URL is given out")
	}
	feed := func(query string) catalogue.FeedPage {
		return call[catalogue.FeedPage](s.site, http.StatusOK, "GET /api/catalogue/changes"+query, "")
	}
	first := feed("?limit=2")
	others := feed("?after=" + first.Next)
	if len(first.Changes) != 2 || len(others.Changes) != 2*doubtful-1 || len(feed("?after="+others.Next).Changes) != 0 {
		t.Errorf("the feed has %+v and then %+v", first, others)
	}

	s.decide(http.StatusOK, north(2), south(2), true)
	if got := s.propertyOf(south(2)); len(got.Hotels) != 2 || len(got.Decisions) != 1 || s.candidates("").Total != doubtful-1 {
		t.Errorf("after linking, the property is %+v", got)
	}
	s.says(s.expect(http.StatusOK, "GET /api/catalogue/changes?after="+others.Next, "", nil), `"change":"merged"`)
	s.expect(http.StatusOK, "POST /api/catalogue/take-back", pairOf(2), nil)
	if got := s.propertyOf(south(2)); len(got.Hotels) != 1 || len(got.Decisions) != 0 || s.candidates("").Total != doubtful {
		t.Errorf("after taking back, the property is %+v", got)
	}
	s.decide(http.StatusOK, north(1), south(1), false)
	if got := s.propertyOf(south(1)); len(got.Hotels) != 1 {
		t.Errorf("after parting, the property is %+v", got)
	}
}

func TestADecisionThatWaitsTooLongSaysSoAndIsNotStored(t *testing.T) {
	t.Parallel()
	s := newCatalogueSite(t, setup{limits: timeLimits{read: usualLimits.read, reply: 3 * time.Second}})
	release := s.blockWrites()
	s.says(s.decide(http.StatusServiceUnavailable, north(2), south(2), true), "running match")
	release()
	if got := s.propertyOf(north(2)); len(got.Decisions) != 0 {
		t.Errorf("it was stored: %+v", got)
	}
}

func TestEveryDescribedReplyOfTheCatalogueOccurs(t *testing.T) {
	t.Parallel()
	s := newCatalogueSite(t, setup{token: testToken})
	s.contract.keepOnly(isOfCatalogue)
	s.askEveryRoute(http.StatusOK, nil)
	s.askEveryRoute(http.StatusUnauthorized, anonymous)
	for pattern := range s.contract.routes {
		s.expect(http.StatusBadRequest, pattern+"?misspelt=1", "", nil)
		if strings.HasPrefix(pattern, "POST") {
			s.expect(http.StatusRequestEntityTooLarge, pattern, strings.Repeat(" ", maxBodyBytes+1), nil)
		}
	}
	s.says(s.expect(http.StatusBadRequest, "POST /api/catalogue/decide", pairOf(1), nil), "same must be")
	s.says(s.decide(http.StatusBadRequest, north(1), "42", true), "other: ", "SUPPLIER:ID")
	s.decide(http.StatusBadRequest, north(1), north(1), false)
	s.expect(http.StatusBadRequest, "GET /api/catalogue/property?hotel=north:%00", "", nil)
	s.expect(http.StatusBadRequest, "GET /api/catalogue/changes?after=soon", "", nil)
	s.says(s.decide(http.StatusNotFound, north(1), south(99), true), south(99))
	s.expect(http.StatusNotFound, "GET /api/catalogue/property?hotel="+south(99), "", nil)
	s.expect(http.StatusNotFound, "POST /api/catalogue/take-back", pairOf(3), nil)
	s.decide(http.StatusOK, north(2), north(3), true)
	s.decide(http.StatusOK, north(3), south(2), false)
	s.decide(http.StatusConflict, north(2), south(2), true)
	s.north.exec(`UPDATE catalogue_sync.catalogue SET pruned_through = last_change`)
	s.expect(http.StatusGone, "GET /api/catalogue/changes?after=0", "", nil)

	serving := func(open func() (*catalogue.Catalogue, error)) *site {
		other := newPortalSite(t, Options{Several: true, Catalogue: open}, usualLimits)
		other.contract = s.contract
		return other
	}
	serving(nil).askEveryRoute(http.StatusNotFound, nil)
	serving(nil).askEveryRoute(http.StatusForbidden, headers{"Host": "elsewhere.example"})
	serving(func() (*catalogue.Catalogue, error) { return nil, errors.New("not yet") }).askEveryRoute(http.StatusServiceUnavailable, nil)
	s.north.exec(`ALTER TABLE catalogue_sync.catalogue DROP last_change; ALTER TABLE catalogue_sync.copies DROP name`)
	s.askEveryRoute(http.StatusInternalServerError, nil)
	s.contract.wantEveryReplySeen(t)
}

func TestOnlyTheReviewPageMayLoadOtherHostsImages(t *testing.T) {
	t.Parallel()
	s := newPortalSite(t, Options{
		Token: testToken, Several: true, Suppliers: []Supplier{misconfigured()},
		Catalogue: func() (*catalogue.Catalogue, error) { return nil, errors.New("not yet") },
	}, usualLimits)
	for path, want := range map[string]string{"/": "img-src 'self';", "/review": "img-src 'self' http: https:;"} {
		s.says(answer{body: s.expect(http.StatusOK, "GET "+path, "", nil).header.Get("Content-Security-Policy")}, want, "default-src 'none'")
	}
	signIn := s.expect(http.StatusSeeOther, "GET /review", "", anonymous).header.Get("Location")
	if to := s.expect(http.StatusSeeOther, "GET /"+signIn, "", nil).header.Get("Location"); to != "review" {
		t.Errorf("signing in at %q leads to %q", signIn, to)
	}
}

func TestWithoutACatalogueNoPageSpeaksOfOne(t *testing.T) {
	t.Parallel()
	for _, s := range []*site{newSite(t, setup{}), newSeveral(t, "", misconfigured())} {
		if page := s.expect(http.StatusOK, "GET /", "", nil).body; strings.Contains(page, "catalogue") {
			t.Errorf("the first page is %s", page)
		}
		s.says(s.expect(http.StatusNotFound, "GET /review", "", nil), "HOTELSYNC_CATALOGUE")
	}
}

func TestOnlyAPlainWebAddressIsAPhoto(t *testing.T) {
	t.Parallel()
	for address, isKept := range map[string]bool{
		"http://127.0.0.1/a.jpg": true, "HTTPS://127.0.0.1/a b.jpg?w=1": true,
		"javascript:1": false, "data:image/png;base64,AA": false, "ftp://127.0.0.1/a": false, "//127.0.0.1/a": false,
		"/api/runs": false, "http:api/runs": false, "http://user:secret@127.0.0.1/a": false,
	} {
		hotel := catalogue.Hotel{Photo: address}
		dropOddPhoto(&hotel)
		if (hotel.Photo != "") != isKept {
			t.Errorf("%s became %q", address, hotel.Photo)
		}
	}
}
