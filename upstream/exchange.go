package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/quota"
)

// query is one request of a route, with its placeholders filled.
type query struct {
	route *route
	ids   []string // nil for a listing
	url   *url.URL
	body  []byte
	// stream, if set, takes the hotels out of each good reply as it arrives, and returns the rest.
	// The timeout is then on the reply's silence.
	stream func(io.Reader) ([]byte, error)
}

// exchange sends the attempts of one query and reads their replies. It is the
// transport beneath go-retryablehttp, so the quota, the credentials and the deadline
// apply to each attempt and each redirect alike. It must not gain a method
// CloseIdleConnections, which go-retryablehttp calls after every failure.
type exchange struct {
	query
	sender *sender
	admit  func(context.Context, query) (quota.Ticket, error)

	tokenRefusals int // the 401s after which the request was sent again

	// Of the latest attempt:
	request  *http.Request
	token    *token
	ticket   quota.Ticket
	sentAt   time.Time
	deadline context.Context
	cancel   context.CancelFunc
	reply    *reply
}

// newExchange takes admit, which waits for each attempt's turn.
func (s *sender) newExchange(q query, admit func(context.Context, query) (quota.Ticket, error)) *exchange {
	return &exchange{sender: s, query: q, admit: admit}
}

// send runs the retrier, whose CheckRetry must call receive.
func (x *exchange) send(ctx context.Context, retrier *retryablehttp.Client) error {
	retrier.HTTPClient = &http.Client{Transport: x, CheckRedirect: x.checkRedirect}
	retrier.ErrorHandler = retryablehttp.PassthroughErrorHandler
	bare := http.Request{Method: x.route.request.Method, URL: x.url, Header: http.Header{}}
	r := &retryablehttp.Request{Request: bare.WithContext(ctx)}
	if x.body != nil {
		_ = r.SetBody(x.body) // fails only for other types
	}
	_, err := retrier.Do(r) //nolint:bodyclose // receive has read and closed it
	if _, ok := errors.AsType[*url.Error](err); ok {
		return nil // receive has made a failed reply of it
	}
	return err
}

// RoundTrip sends the request, and sends it again with a new token after a 401, as part of the same attempt.
func (x *exchange) RoundTrip(r *http.Request) (*http.Response, error) {
	for {
		response, err := x.sendSigned(r)
		if err != nil || response.StatusCode != http.StatusUnauthorized || !x.tokenMayBeToBlame() {
			return response, err
		}
		x.tokenRefusals++
		x.sender.tokens.discard(x.token)
		x.read(response, nil)
		x.sender.report(r.Method, x.reply)
		if r.Body != nil {
			r = r.WithContext(r.Context())
			r.Body = io.NopCloser(bytes.NewReader(x.body))
		}
	}
}

// tokenMayBeToBlame holds for a request's first 401, and for a few more if its token was replaced while it was under way.
func (x *exchange) tokenMayBeToBlame() bool {
	const maxRefusals = 4
	return x.token != nil && (x.tokenRefusals == 0 || x.tokenRefusals < maxRefusals && x.sender.tokens.current.Load() != x.token)
}

// sendSigned waits for its turn, then signs and sends the request.
func (x *exchange) sendSigned(r *http.Request) (response *http.Response, err error) {
	// Requests that had their turns and then waited for a token would all leave at once.
	if _, err = x.sender.tokens.get(r.Context()); err != nil {
		return nil, err
	}
	if x.ticket, err = x.admit(r.Context(), x.query); err != nil {
		return nil, err
	}
	if x.token, err = x.sender.tokens.get(r.Context()); err != nil {
		return nil, err
	}
	x.request, x.sentAt = r, time.Now()
	send := x.sender.transport.RoundTrip
	if x.stream == nil {
		x.deadline, x.cancel = context.WithTimeout(r.Context(), x.sender.options.Timeout)
	} else {
		x.deadline, x.cancel = context.WithCancel(r.Context())
		send = func(r *http.Request) (*http.Response, error) {
			return download.RoundTrip(x.sender.transport, r, x.sender.options.Timeout)
		}
	}
	signed := r.WithContext(withoutResending(x.deadline))
	x.sender.signer.Sign(signed, x.sentAt)
	x.token.authorize(signed)
	x.sender.requests.Add(1)
	if response, err = send(signed); err != nil {
		return nil, err
	}
	x.sender.heedRateLimits(response.Header, x.ticket)
	if _, err := response.Location(); err != nil {
		response.Header.Del("Location") // or http.Client would drop the reply
	}
	return response, nil
}

// receive makes x.reply of what an attempt brought. Its error is ctx's or a halt.
func (x *exchange) receive(ctx context.Context, response *http.Response, err error) error {
	if halt := context.Cause(x.sender.halter.Context()); halt != nil && errors.Is(err, halt) {
		return halt
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if !errors.Is(err, errNotFollowed) {
		x.read(response, errors.Unwrap(err)) // the wrapper quotes the URL, which may hold a token
	}
	if x.reply.Outcome == attempt.Succeeded {
		x.sender.fetchers.Observe(x.reply.latency)
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	x.sender.report(x.route.request.Method, x.reply)
	return nil
}

// read ends the attempt, with its response or else its connection's error.
func (x *exchange) read(response *http.Response, err error) {
	defer x.cancel()
	x.reply = &reply{Result: attempt.Result{Call: x.route.Call, SentAt: x.sentAt}, ids: x.ids, url: x.url}
	if err != nil {
		x.sender.connectionFailed(x.deadline, x.reply, err)
	} else {
		defer response.Body.Close()
		if x.sender.options.Replies != nil {
			defer x.sender.record(x.query, response)()
		}
		if x.stream != nil && response.StatusCode/100 == 2 && response.StatusCode != http.StatusNoContent {
			x.sender.readStreamed(x.query, x.reply, response)
		} else {
			x.sender.readReply(x.deadline, x.route, x.reply, response)
		}
		x.explain(response)
	}
	x.sender.supplierWait.add(x.reply.latency)
}

// explain adds to a failed reply what its body cannot show.
func (x *exchange) explain(response *http.Response) {
	r, encoding := x.reply, strings.ToLower(response.Header.Get("Content-Encoding"))
	switch {
	case r.Outcome == attempt.Succeeded:
		return
	case r.Outcome != attempt.Failed:
	case r.Status/100 == 2 && encoding != "" && encoding != "gzip" && encoding != "identity" && r.notJSON:
		r.Cause, r.Detail = "the reply has a Content-Encoding that cannot be read", x.sender.excerpt([]byte(encoding))
	case r.Status/100 == 3 && r.Status != http.StatusNotModified && response.Header.Get("Location") == "":
		r.Cause += " is a redirect without a usable Location"
	}
	if x.request.Response != nil {
		r.Detail = oneLine(strings.TrimSuffix("after a redirect to "+x.pathOf(x.request.URL)+": "+r.Detail, ": "))
	}
}

// pathOf shows where a redirect leads, without the parameters, which may hold a token.
func (x *exchange) pathOf(u *url.URL) string {
	if x.route.givesLink {
		return "[redacted]"
	}
	return x.sender.excerpt([]byte(u.EscapedPath()))
}

var errNotFollowed = errors.New("the redirect is the attempt's reply")

// checkRedirect never lets the credentials follow a redirect to another host.
func (x *exchange) checkRedirect(next *http.Request, via []*http.Request) error {
	const maxRedirects = 5
	x.read(next.Response, nil)
	switch r := x.reply; {
	case r.Outcome != attempt.Failed: // the profile gives this redirect a meaning
	case !sameOrigin(next.URL, x.sender.base):
		cause, seen := leadsAway(next.URL, x.sender.base)
		r.Cause, r.Detail = fmt.Sprintf("HTTP %d %s", r.Status, cause), x.sender.excerpt([]byte(seen))
	case len(via) > maxRedirects:
		r.Cause, r.Detail = "too many redirects", "the last leads to "+x.pathOf(next.URL)
	default:
		r.Outcome = attempt.Succeeded
		x.sender.report(next.Method, r)
		return nil
	}
	return errNotFollowed
}
