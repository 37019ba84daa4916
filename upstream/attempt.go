package upstream

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/upstream/internal/quota"
)

const maxRedirects = 5

// attempter makes one attempt and leaves its result in the exchange. It lacks
// CloseIdleConnections on purpose: go-retryablehttp calls that on every failure.
type attempter struct{ *Client }

// RoundTrip's error is the context's or a *Halt. Its response has no body.
func (c attempter) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx := r.Context()
	x := exchangeIn(ctx)
	if err := c.monitor.holdLastRetry(ctx, x); err != nil {
		return nil, err
	}
	for {
		ticket, err := c.admit(ctx, x)
		if err != nil {
			return nil, err
		}
		redirect := c.send(r, x, ticket)
		if x.outcome != succeeded && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if redirect != nil {
			return redirect, nil
		}
		if x.outcome == throttled {
			if again, err := c.waitOutThrottle(ctx, x, ticket); err != nil {
				return nil, err
			} else if again {
				continue
			}
		}
		return &http.Response{StatusCode: x.status, Body: http.NoBody, Request: r}, nil
	}
}

// admit waits until the supplier is up and the quota allows a request.
func (c *Client) admit(ctx context.Context, x *exchange) (quota.Ticket, error) {
	for {
		if x.effort != probing {
			if err := c.monitor.waitUntilUp(ctx); err != nil {
				return 0, err
			}
		}
		began := now()
		ticket, err := c.limiter.Wait(ctx)
		c.quotaWait.Add(int64(now() - began))
		if tooLong, ok := errors.AsType[*quota.TooLongError](err); ok {
			return 0, c.haltForQuota(tooLong.Wait)
		}
		if err != nil || x.effort == probing || c.monitor.outage.Load() == nil {
			return ticket, err
		}
	}
}

// send returns a response only for a redirect that should be followed.
func (c *Client) send(r *http.Request, x *exchange, ticket quota.Ticket) (redirect *http.Response) {
	ctx, cancel := context.WithTimeout(r.Context(), c.options.Timeout)
	defer cancel()
	signed := r.WithContext(ctx)
	if r.GetBody != nil {
		signed.Body, _ = r.GetBody() // it reads from memory
	}
	start := time.Now()
	c.signer.Sign(signed, start)
	c.requests.Add(1)
	x.connected = false

	var latency time.Duration
	if response, err := c.transport.RoundTrip(signed); err != nil {
		x.fault, latency = c.connectionFault(ctx, err), time.Since(start)
	} else {
		c.heedRateLimits(response.Header, ticket)
		latency = c.receive(ctx, x, response).Sub(start)
		_ = response.Body.Close()
		if redirect = c.redirect(r, x, response); redirect != nil {
			x.outcome = succeeded
		}
	}
	c.supplierWait.Add(int64(latency))
	if x.outcome == succeeded && redirect == nil {
		c.crew.Observe(latency)
		c.monitor.noteSuccess(x.route, start.Sub(origin))
	}
	if x.outcome == throttled {
		c.throttled.Add(1)
	} else if x.throttle.count > 0 {
		c.throttledServedAt.Store(int64(now()))
	}
	if r.Context().Err() == nil {
		c.report(r, x, latency)
	}
	return redirect
}

func (c *Client) report(r *http.Request, x *exchange, latency time.Duration) {
	if c.options.Observe != nil {
		c.options.Observe(string(x.outcome), latency)
	}
	if x.outcome != succeeded {
		// The base URL's own parameters are left out, as they may hold a token.
		target := strings.Replace(r.URL.RequestURI(), c.base.RawQuery, "", 1)
		c.log.WithFields(logrus.Fields{"outcome": string(x.outcome), "cause": x.describe()}).Debug(r.Method + " " + c.excerpt([]byte(target)))
	}
}

// redirect never lets credentials follow one to another host.
func (c *Client) redirect(r *http.Request, x *exchange, response *http.Response) *http.Response {
	switch response.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
	default:
		return nil
	}
	target, err := response.Location()
	switch {
	case err != nil || x.outcome != failed:
	case !sameOrigin(target, c.base):
		x.cause = fmt.Sprintf("HTTP %d leads to another host, where the credentials must not go", x.status)
		x.detail = c.excerpt([]byte(target.Scheme + "://" + target.Host))
	case x.redirects == maxRedirects:
		x.cause = "too many redirects"
	default:
		x.redirects++
		return &http.Response{StatusCode: x.status, Header: http.Header{"Location": {target.String()}}, Body: http.NoBody, Request: r}
	}
	return nil
}

func (c *Client) heedRateLimits(header http.Header, ticket quota.Ticket) {
	for i, limit := range c.profile.rateLimits {
		remaining, err := strconv.ParseFloat(header.Get(limit.remaining), 64)
		const plenty = 1e9
		if err != nil || !(remaining >= 0) {
			continue
		}
		if limit.percent && remaining > 0 {
			remaining = plenty
		}
		at := time.Now()
		c.limiter.Allow(i, ticket, int64(min(remaining, plenty)), at.Add(quota.WaitIn(header, limit.reset, at)))
	}
}
