package transport

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/sync/semaphore"

	"hotelsync/upstream/internal/attempt"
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

// discard drops a token that met a 401, unless another has taken its place.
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
