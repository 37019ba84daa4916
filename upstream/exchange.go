package upstream

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/request"
)

// effort is how hard an exchange tries.
type effort uint8

const (
	// persistent retries, and fails only once the supplier is cleared of blame.
	persistent effort = iota
	// once makes one attempt, for the parts of a group that is being split.
	once
	// probing makes one attempt, also during an outage, and takes a 429 for an answer.
	probing
)

const longestRetryWait = time.Minute

// exchange is one request with all its attempts.
type exchange struct {
	route  *route
	effort effort
	ids    []string
	url    *url.URL
	body   []byte

	// The latest attempt's result. The caller releases the document of a success.
	fault
	header   http.Header
	document *jsonpath.Document
	hotels   []jsonpath.Value // one for each id; zero if the reply left it out
	spare    [1]jsonpath.Value

	attempts  int
	redirects int
	connected bool  // the present attempt has had an HTTP/1 connection
	outages   int64 // how many there had been at the start
	// failedAt holds the end of the last two failed attempts, the latest first.
	failedAt [2]moment
	inStreak bool // it has failed amid a suspicious streak
	throttle throttleHistory
}

type exchangeKey struct{}

func exchangeIn(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

var errStartOver = errors.New("the supplier was down, so the attempts so far do not count")

func (c *Client) newExchange(r *route, effort effort, values request.Values) *exchange {
	return &exchange{route: r, effort: effort, ids: values.IDs, url: r.request.URL(c.base, values), body: r.request.Body(values)}
}

// newRetrier leaves counting and spacing the attempts to go-retryablehttp. The
// limiter, the credentials, the deadline and the body all lie beneath it, in
// attempter, so that they apply to each attempt and each redirect alike.
func (c *Client) newRetrier() *retryablehttp.Client {
	return &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: attempter{c}},
		RetryMax:     c.options.Retries,
		RetryWaitMin: c.options.RetryWait,
		RetryWaitMax: max(longestRetryWait, c.options.RetryWait),
		CheckRetry:   c.checkRetry,
		Backoff:      retryWait,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
}

// exchange leaves the result in x. Its error is ctx's or a *Halt.
func (c *Client) exchange(ctx context.Context, x *exchange) error {
	ctx = httptrace.WithClientTrace(context.WithValue(ctx, exchangeKey{}, x),
		&httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) { x.connected = !speaksHTTP2(info.Conn) }})
	for {
		x.attempts, x.failedAt, x.inStreak, x.outages = 0, [2]moment{}, false, c.monitor.outages.Load()
		bare := http.Request{Method: x.route.request.Method, URL: x.url, Header: http.Header{}}
		r := &retryablehttp.Request{Request: bare.WithContext(ctx)}
		if x.body != nil {
			_ = r.SetBody(x.body) // fails only for other types
		}
		_, err := c.retrier.Do(r) //nolint:bodyclose // attempter has read and closed it
		if halt, ok := errors.AsType[*Halt](err); ok {
			return halt
		}
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if !errors.Is(err, errStartOver) {
			return nil
		}
	}
}

func (c *Client) checkRetry(ctx context.Context, _ *http.Response, err error) (bool, error) {
	x := exchangeIn(ctx)
	if _, halted := errors.AsType[*Halt](err); halted || err != nil && ctx.Err() != nil {
		return false, err
	}
	if err != nil {
		x.fault = fault{outcome: failed, cause: "a redirect cannot be followed", permanent: true}
	}
	x.attempts++
	x.redirects = 0
	if x.outcome == succeeded {
		c.monitor.noteRecovery(x)
	}
	if x.outcome == succeeded || x.outcome == gone || x.effort == probing || x.permanent {
		return false, nil
	}

	began := now()
	defer func() { c.supplierWait.Add(int64(now() - began)) }()
	x.failedAt = [2]moment{began, x.failedAt[0]}
	c.monitor.noteFailure(x)
	last := x.effort == once || x.attempts > c.options.Retries
	if x.outcome == refused || last && x.effort == persistent {
		if err := c.monitor.clear(ctx, x); err != nil {
			return false, err
		}
	}
	if c.monitor.interrupted(x) {
		return false, errStartOver
	}
	if !last {
		x.retryAfter = max(min(x.retryAfter, longestRetryWait, c.options.Patience), c.backoff(x.attempts))
		c.supplierWait.Add(int64(x.retryAfter))
	}
	return !last, nil
}

// backoff doubles with each attempt, give or take a quarter.
func (c *Client) backoff(attempts int) time.Duration {
	wait := retryablehttp.DefaultBackoff(c.retrier.RetryWaitMin, c.retrier.RetryWaitMax, attempts-1, nil)
	return wait*3/4 + rand.N(wait/2+1)
}

func retryWait(_, _ time.Duration, _ int, response *http.Response) time.Duration {
	return exchangeIn(response.Request.Context()).retryAfter
}

// moment is a reading of the monotonic clock, small enough for atomics.
type moment = time.Duration

var origin = time.Now()

func now() moment { return time.Since(origin) }
