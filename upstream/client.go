package upstream

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/sirupsen/logrus"

	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/request"
)

// Options configure a Client.
type Options struct {
	// BaseURL replaces the profile's, unless it is empty.
	BaseURL     string
	Key, Secret string
	// Retries follow the first attempt. The first waits RetryWait, which then doubles, with jitter.
	Retries   int
	RetryWait time.Duration
	// Timeout bounds each attempt, body included. The default is 30 seconds.
	Timeout time.Duration
	// MaxReplyBytes bounds a reply after unzipping. The default is 32 MiB.
	MaxReplyBytes int64
	// Patience bounds the wait for an outage or a used-up quota to end. The default is 30 minutes.
	Patience time.Duration
	// Healthy gives a few ids that synced well before. They help to tell an
	// outage from broken hotels. It may be nil or give none.
	Healthy func(context.Context) []string
	// Observe, if set, is called concurrently after every attempt, with one of
	// ok, gone, throttled, refused and failed.
	Observe func(outcome string, latency time.Duration)
	// Log, if set, gets changes of state and, at debug level, each attempt that went wrong.
	Log logrus.FieldLogger
}

// Stats are a client's totals so far, and its present state.
type Stats struct {
	Requests, Throttled int64
	// Both waits are summed over callers. QuotaWait is spent on the limiter and
	// on pauses after a 429; SupplierWait on replies, retries and outages.
	QuotaWait, SupplierWait time.Duration
	// Rate is the limit now in force, 0 if there is none.
	Rate float64
	// Down is true during an outage.
	Down bool
}

// Halt says that the run must pause. Once a client has halted, all its calls return this.
type Halt struct{ Reason string }

func (h *Halt) Error() string { return h.Reason }

// Client talks to one supplier. It is safe for concurrent use.
type Client struct {
	profile  *Profile
	options  Options
	log      logrus.FieldLogger
	base     *url.URL
	signer   *request.Signer
	redactor *request.Redactor

	transport    *http.Transport
	retrier      *retryablehttp.Client
	largeReplies chan struct{}

	limiter   *quota.Limiter
	crew      quota.Crew
	monitor   *monitor
	witnesses witnesses

	requests, throttled     atomic.Int64
	quotaWait, supplierWait atomic.Int64
	throttledServedAt       atomic.Int64 // the moment when a request last got through after a 429
	backoffLogged           atomic.Int64 // Unix seconds
}

// New returns a client with no rate ceiling. The caller closes it.
func New(profile *Profile, options Options) (*Client, error) {
	options.BaseURL = cmp.Or(options.BaseURL, profile.baseURL)
	if options.BaseURL == "" {
		return nil, fmt.Errorf("the profile %s has no base_url; set HOTELSYNC_UPSTREAM_URL", profile.name)
	}
	if options.Retries < 0 || min(options.RetryWait, options.Timeout, options.Patience) < 0 || options.MaxReplyBytes < 0 {
		return nil, fmt.Errorf("retries, waits and sizes for %s must not be negative", profile.name)
	}
	options.Timeout = cmp.Or(options.Timeout, 30*time.Second)
	options.MaxReplyBytes = min(cmp.Or(options.MaxReplyBytes, defaultMaxReplyBytes), math.MaxInt32-1)
	options.Patience = cmp.Or(options.Patience, 30*time.Minute)

	c := &Client{
		profile: profile, options: options, log: options.Log,
		limiter: quota.New(options.Patience), largeReplies: make(chan struct{}, largeRepliesAtOnce),
	}
	if c.log == nil {
		c.log = &logrus.Logger{Out: io.Discard, Level: logrus.PanicLevel}
	}
	var err error
	if c.base, err = parseBaseURL(options.BaseURL); err != nil {
		return nil, err
	}
	if c.signer, err = profile.auth.Signer(options.Key, options.Secret); err != nil {
		return nil, err
	}
	if c.transport, err = newTransport(c.base, options.Timeout); err != nil {
		return nil, err
	}
	c.redactor, c.retrier, c.monitor = c.signer.Redactor(), c.newRetrier(), newMonitor(c)
	return c, nil
}

// SetRate sets this client's ceiling in requests a second. +Inf lifts it. At 0
// callers wait until it is raised, which uses no patience.
func (c *Client) SetRate(perSecond float64) { c.limiter.SetCeiling(perSecond) }

// Fetchers returns how many concurrent calls of Fetch fill the rate at the
// observed latency, from 4 to 512. The number rises gradually, so poll it.
func (c *Client) Fetchers() int { return min(c.crew.Size(c.limiter.Limit()), c.mostFetchers()) }

// mostFetchers bounds the memory that large groups take.
func (c *Client) mostFetchers() int {
	const maxHotelsInFlight = 1024
	return max(4, maxHotelsInFlight/c.profile.GroupSize())
}

// requestsPerFetch makes up for the fetchers that mostFetchers takes away.
func (c *Client) requestsPerFetch() int {
	return 1 + (c.crew.Size(c.limiter.Limit())-1)/c.mostFetchers()
}

// Stats is cheap enough to poll.
func (c *Client) Stats() Stats {
	rate := c.limiter.Limit()
	if math.IsInf(rate, 1) {
		rate = 0
	}
	return Stats{
		Requests: c.requests.Load(), Throttled: c.throttled.Load(),
		QuotaWait: time.Duration(c.quotaWait.Load()), SupplierWait: time.Duration(c.supplierWait.Load()),
		Rate: rate, Down: c.monitor.outage.Load() != nil,
	}
}

// Redact masks the key, the secret and anything derived from them.
func (c *Client) Redact(text string) string { return c.redactor.Text(text) }

// Close stops any probing and closes idle connections. Later calls halt.
func (c *Client) Close() {
	c.monitor.close()
	c.transport.CloseIdleConnections()
}
