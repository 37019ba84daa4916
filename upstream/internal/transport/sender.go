// Package transport makes single attempts at a request: it waits for the quota, signs, sends and
// reads the reply. Retries and outages are for its caller.
package transport

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"hotelsync/internal/share"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/request"
)

// Options configure a Client.
type Options struct {
	// BaseURL replaces the profile's, unless it is empty.
	BaseURL     string
	Key, Secret string
	// KeyName and SecretName are what a message calls them, if not HOTELSYNC_API_KEY and HOTELSYNC_API_SECRET.
	KeyName, SecretName string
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
	// Suppliers is how many clients share the process's memory. Each keeps to an equal part of it.
	Suppliers int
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
	// Input, if set, gives what a pass over standard input reads.
	Input func() (io.Reader, error)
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

// Sender holds what all attempts share, probes included.
type Sender struct {
	Options    Options
	rateLimits []profile.RateLimit
	charset    profile.Charset
	Base       *url.URL
	signer     *request.Signer
	Redactor   *request.Redactor
	tokens     *tokenKeeper
	halter     Halter

	HTTP         *http.Transport
	largeReplies chan struct{} // a semaphore
	Limiter      *quota.Limiter
	Fetchers     quota.Concurrency
	ReplySizes   quota.ReplySizes

	Requests, Throttled, Failed atomic.Int64
	QuotaWait, SupplierWait     totalTime
}

// NewSender takes options whose defaults are filled in.
func NewSender(p *profile.Profile, options Options, halter Halter) (s *Sender, err error) {
	if options.Reread != nil {
		options.Key, options.Secret = options.Reread()
	}
	s = &Sender{Options: options, halter: halter, rateLimits: p.RateLimits, Limiter: quota.New(options.Patience)}
	s.largeReplies = make(chan struct{}, share.Of(LargeRepliesAtOnce, options.Suppliers))
	s.ReplySizes.Suppliers = options.Suppliers
	s.charset = p.Charset
	if s.Base, err = profile.ParseBaseURL(options.BaseURL); err != nil {
		return nil, err
	}
	if s.signer, err = p.Auth.Signer(options.Key, options.Secret); err != nil {
		return nil, err
	}
	if s.HTTP, err = newTransport(s.Base, options.Timeout); err != nil {
		return nil, err
	}
	if p.Auth.OAuth2 != nil {
		s.tokens = &tokenKeeper{sender: s, renewing: semaphore.NewWeighted(1)}
		if s.tokens.grant, err = newGrant(s, *p.Auth.OAuth2); err != nil {
			return nil, err
		}
	}
	s.Redactor = s.signer.Redactor()
	return s, nil
}

// totalTime sums the waits of many goroutines.
type totalTime struct{ nanoseconds atomic.Int64 }

func (t *totalTime) Add(d time.Duration)      { t.nanoseconds.Add(int64(d)) }
func (t *totalTime) AddSince(began time.Time) { t.Add(time.Since(began)) }
func (t *totalTime) Sum() time.Duration       { return time.Duration(t.nanoseconds.Load()) }

func (s *Sender) NewQuery(r *profile.Route, values request.Values) Query {
	return Query{route: r, IDs: values.IDs, URL: r.Request.URL(s.Base, values), body: r.Request.Body(values)}
}

func (s *Sender) WaitForQuota(ctx context.Context, q Query) (quota.Ticket, error) {
	defer s.QuotaWait.AddSince(time.Now())
	wait := s.Limiter.Wait
	if q.IDs == nil { // pages are read one after another, so each one's wait adds to the night
		wait = s.Limiter.WaitUrgently
	}
	ticket, err := wait(ctx)
	if tooLong, ok := errors.AsType[*quota.TooLongError](err); ok {
		return 0, s.halter.QuotaUsedUp(tooLong.Wait)
	}
	if err == nil && s.Options.BeforeAttempt != nil {
		if err = s.Options.BeforeAttempt(ctx); err != nil {
			<-ctx.Done() // a probe has no such context, and rests until the client is closed
			err = ctx.Err()
		}
	}
	return ticket, err
}

func (s *Sender) heedRateLimits(header http.Header, ticket quota.Ticket) {
	for i, limit := range s.rateLimits {
		remaining, err := strconv.ParseFloat(header.Get(limit.Remaining), 64)
		const plenty = 1e9
		if err != nil || !(remaining >= 0) {
			continue
		}
		if limit.Percent && remaining > 0 {
			remaining = plenty
		}
		at := time.Now()
		s.Limiter.Allow(i, ticket, int64(min(remaining, plenty)), at.Add(quota.WaitIn(header, limit.Reset, at)))
	}
}

// report counts an attempt, and logs it if it went wrong.
func (s *Sender) report(method string, r *profile.Reply) {
	if r.Outcome == attempt.Throttled {
		s.Throttled.Add(1)
	}
	if r.Outcome == attempt.Failed {
		s.Failed.Add(1)
	}
	if s.Options.Observe != nil {
		s.Options.Observe(string(r.Outcome), r.Latency)
	}
	if r.Outcome != attempt.Succeeded {
		s.Options.Log.WithFields(logrus.Fields{"outcome": string(r.Outcome), "cause": r.Describe()}).Debug(method + " " + s.target(r.URL))
	}
}

// target leaves out the base URL's own parameters, as they may hold a token.
func (s *Sender) target(u *url.URL) string {
	return s.Excerpt([]byte(strings.Replace(u.RequestURI(), s.Base.RawQuery, "", 1)))
}
