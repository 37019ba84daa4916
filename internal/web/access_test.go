package web

import (
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/report"
)

func TestOnlyLoopbackMayGoWithoutALongToken(t *testing.T) {
	t.Parallel()
	for address, allowed := range map[string]bool{
		"127.0.0.1:8080": true, "[::1]:8080": true, "localhost:8080": true,
		":8080": false, "0.0.0.0:8080": false, "[::]:8080": false, "192.0.2.1:8080": false, "localhost.example:8080": false,
	} {
		if err := CheckListen(address, ""); (err == nil) != allowed {
			t.Errorf("%s without a token: %v", address, err)
		}
		if err := CheckListen(address, strings.Repeat("é", 15)); (err == nil) != allowed {
			t.Errorf("%s with a short token: %v", address, err)
		}
		if err := CheckListen(address, strings.Repeat("x", 16)); err != nil {
			t.Errorf("%s with a token: %v", address, err)
		}
	}
}

func TestTokenGuardsAllButHealthAndSignIn(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{token: testToken})
	open := map[string]bool{"GET /healthz": true, "GET /readyz": true, "GET /sign-in": true, "GET /assets/base.css": true, "GET /assets/icon.svg": true}
	targets := []string{"GET /sign-in", "GET /no-such-page", "GET /assets/base.css/../main.js"}
	for pattern := range s.contract.routes {
		targets = append(targets, strings.Replace(pattern, "{id}", "1", 1))
	}
	assets, err := fs.Glob(files, "assets/*")
	s.check(err)
	for _, asset := range assets {
		targets = append(targets, "GET /"+asset)
	}
	for _, with := range []headers{
		anonymous, {"Authorization": "Bearer "}, {"Authorization": "Bearer " + testToken + "x"}, {"Authorization": "Basic " + testToken},
		{"Authorization": "", "Cookie": "hotelsync_public=" + testToken},
	} {
		for _, target := range targets {
			if open[target] {
				s.expect(http.StatusOK, target, "", with)
			} else {
				s.expect(http.StatusUnauthorized, target, "", with)
			}
		}
		if to := s.expect(http.StatusSeeOther, "GET /", "", with).header.Get("Location"); to != "sign-in" {
			t.Errorf("the dashboard sends a stranger to %q", to)
		}
	}
	if runs := call[[]report.Run](s, http.StatusOK, "GET /api/runs", ""); len(runs) > 0 {
		t.Errorf("a refused request started %+v", runs)
	}
}

func TestSignInAndOut(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{token: testToken})
	form := headers{"Authorization": "", "Content-Type": "application/x-www-form-urlencoded", "X-Forwarded-Proto": "https"}
	if got := s.expect(http.StatusUnauthorized, "POST /sign-in", "token=wrong", form); got.header.Get("Set-Cookie") != "" {
		t.Error("a wrong token got a cookie")
	}
	cookie, err := http.ParseSetCookie(s.expect(http.StatusSeeOther, "POST /sign-in", "token="+testToken, form).header.Get("Set-Cookie"))
	s.check(err)
	if !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode || strings.Contains(cookie.Value, testToken) {
		t.Errorf("unsafe cookie: %s", cookie)
	}
	signedIn := headers{"Authorization": "", "Cookie": cookie.Name + "=" + cookie.Value, "Host": "hotelsync.example"}
	s.expect(http.StatusOK, "GET /", "", signedIn)
	s.expect(http.StatusOK, "GET /api/runs", "", signedIn)
	cookie, err = http.ParseSetCookie(s.expect(http.StatusSeeOther, "POST /sign-out", "", signedIn).header.Get("Set-Cookie"))
	if err != nil || cookie.MaxAge >= 0 {
		t.Errorf("signing out set %s (%v)", cookie, err)
	}
}

func TestSessionEndsWithItsTimeOrItsToken(t *testing.T) {
	t.Parallel()
	expires := time.Unix(1_800_000_000, 0)
	session, before := newSession(testToken, expires), expires.Add(-time.Second)
	switch {
	case !validSession(testToken, session, before):
		t.Error("a good session is refused")
	case validSession(testToken, session, expires):
		t.Error("it outlives its time")
	case validSession("a-new-token", session, before):
		t.Error("it outlives the token")
	case validSession(testToken, strings.Replace(session, "18", "19", 1), expires):
		t.Error("its time can be changed")
	}
}

// A site that points its own name at 127.0.0.1 is the same origin to the browser; only Host tells.
func TestWithoutATokenOnlyLoopbackNamesAreServed(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	for _, host := range []string{"localhost:8080", "127.0.0.1", "[::1]:8080"} {
		s.expect(http.StatusOK, "GET /api/runs", "", headers{"Host": host})
	}
	for _, host := range []string{"elsewhere.example:8080", "localhost.example", "127.0.0.1.example"} {
		s.expect(http.StatusForbidden, "GET /", "", headers{"Host": host})
		s.expect(http.StatusForbidden, "POST /api/runs", "", headers{"Host": host, "Origin": "http://" + host, "Sec-Fetch-Site": "same-origin"})
		s.expect(http.StatusOK, "GET /readyz", "", headers{"Host": host})
	}
}

func TestOtherSitesCanNeitherChangeNorRead(t *testing.T) {
	t.Parallel()
	for _, token := range []string{"", testToken} {
		s := newSite(t, setup{token: token})
		s.record(compensation.Failure{HotelID: "1", Stage: compensation.Fetch})
		for _, from := range []headers{{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}} {
			for _, path := range []string{"/api/runs", "/api/failures/replay", "/api/failures/dismiss", "/sign-in", "/sign-out"} {
				s.expect(http.StatusForbidden, "POST "+path, `{"all": true}`, from)
			}
			got := s.expect(http.StatusOK, "GET /api/failures", "", from).header
			if got.Get("Access-Control-Allow-Origin") != "" || got.Get("Cross-Origin-Resource-Policy") != "same-origin" {
				t.Errorf("another site may read a reply with %v", got)
			}
		}
		if policy := s.expect(http.StatusOK, "GET /", "", nil).header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
			t.Errorf("another site may frame the dashboard: %q", policy)
		}
		if got := call[dismissal](s, http.StatusOK, "POST /api/failures/dismiss", `{"all": true}`); got.Dismissed != 1 {
			t.Error("a refused request dismissed the failure")
		}
	}
}
