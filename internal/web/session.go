package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const sessionLifetime = 7 * 24 * time.Hour

// newSession returns an expiry time signed with the token. Every replica can
// check it, nothing is stored, and a new token ends all sessions.
func newSession(token string, expires time.Time) string {
	signature := hmac.New(sha256.New, []byte(token))
	_, _ = fmt.Fprintf(signature, "hotelsync session until %d", expires.Unix())
	return fmt.Sprintf("%d.%x", expires.Unix(), signature.Sum(nil))
}

func validSession(token, session string, now time.Time) bool {
	stamp, _, _ := strings.Cut(session, ".")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	return err == nil && now.Unix() < seconds && sameSecret(session, newSession(token, time.Unix(seconds, 0)))
}

// Cookies ignore ports, so two services on one host need a name each.
func (p *portal) cookieName() string {
	if !p.Several {
		return "hotelsync_" + p.Suppliers[0].Schema
	}
	name := "hotelsync"
	for _, s := range p.Suppliers {
		name += "." + s.Name
	}
	return name
}

// signInFrom returns the way from a page to signing in, or "" if the path is no page.
// What the page showed is in the address's fragment, which a browser carries through
// redirects, and through the sign-in form as long as that names no action.
func (p *portal) signInFrom(path string) string {
	if path == "/" {
		return "sign-in"
	}
	if path == "/review" {
		return "sign-in?review"
	}
	// An unknown name gets the same answer, so that a stranger learns no names.
	rest, isSupplier := strings.CutPrefix(path, "/suppliers/")
	name, below, _ := strings.Cut(rest, "/")
	if !p.Several || !isSupplier || below != "" {
		return ""
	}
	return strings.Repeat("../", strings.Count(path, "/")-1) + "sign-in?" + url.Values{"supplier": {name}}.Encode()
}

// pageAfterSignIn leads only to pages that it knows, so no link can lead elsewhere.
func (p *portal) pageAfterSignIn(r *http.Request) string {
	if r.URL.Query().Has("review") {
		return "review"
	}
	for _, s := range p.Suppliers {
		if p.Several && s.Name == r.URL.Query().Get("supplier") {
			return "suppliers/" + s.Name + "/"
		}
	}
	return "./"
}

func (p *portal) setSession(w http.ResponseWriter, r *http.Request, session string, lifetime time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: p.cookieName(), Value: session, MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
}

func (p *portal) showSignIn(w http.ResponseWriter, r *http.Request) {
	if p.admits(r) {
		redirect(w, p.pageAfterSignIn(r))
		return
	}
	showPage(w, http.StatusOK, "sign-in.html", pageData{})
}

func (p *portal) signIn(w http.ResponseWriter, r *http.Request) {
	if p.Token == "" {
		redirect(w, p.pageAfterSignIn(r))
		return
	}
	if !sameSecret(strings.TrimSpace(r.PostFormValue("token")), p.Token) {
		showPage(w, http.StatusUnauthorized, "sign-in.html", pageData{WrongToken: true})
		return
	}
	p.setSession(w, r, newSession(p.Token, time.Now().Add(sessionLifetime)), sessionLifetime)
	redirect(w, p.pageAfterSignIn(r))
}

func (p *portal) signOut(w http.ResponseWriter, r *http.Request) {
	p.setSession(w, r, "", -time.Second)
	redirect(w, "sign-in")
}
