package transport

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/quota"
)

// Query is one request of a route, with its placeholders filled.
type Query struct {
	route *profile.Route
	IDs   []string // nil for a listing
	URL   *url.URL
	body  []byte
	// Stream, if set, takes the hotels out of each good reply as it arrives, and returns the rest.
	// The timeout is then on the reply's silence.
	Stream func(io.Reader) ([]byte, error)
	// FileHeader is added to the request of a route whose reply is a file. It asks for Reply.File.
	FileHeader http.Header
}

// Exchange sends the attempts of one query and reads their replies. It is the
// transport beneath go-retryablehttp, so the quota, the credentials and the deadline
// apply to each attempt and each redirect alike. It must not gain a method
// CloseIdleConnections, which go-retryablehttp calls after every failure.
type Exchange struct {
	Query
	sender *Sender
	admit  func(context.Context, Query) (quota.Ticket, error)

	tokenRefusals int // the refusals after which the request was sent again

	// Of the latest attempt:
	request  *http.Request
	token    *token
	Ticket   quota.Ticket
	sentAt   time.Time
	deadline context.Context
	cancel   context.CancelFunc
	Reply    *profile.Reply
}

// NewExchange takes admit, which waits for each attempt's turn.
func (s *Sender) NewExchange(q Query, admit func(context.Context, Query) (quota.Ticket, error)) *Exchange {
	return &Exchange{sender: s, Query: q, admit: admit}
}

// Send runs the retrier, whose CheckRetry must call Receive.
func (x *Exchange) Send(ctx context.Context, retrier *retryablehttp.Client) error {
	retrier.HTTPClient = x.client()
	retrier.ErrorHandler = retryablehttp.PassthroughErrorHandler
	r := &retryablehttp.Request{Request: x.newRequest(ctx)}
	if x.body != nil {
		_ = r.SetBody(x.body) // fails only for other types
	}
	_, err := retrier.Do(r) //nolint:bodyclose // Receive has read and closed it
	if _, ok := errors.AsType[*url.Error](err); ok {
		return nil // Receive has made a failed reply of it
	}
	return err
}

func (x *Exchange) client() *http.Client {
	return &http.Client{Transport: x, CheckRedirect: x.checkRedirect}
}

func (x *Exchange) newRequest(ctx context.Context) *http.Request {
	r := http.Request{Method: x.route.Request.Method, URL: x.URL, Header: http.Header{}}
	if x.body != nil {
		r.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(x.body)), nil }
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(x.body)), int64(len(x.body))
	}
	return r.WithContext(ctx)
}

// RoundTrip waits for its turn, then signs and sends the request.
func (x *Exchange) RoundTrip(r *http.Request) (response *http.Response, err error) {
	// Requests that had their turns and then waited for a token would all leave at once.
	if _, err = x.sender.tokens.get(r.Context()); err != nil {
		return nil, err
	}
	if x.Ticket, err = x.admit(r.Context(), x.Query); err != nil {
		return nil, err
	}
	if x.token, err = x.sender.tokens.get(r.Context()); err != nil {
		return nil, err
	}
	x.request, x.sentAt = r, time.Now()
	send := x.sender.HTTP.RoundTrip
	if x.Stream == nil && !x.route.IsFile {
		x.deadline, x.cancel = context.WithTimeout(r.Context(), x.sender.Options.Timeout)
	} else {
		x.deadline, x.cancel = context.WithCancel(r.Context())
		send = func(r *http.Request) (*http.Response, error) {
			return download.RoundTrip(x.sender.HTTP, r, x.sender.Options.Timeout)
		}
	}
	signed := r.WithContext(withoutResending(x.deadline))
	x.sender.signer.Sign(signed, x.sentAt)
	if own := x.route.Request.Header; len(own) > 0 {
		signed.Header = signed.Header.Clone() // requests share it
		maps.Copy(signed.Header, own)
	}
	x.token.authorize(signed)
	x.addFileHeader(signed)
	x.sender.Requests.Add(1)
	if response, err = send(signed); err != nil {
		return nil, err
	}
	x.sender.heedRateLimits(response.Header, x.Ticket)
	if _, err := response.Location(); err != nil {
		response.Header.Del("Location") // or http.Client would drop the reply
	}
	return response, nil
}

// Receive makes x.Reply of what an attempt brought. A request that was refused is sent again
// with a new token, as part of the same attempt. The error is ctx's or a halt.
func (x *Exchange) Receive(ctx context.Context, response *http.Response, err error) error {
	for {
		if err := x.receiveOne(ctx, response, err); err != nil || !x.tokenMayBeToBlame() {
			return err
		}
		x.tokenRefusals++
		x.sender.tokens.discard(x.token)
		response, err = x.client().Do(x.newRequest(ctx)) //nolint:bodyclose // receiveOne closes it
	}
}

// tokenMayBeToBlame holds for a request's first refusal, and for a few more if its token was replaced while it was under way.
func (x *Exchange) tokenMayBeToBlame() bool {
	const maxRefusals = 4
	if x.token == nil || x.Reply.Outcome != attempt.Refused && x.Reply.Status != http.StatusUnauthorized {
		return false
	}
	return x.tokenRefusals == 0 || x.tokenRefusals < maxRefusals && x.sender.tokens.current.Load() != x.token
}

func (x *Exchange) receiveOne(ctx context.Context, response *http.Response, err error) error {
	if halt := context.Cause(x.sender.halter.Context()); halt != nil && errors.Is(err, halt) {
		return halt
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if !errors.Is(err, errNotFollowed) {
		x.read(response, errors.Unwrap(err)) // the wrapper quotes the URL, which may hold a token
	}
	if x.Reply.Outcome == attempt.Succeeded {
		x.sender.Fetchers.Observe(x.Reply.Latency)
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	x.sender.report(x.route.Request.Method, x.Reply)
	return nil
}

// read ends the attempt, with its response or else its connection's error.
func (x *Exchange) read(response *http.Response, err error) {
	x.Reply = &profile.Reply{Result: attempt.Result{Call: x.route.Call, SentAt: x.sentAt}, IDs: x.IDs, URL: x.URL}
	if err == nil && x.leadsToFile(response) {
		x.handOver(response)
		return
	}
	defer x.cancel()
	if err != nil {
		x.sender.connectionFailed(x.deadline, x.Reply, err)
	} else {
		defer response.Body.Close()
		if x.sender.Options.Replies != nil {
			defer x.sender.record(x.Query, response)()
		}
		if x.Stream != nil && response.StatusCode/100 == 2 && response.StatusCode != http.StatusNoContent {
			x.sender.readStreamed(x.Query, x.Reply, response)
		} else {
			x.sender.readReply(x.deadline, x.route, x.Reply, response)
		}
		x.explain(response)
	}
	x.sender.SupplierWait.Add(x.Reply.Latency)
}

// explain adds to a failed reply what its body cannot show.
func (x *Exchange) explain(response *http.Response) {
	r, encoding := x.Reply, strings.ToLower(response.Header.Get("Content-Encoding"))
	switch {
	case r.Outcome == attempt.Succeeded:
		return
	case r.Outcome != attempt.Failed:
	case r.Status/100 == 2 && encoding != "" && encoding != "gzip" && encoding != "identity" && r.NotJSON:
		r.Cause, r.Detail = "the reply has a Content-Encoding that cannot be read", x.sender.Excerpt([]byte(encoding))
	case r.Status/100 == 3 && r.Status != http.StatusNotModified && response.Header.Get("Location") == "":
		r.Cause += " is a redirect without a usable Location"
	}
	if x.request.Response != nil {
		r.Detail = OneLine(strings.TrimSuffix("after a redirect to "+x.pathOf(x.request.URL)+": "+r.Detail, ": "))
	}
}

// pathOf shows where a redirect leads, without the parameters, which may hold a token.
func (x *Exchange) pathOf(u *url.URL) string {
	if x.route.GivesLink {
		return "[redacted]"
	}
	return x.sender.Excerpt([]byte(u.EscapedPath()))
}

var errNotFollowed = errors.New("the redirect is the attempt's reply")

// checkRedirect never lets the credentials follow a redirect to another host.
func (x *Exchange) checkRedirect(next *http.Request, via []*http.Request) error {
	const maxRedirects = 5
	if x.route.IsFile {
		return http.ErrUseLastResponse
	}
	x.read(next.Response, nil)
	switch r := x.Reply; {
	case r.Outcome != attempt.Failed: // the profile gives this redirect a meaning
	case !SameOrigin(next.URL, x.sender.Base):
		cause, seen := LeadsAway(next.URL, x.sender.Base)
		r.Cause, r.Detail = fmt.Sprintf("HTTP %d %s", r.Status, cause), x.sender.Excerpt([]byte(seen))
	case len(via) > maxRedirects:
		r.Cause, r.Detail = "too many redirects", "the last leads to "+x.pathOf(next.URL)
	default:
		r.Outcome = attempt.Succeeded
		x.sender.report(next.Method, r)
		return nil
	}
	return errNotFollowed
}
