package transport

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/quota"
)

// grant makes the requests of OAuth2's client credentials grant.
type grant struct {
	sender      *Sender
	url         string
	key, secret string
}

func newGrant(s *Sender, tokenURL string) (*grant, error) {
	if strings.HasPrefix(tokenURL, "/") {
		tokenURL = s.Base.Scheme + "://" + s.Base.Host + s.Base.EscapedPath() + tokenURL
	} else if s.Base.Scheme == "https" && !strings.HasPrefix(tokenURL, "https:") {
		return nil, errors.New("the profile's token_url must be HTTPS, as the supplier's URL is")
	}
	return &grant{s, tokenURL, s.Options.Key, s.Options.Secret}, nil
}

// rereadCredentials reports whether they have changed.
func (g *grant) rereadCredentials() bool {
	if g.sender.Options.Reread == nil {
		return false
	}
	key, secret := g.sender.Options.Reread()
	if key == g.key && secret == g.secret {
		return false
	}
	g.key, g.secret = key, secret
	g.sender.Redactor.AddCredentials(key, secret)
	return true
}

// ask makes one request, and returns a token or why there is none.
func (g *grant) ask(ctx context.Context) (*token, attempt.Result) {
	// A redirect would take the secret along.
	client := &http.Client{Transport: g.sender.anyHostTransport(), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, oauth2.HTTPClient, client), g.sender.Options.Timeout)
	defer cancel()

	config := clientcredentials.Config{ClientID: g.key, ClientSecret: g.secret, TokenURL: g.url, AuthStyle: oauth2.AuthStyleInParams}
	granted, err := config.Token(ctx)
	if err == nil && strings.ContainsFunc(granted.AccessToken, unicode.IsControl) {
		err = errors.New("the token holds a control character")
	}
	if err != nil {
		return nil, g.explain(err)
	}
	g.sender.Redactor.AddToken(granted.AccessToken)
	t := &token{text: granted.AccessToken}
	if lifetime := time.Until(granted.Expiry); lifetime > 0 {
		t.ends, t.renewAt = granted.Expiry, granted.Expiry.Add(-min(lifetime/4, time.Minute))
	}
	return t, attempt.Result{}
}

// explain quotes only the error fields of a reply, as the rest may hold a token or the account's details.
func (g *grant) explain(err error) attempt.Result {
	r := attempt.Result{Call: attempt.Call{Label: "token request"}, Outcome: attempt.Failed}
	answer, answered := errors.AsType[*oauth2.RetrieveError](err)
	if !answered {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		r.Cause = g.sender.Excerpt([]byte(err.Error()))
		return r
	}
	status := answer.Response.StatusCode
	r.Cause, r.Detail = "HTTP "+strconv.Itoa(status), g.sender.Excerpt([]byte(answer.ErrorCode+" "+answer.ErrorDescription))
	r.RetryAfter = quota.WaitIn(answer.Response.Header, "Retry-After", time.Now())
	switch {
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status == http.StatusTooEarly:
	case profile.ByStatus(status) == attempt.Refused, answer.ErrorCode == "invalid_client", answer.ErrorCode == "invalid_grant", answer.ErrorCode == "unauthorized_client":
		r.Outcome = attempt.Refused
	default:
		r.Permanent = true
	}
	return r
}
