package transport

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/sync/semaphore"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/request"
)

// token is an OAuth2 access token. Its times are zero if the supplier named no end.
type token struct {
	text          string
	renewAt, ends time.Time
}

func (t *token) fresh() bool { return t != nil && (t.ends.IsZero() || time.Now().Before(t.renewAt)) }

// authorize does nothing for a nil token. It copies the header, which requests share.
func (t *token) authorize(r *http.Request) {
	if t != nil {
		r.Header = r.Header.Clone()
		r.Header.Set("Authorization", "Bearer "+t.text)
	}
}

// tokenKeeper holds the one token of a client's fetchers, and is nil without OAuth2. It stands
// in for oauth2.ReuseTokenSource, which can neither drop a token nor let a waiter give up.
type tokenKeeper struct {
	sender   *Sender
	current  atomic.Pointer[token]
	renewing *semaphore.Weighted
	grant    *grant // belongs to whoever is renewing
}

// get waits for a usable token, so that no hotel pays for the lack of one. Its error is ctx's or a halt.
func (k *tokenKeeper) get(ctx context.Context) (*token, error) {
	if k == nil {
		return nil, nil //nolint:nilnil // no token is needed
	}
	if t := k.current.Load(); t.fresh() {
		return t, nil
	}
	defer k.sender.SupplierWait.AddSince(time.Now())
	if err := k.renewing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer k.renewing.Release(1)
	if t := k.current.Load(); t.fresh() {
		return t, nil
	}
	t, err := k.renew(ctx)
	if err == nil {
		k.current.Store(t)
	}
	return t, err
}

// discard drops a token that was refused, unless another has taken its place.
func (k *tokenKeeper) discard(t *token) { k.current.CompareAndSwap(t, nil) }

func (k *tokenKeeper) renew(ctx context.Context) (*token, error) {
	options, halter, began := k.sender.Options, k.sender.halter, time.Now()
	for failures := 0; halter.Context().Err() == nil; failures++ {
		t, failure := k.grant.ask(ctx)
		if t != nil {
			return t, nil
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		wait := max(failure.RetryAfter, retryablehttp.DefaultBackoff(max(options.RetryWait, 100*time.Millisecond), LongestRetryWait, failures, nil))
		switch old := k.current.Load(); {
		case failure.Outcome == attempt.Refused && k.grant.rereadCredentials():
			options.Log.Info("the token request was refused; trying the credentials that are now in their file")
		case failure.Outcome == attempt.Refused:
			halter.KeyRefused(failure)
		case failure.Permanent:
			halter.NoToken(failure)
		case old != nil && time.Until(old.ends) > max(wait, tokenEndMargin):
			return &token{old.text, old.ends.Add(-tokenEndMargin), old.ends}, nil
		case failure.Cause == noUsableToken && failures >= options.Retries:
			halter.NoToken(failure)
		case time.Since(began)+wait > options.Patience:
			halter.DownTooLong(failure)
		default:
			options.Log.WithField("cause", failure.Describe()).Warn("the token request failed; trying again")
			select {
			case <-time.After(wait):
			case <-halter.Context().Done():
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
	return nil, context.Cause(halter.Context())
}

// tokenEndMargin is how close to its end a token is still used after its renewal has failed.
const tokenEndMargin = 5 * time.Second

// LongestRetryWait is where the doubling of waits ends.
const LongestRetryWait = time.Minute

// grant makes the requests of OAuth2's client credentials grant.
type grant struct {
	sender      *Sender
	flow        request.OAuth2
	key, secret string
}

func newGrant(s *Sender, flow request.OAuth2) (*grant, error) {
	if strings.HasPrefix(flow.TokenURL, "/") {
		flow.TokenURL = s.Base.Scheme + "://" + s.Base.Host + s.Base.EscapedPath() + flow.TokenURL
	} else if s.Base.Scheme == "https" && !strings.HasPrefix(flow.TokenURL, "https:") {
		return nil, errors.New("the profile's token_url must be HTTPS, as the supplier's URL is")
	}
	return &grant{s, flow, s.Options.Key, s.Options.Secret}, nil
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
	client := &http.Client{Transport: wholeReplies{g.sender.anyHostTransport()}, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, oauth2.HTTPClient, client), g.sender.Options.Timeout)
	defer cancel()

	config := clientcredentials.Config{ClientID: g.key, ClientSecret: g.secret, TokenURL: g.flow.TokenURL, Scopes: g.flow.Scopes, AuthStyle: oauth2.AuthStyleInParams}
	if g.flow.Basic {
		config.AuthStyle = oauth2.AuthStyleInHeader
	}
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

// wholeReplies reads each body at once. The oauth2 package would word a broken connection as it does a bad reply.
type wholeReplies struct{ http.RoundTripper }

func (t wholeReplies) RoundTrip(r *http.Request) (*http.Response, error) {
	const maxBytes = 1 << 20
	response, err := t.RoundTripper.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBytes))
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

const noUsableToken = "the reply holds no usable access_token"

// explain quotes only the error fields of a reply, as the rest may hold a token or the account's details.
func (g *grant) explain(err error) attempt.Result {
	r := attempt.Result{Call: attempt.Call{Label: "token request"}, Outcome: attempt.Failed}
	if lost, ok := errors.AsType[*url.Error](err); ok {
		r.Cause = g.sender.Excerpt([]byte(lost.Err.Error()))
		return r
	}
	answer, isError := errors.AsType[*oauth2.RetrieveError](err)
	if !isError {
		r.Cause, r.Detail = noUsableToken, g.sender.Excerpt([]byte(strings.TrimPrefix(err.Error(), "oauth2: ")))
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
