package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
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

// Cookies ignore ports, so the services of two schemas on one host need a name each.
func (s *server) cookieName() string { return "hotelsync_" + s.Schema }

func (s *server) setSession(w http.ResponseWriter, r *http.Request, session string, lifetime time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(), Value: session, MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
}

func (s *server) showSignIn(w http.ResponseWriter, r *http.Request) {
	if s.admits(r) {
		redirect(w, "./")
		return
	}
	showPage(w, http.StatusOK, "sign-in.html", pageData{})
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request) {
	if s.Token == "" {
		redirect(w, "./")
		return
	}
	if !sameSecret(strings.TrimSpace(r.PostFormValue("token")), s.Token) {
		showPage(w, http.StatusUnauthorized, "sign-in.html", pageData{WrongToken: true})
		return
	}
	s.setSession(w, r, newSession(s.Token, time.Now().Add(sessionLifetime)), sessionLifetime)
	redirect(w, "./")
}

func (s *server) signOut(w http.ResponseWriter, r *http.Request) {
	s.setSession(w, r, "", -time.Second)
	redirect(w, "sign-in")
}
