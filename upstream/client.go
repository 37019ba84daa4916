package upstream

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"hotelsync/internal/share"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/outage"
	"hotelsync/upstream/internal/transport"
)

// Options configure a Client.
type Options = transport.Options

// RawReply is what Options.Replies gets.
type RawReply = transport.RawReply

// Stats are a client's totals so far, and its present state.
type Stats struct {
	Requests, Throttled, Failed int64
	// Both waits are summed over callers. QuotaWait is spent on the limiter and
	// on pauses after a 429; SupplierWait on replies, retries and outages.
	QuotaWait, SupplierWait time.Duration
	// Rate is the limit now in force, 0 if there is none.
	Rate float64
	// Down is true during an outage.
	Down bool
	// DownFor is how long the outage has lasted, and PatienceLeft how much longer the client would wait.
	DownFor, PatienceLeft time.Duration
}

// Client talks to one supplier. It is safe for concurrent use.
type Client struct {
	// Recall may be set before Read. It is given the Source that each entry of a batch would have,
	// and returns results for those that need no mapping.
	Recall func(ctx context.Context, sources []uint64) map[uint64]Result

	profile *Profile
	options Options
	sender  *transport.Sender
	halter  *halter
	monitor *outage.Monitor

	dictionaries        atomic.Pointer[mapping.DictionaryEntries]
	answers             sync.Map // from question to answer
	readingDictionaries *semaphore.Weighted

	servedAfterThrottle atomic.Int64 // attempts that got past the quota after their request had a 429
	backoffLog          rate.Sometimes
}

// New returns a client with no rate ceiling. The caller closes it.
func New(profile *Profile, options Options) (*Client, error) {
	options.BaseURL = cmp.Or(options.BaseURL, profile.BaseURL())
	if options.BaseURL == "" {
		return nil, fmt.Errorf("the profile %s has no base_url; set HOTELSYNC_UPSTREAM_URL", profile.Name())
	}
	if options.Retries < 0 || min(options.RetryWait, options.Timeout, options.Patience) < 0 || options.MaxReplyBytes < 0 {
		return nil, fmt.Errorf("retries, waits and sizes for %s must not be negative", profile.Name())
	}
	options.Timeout = cmp.Or(options.Timeout, 30*time.Second)
	options.MaxReplyBytes = min(cmp.Or(options.MaxReplyBytes, transport.DefaultMaxReplyBytes), math.MaxInt32-1)
	options.Patience = cmp.Or(options.Patience, 30*time.Minute)

	if options.Log == nil {
		options.Log = &logrus.Logger{Out: io.Discard, Level: logrus.PanicLevel}
	}

	if !profile.HasCalls() {
		options.Healthy = nil // no hotel can be probed
	}

	h := &halter{}
	h.ctx, h.cancel = context.WithCancelCause(context.Background())
	_, h.hasSecret = profile.Needs()
	s, err := transport.NewSender(profile, options, h)
	if err != nil {
		return nil, err
	}
	h.sender = s
	monitor := outage.New(h.ctx, outage.Config{
		Prober: prober{s, profile}, Halter: h, Healthy: options.Healthy, Log: options.Log,
		Latency: s.Fetchers.Latency, Clock: s.Limiter.Clock, Patience: options.Patience, ProbeWait: options.RetryWait,
	})
	c := &Client{
		profile: profile, options: options, sender: s, halter: h, monitor: monitor,
		readingDictionaries: semaphore.NewWeighted(1), backoffLog: rate.Sometimes{Interval: 30 * time.Second},
	}
	c.dictionaries.Store(&mapping.DictionaryEntries{})
	return c, nil
}

// SetRate sets this client's ceiling in requests a second. +Inf lifts it. At 0
// callers wait until it is raised, which uses no patience.
func (c *Client) SetRate(perSecond float64) { c.sender.Limiter.SetCeiling(perSecond) }

// Fetchers returns how many concurrent calls of Fetch fill the rate at the
// observed latency and retries, from 4 to 512, or fewer if their replies would take
// more than this client's share of 48 MiB. The number rises gradually, so poll it.
func (c *Client) Fetchers() int {
	fitting := c.sender.ReplySizes.Fetchers(len(c.profile.EveryCall), c.profile.GroupSize())
	return min(c.sender.Fetchers.For(c.sender.Limiter.Limit()), c.mostFetchers(), fitting)
}

// mostFetchers bounds the memory that large groups take.
func (c *Client) mostFetchers() int {
	const maxHotelsInFlight = 1024
	return max(4, share.Of(maxHotelsInFlight, c.options.Suppliers)/c.profile.GroupSize())
}

// requestsPerFetch is how many requests one Fetch sends side by side, so that the
// rate is filled even where mostFetchers caps the fetchers.
func (c *Client) requestsPerFetch() int {
	return 1 + (c.sender.Fetchers.For(c.sender.Limiter.Limit())-1)/c.mostFetchers()
}

// Stats is cheap enough to poll.
func (c *Client) Stats() Stats {
	limit := c.sender.Limiter.Limit()
	if math.IsInf(limit, 1) {
		limit = 0
	}
	downFor := c.monitor.DownFor()
	return Stats{
		Requests: c.sender.Requests.Load(), Throttled: c.sender.Throttled.Load(), Failed: c.sender.Failed.Load(),
		QuotaWait: c.sender.QuotaWait.Sum(), SupplierWait: c.sender.SupplierWait.Sum(),
		Rate: limit, Down: c.monitor.Down(), DownFor: downFor, PatienceLeft: max(0, c.options.Patience-downFor),
	}
}

// Redact masks the key, the secret and anything derived from them.
func (c *Client) Redact(text string) string { return c.sender.Redactor.Text(text) }

// Close stops any probing and closes idle connections. Later calls halt.
func (c *Client) Close() {
	_ = c.halter.halt(Closed, "the connection to the supplier was closed")
	_ = c.monitor.Wait(context.Background())
	c.sender.HTTP.CloseIdleConnections()
}
