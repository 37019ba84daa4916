package upstream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"

	"github.com/sirupsen/logrus"
)

const tokenProfile = `
name: inns
auth: {oauth2: {token_url: %q}}
listing: {path: /ids, ids: "[*]"}
calls:
  - {name: hotel, method: POST, path: /hotel, body: {id: "{id}"}, tables: {hotels: {name: name}}}
`

// issuer is a supplier whose tokens last half an hour, and end with the next one.
type issuer struct {
	mu                   sync.Mutex
	secret, token        string
	ends, downUntil      time.Time
	asked, issued, stale int
}

func (s *issuer) change(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *issuer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path == "/token" {
		s.issue(w, r)
		return
	}
	body, sent := string(must(io.ReadAll(r.Body))), r.Header.Get("Authorization")
	switch {
	case sent != "Bearer "+s.token || time.Now().After(s.ends) || body == `{"id":"barred"}`:
		s.stale++
		http.Error(w, "no entry with "+sent, http.StatusUnauthorized)
	case r.URL.Path == "/ids":
		fmt.Fprint(w, `["h1","h2"]`)
	case body == "":
		w.WriteHeader(http.StatusBadRequest)
	default:
		fmt.Fprintf(w, `{"name":%q}`, sent)
	}
}

func (s *issuer) issue(w http.ResponseWriter, r *http.Request) {
	switch s.asked++; {
	case time.Now().Before(s.downUntil):
		w.WriteHeader(http.StatusServiceUnavailable)
	case r.PostFormValue("grant_type") != "client_credentials" || r.PostFormValue("client_id") != testKey || r.PostFormValue("client_secret") != s.secret:
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprintf(w, `{"error":"invalid_client","error_description":"not %s","username":"ann@example.com"}`, r.PostFormValue("client_secret"))
	default:
		s.issued++
		s.token, s.ends = fmt.Sprintf("access-token-%d", s.issued), time.Now().Add(1799*time.Second)
		fmt.Fprintf(w, `{"access_token":%q,"token_type":"Bearer","expires_in":1799}`, s.token)
	}
}

func withTokens(t *testing.T, url string) *Profile {
	t.Helper()
	profile, err := loadText(t, fmt.Sprintf(tokenProfile, url))
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

// newIssuer's client has no retries, so a hotel fails if a token costs it an attempt.
func newIssuer(t *testing.T, adjust ...func(*Options)) (*issuer, *Client) {
	t.Helper()
	s := &issuer{secret: testSecret}
	return s, simulate(t, withTokens(t, "/token"), s, append(adjust, func(o *Options) { o.Secret, o.Retries = testSecret, 0 })...)
}

func (s *issuer) wantServed(t *testing.T, c *Client, issued int) {
	t.Helper()
	failures, err := fetchAll(t.Context(), c, newSupplier(16, nil).ids)
	if err != nil || failures != nil {
		t.Fatalf("failed: %v, %v", failures, err)
	}
	s.change(func() { wantEqual(t, "tokens", s.issued, issued) })
}

func TestTokens(t *testing.T) {
	t.Parallel()
	onFakeClock(t, "one serves all, and is renewed before it ends", func(t *testing.T) {
		s, c := newIssuer(t)
		s.wantServed(t, c, 1)
		time.Sleep(25 * time.Minute)
		s.wantServed(t, c, 1)
		time.Sleep(270 * time.Second)
		s.wantServed(t, c, 2)
		wantEqual(t, "401s", s.stale, 0)
		wantEqual(t, "token requests", s.asked, 2)
	})
	onFakeClock(t, "a revoked one is renewed once", func(t *testing.T) {
		s, c := newIssuer(t)
		s.wantServed(t, c, 1)
		s.change(func() { s.token = "revoked" })
		s.wantServed(t, c, 2)
		s.change(func() { s.token = "revoked" })
		wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "h1", "h2")
	})
	onFakeClock(t, "a second 401 stands, and no token is shown or stored", func(t *testing.T) {
		var log bytes.Buffer
		s, c := newIssuer(t, knowing("h1", "h2"), func(o *Options) {
			o.Log = &logrus.Logger{Out: &log, Level: logrus.DebugLevel, Formatter: new(logrus.JSONFormatter)}
		})
		wantRows(t, fetchOne(t, c, "h1"), nine.Hotels, "Bearer [redacted]|-|-|-|-|-")
		barred := fetchOne(t, c, "barred")
		wantFailure(t, barred, "hotel call: HTTP 401", 1)
		s.wantServed(t, c, 2)
		if shown := log.String() + fmt.Sprint(barred.Failure); strings.Contains(shown, "access-token") || !strings.Contains(shown, "Bearer [redacted]") {
			t.Errorf("shown: %s", shown)
		}
	})
	onFakeClock(t, "an outage of the issuer is waited out", func(t *testing.T) {
		s, c := newIssuer(t)
		s.downUntil = time.Now().Add(10 * time.Minute)
		s.wantServed(t, c, 1)
		s.change(func() { s.downUntil = time.Now().Add(24 * time.Hour) })
		time.Sleep(time.Until(s.ends) - 30*time.Second)
		s.wantServed(t, c, 1) // with the token that has yet to end
		time.Sleep(time.Minute)
		_, err := c.Fetch(t.Context(), []string{"h1"})
		wantError(t, err, "longer than the patience", "token request: HTTP 503")
	})
	onFakeClock(t, "a refused secret is read again, and else pauses the run", func(t *testing.T) {
		inFile := testSecret
		s, c := newIssuer(t, func(o *Options) { o.Reread = func() (string, string) { return testKey, inFile } })
		s.wantServed(t, c, 1)
		s.change(func() { s.secret, s.token, inFile = "second-secret", "revoked", "second-secret" })
		s.wantServed(t, c, 2)
		s.change(func() { s.secret, s.token, s.asked = "third-secret", "revoked", 0 })
		_, err := fetchAll(t.Context(), c, []string{"h1", "h2", "h3"})
		wantError(t, err, "refused the API key (token request: HTTP 401: invalid_client not [redacted])", "HOTELSYNC_API_SECRET")
		_, halted := errors.AsType[*Halt](err)
		wantEqual(t, "halted", halted, true)
		wantEqual(t, "token requests", s.asked, 1)
	})
}

func TestATokenURLCanBeWholeButIsNotRedirected(t *testing.T) {
	t.Parallel()
	s := &issuer{secret: testSecret}
	elsewhere := httptest.NewServer(s)
	defer elsewhere.Close()
	s.wantServed(t, connect(t, withTokens(t, elsewhere.URL+"/token"), s), 1)

	c := connect(t, withTokens(t, "/token"), http.RedirectHandler(elsewhere.URL+"/token", http.StatusTemporaryRedirect))
	_, err := c.Fetch(t.Context(), []string{"h1"})
	wantError(t, err, "HTTP 307", "token_url")
	s.change(func() { wantEqual(t, "token requests", s.asked, 1) })

	_, err = New(withTokens(t, "http://127.0.0.1/token"), Options{BaseURL: "https://127.0.0.1"})
	wantError(t, err, "token_url", "HTTPS")
	_, err = loadText(t, fmt.Sprintf(tokenProfile, "token"))
	wantError(t, err, "token_url", "must start with /")
}
