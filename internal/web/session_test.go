package web

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

func TestSigningInBehindATLSProxy(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{token: testToken})
	backend, err := url.Parse(s.url)
	s.check(err)
	// The proxy adds a path prefix, and replaces Host with the backend's.
	proxy := httptest.NewTLSServer(http.StripPrefix("/sync", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(backend)
		r.SetXForwarded()
	}}))
	defer proxy.Close()
	browser := proxy.Client()
	browser.Jar, err = cookiejar.New(nil)
	s.check(err)
	visit := func(target, body, from string, status int, endsAt string) {
		t.Helper()
		method, path, _ := strings.Cut(target, " ")
		request, err := http.NewRequestWithContext(t.Context(), method, proxy.URL+path, strings.NewReader(body))
		s.check(err)
		request.Header = http.Header{"Origin": {proxy.URL}, "Sec-Fetch-Site": {from}, "Content-Type": {"application/x-www-form-urlencoded"}}
		response, err := browser.Do(request)
		s.check(err)
		defer response.Body.Close()
		_, _ = io.Copy(io.Discard, response.Body)
		if got := response.Request.URL.String(); response.StatusCode != status || got != proxy.URL+endsAt {
			t.Fatalf("%s ended with %d at %s, want %d at %s", target, response.StatusCode, got, status, endsAt)
		}
	}
	const here = "same-origin"
	visit("GET /sync/", "", here, http.StatusOK, "/sync/sign-in")
	visit("POST /sync/sign-in", "token=wrong", here, http.StatusUnauthorized, "/sync/sign-in")
	visit("POST /sync/sign-in", "token="+testToken, here, http.StatusOK, "/sync/")
	visit("POST /sync/api/failures/dismiss", `{"all": true}`, here, http.StatusOK, "/sync/api/failures/dismiss")
	visit("POST /sync/api/failures/dismiss", `{"all": true}`, "cross-site", http.StatusForbidden, "/sync/api/failures/dismiss")
	for range 2 { // the second time there is no cookie, as when it has ended
		visit("POST /sync/sign-out", "", here, http.StatusOK, "/sync/sign-in")
		visit("GET /sync/api/status", "", here, http.StatusUnauthorized, "/sync/api/status")
	}
}
