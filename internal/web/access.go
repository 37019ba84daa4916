package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"
)

// minTokenLength is the only defence against guessing: wrong tokens are answered at once.
const minTokenLength = 16

// CheckListen refuses an address that others can reach, unless a long token guards it.
func CheckListen(address, token string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("HOTELSYNC_LISTEN: %q is no address; write it as 127.0.0.1:8080", address)
	}
	if utf8.RuneCountInString(token) < minTokenLength && !isLoopback(host) {
		return fmt.Errorf("HOTELSYNC_LISTEN: other machines can reach %q; set HOTELSYNC_ADMIN_TOKEN to at least %d random characters, or listen on 127.0.0.1",
			address, minTokenLength)
	}
	return nil
}

// isLoopback resolves no names: whoever owns a name can point it at 127.0.0.1.
func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && address.IsLoopback())
}

var publicPaths = map[string]bool{
	"/healthz": true, "/readyz": true, "/sign-in": true, "/sign-out": true, "/assets/base.css": true, "/assets/icon.svg": true,
}

// contentPolicy lets a page use only what the process serves, and images from these sources.
func contentPolicy(images string) string {
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src " + images + "; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
}

var safetyHeaders = map[string]string{
	"Content-Security-Policy":      contentPolicy("'self'"),
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin", // no-referrer would blank the Origin of our own forms
	"Cache-Control":                "no-store",
}

// guard stands before the router, so that a new route is closed unless publicPaths opens it.
func (p *portal) guard(next http.Handler) http.Handler {
	crossOrigin := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safetyHeaders {
			w.Header().Set(name, value)
		}
		switch {
		case crossOrigin.Check(r) != nil:
			refuse(http.StatusForbidden, "requests from other sites are refused").send(w)
		case publicPaths[r.URL.Path]:
			next.ServeHTTP(w, r)
		case p.Token == "" && !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			refuse(http.StatusForbidden, "without HOTELSYNC_ADMIN_TOKEN, only localhost and loopback addresses are served").send(w)
		case p.admits(r):
			next.ServeHTTP(w, r)
		case p.signInFrom(r.URL.Path) != "":
			redirect(w, p.signInFrom(r.URL.Path))
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(http.StatusUnauthorized, "send HOTELSYNC_ADMIN_TOKEN as a Bearer token, or sign in").send(w)
		}
	})
}

func (p *portal) admits(r *http.Request) bool {
	if p.Token == "" {
		return true
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	cookie, err := r.Cookie(p.cookieName())
	hasToken, hasCookie := strings.EqualFold(scheme, "Bearer"), err == nil
	return hasToken && sameSecret(token, p.Token) || hasCookie && validSession(p.Token, cookie.Value, time.Now())
}

// sameSecret compares hashes, so that its time does not even tell the length.
func sameSecret(a, b string) bool {
	hashA, hashB := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(hashA[:], hashB[:]) == 1
}
