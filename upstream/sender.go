package upstream

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/request"
)

// Options configure a Client.
type Options struct {
	// BaseURL replaces the profile's, unless it is empty.
	BaseURL     string
	Key, Secret string
	// Reread, if set, gives the key and secret as they are now. It is asked when
	// the client is made, and when an OAuth2 token is refused.
	Reread func() (key, secret string)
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
	// BeforeAttempt, if set, is called concurrently before every attempt. With an error it
	// must have ended the context of the call that the attempt is for, and none is made.
	BeforeAttempt func(context.Context) error
	// Observe, if set, is called concurrently after every attempt, with one of
	// ok, gone, throttled, refused and failed.
	Observe func(outcome string, latency time.Duration)
	// Replies, if set, is called concurrently with every reply but a file's download. It is slow, and meant for trying out a profile.
	Replies func(RawReply)
	// Log, if set, gets changes of state and, at debug level, each attempt that went wrong.
	Log logrus.FieldLogger
}

// Halter stops the client for good.
type Halter interface {
	// Context ends with the halt as its cause.
	Context() context.Context
	QuotaUsedUp(wait time.Duration) error
	KeyRefused(attempt.Result)
	NoToken(attempt.Result)
	DownTooLong(attempt.Result)
}

// sender holds what all attempts share, probes included. It knows nothing of retries or outages.
type sender struct {
	options    Options
	rateLimits []rateLimit
	charset    charset
	base       *url.URL
	signer     *request.Signer
	redactor   *request.Redactor
	tokens     *tokenKeeper
	halter     Halter

	transport    *http.Transport
	largeReplies chan struct{} // a semaphore
	limiter      *quota.Limiter
	fetchers     quota.Concurrency
	replySizes   quota.ReplySizes

	requests, throttled     atomic.Int64
	quotaWait, supplierWait totalTime
}

// newSender takes options whose defaults are filled in.
func newSender(profile *Profile, options Options, halter Halter) (s *sender, err error) {
	if options.Reread != nil {
		options.Key, options.Secret = options.Reread()
	}
	s = &sender{options: options, halter: halter, rateLimits: profile.rateLimits, limiter: quota.New(options.Patience), largeReplies: make(chan struct{}, largeRepliesAtOnce)}
	s.charset = profile.charset
	if s.base, err = parseBaseURL(options.BaseURL); err != nil {
		return nil, err
	}
	if s.signer, err = profile.auth.Signer(options.Key, options.Secret); err != nil {
		return nil, err
	}
	if s.transport, err = newTransport(s.base, options.Timeout); err != nil {
		return nil, err
	}
	if profile.auth.TokenURL != "" {
		s.tokens = &tokenKeeper{sender: s, renewing: semaphore.NewWeighted(1)}
		if s.tokens.grant, err = newGrant(s, profile.auth.TokenURL); err != nil {
			return nil, err
		}
	}
	s.redactor = s.signer.Redactor()
	return s, nil
}

// totalTime sums the waits of many goroutines.
type totalTime struct{ nanoseconds atomic.Int64 }

func (t *totalTime) add(d time.Duration)      { t.nanoseconds.Add(int64(d)) }
func (t *totalTime) addSince(began time.Time) { t.add(time.Since(began)) }
func (t *totalTime) sum() time.Duration       { return time.Duration(t.nanoseconds.Load()) }

func (s *sender) newQuery(r *route, values request.Values) query {
	return query{route: r, ids: values.IDs, url: r.request.URL(s.base, values), body: r.request.Body(values)}
}

func (s *sender) waitForQuota(ctx context.Context, q query) (quota.Ticket, error) {
	defer s.quotaWait.addSince(time.Now())
	wait := s.limiter.Wait
	if q.ids == nil { // pages are read one after another, so each one's wait adds to the night
		wait = s.limiter.WaitUrgently
	}
	ticket, err := wait(ctx)
	if tooLong, ok := errors.AsType[*quota.TooLongError](err); ok {
		return 0, s.halter.QuotaUsedUp(tooLong.Wait)
	}
	if err == nil && s.options.BeforeAttempt != nil {
		if err = s.options.BeforeAttempt(ctx); err != nil {
			<-ctx.Done() // a probe has no such context, and rests until the client is closed
			err = ctx.Err()
		}
	}
	return ticket, err
}

func (s *sender) heedRateLimits(header http.Header, ticket quota.Ticket) {
	for i, limit := range s.rateLimits {
		remaining, err := strconv.ParseFloat(header.Get(limit.remaining), 64)
		const plenty = 1e9
		if err != nil || !(remaining >= 0) {
			continue
		}
		if limit.percent && remaining > 0 {
			remaining = plenty
		}
		at := time.Now()
		s.limiter.Allow(i, ticket, int64(min(remaining, plenty)), at.Add(quota.WaitIn(header, limit.reset, at)))
	}
}

// report counts an attempt, and logs it if it went wrong.
func (s *sender) report(method string, r *reply) {
	if r.Outcome == attempt.Throttled {
		s.throttled.Add(1)
	}
	if s.options.Observe != nil {
		s.options.Observe(string(r.Outcome), r.latency)
	}
	if r.Outcome != attempt.Succeeded {
		s.options.Log.WithFields(logrus.Fields{"outcome": string(r.Outcome), "cause": r.Describe()}).Debug(method + " " + s.target(r.url))
	}
}

// target leaves out the base URL's own parameters, as they may hold a token.
func (s *sender) target(u *url.URL) string {
	return s.excerpt([]byte(strings.Replace(u.RequestURI(), s.base.RawQuery, "", 1)))
}
