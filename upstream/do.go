package upstream

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/paging"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/transport"
)

const LongestRetryWait = time.Minute

// effort is how hard a request is tried.
type effort uint8

const (
	withRetries   effort = iota // fails only once the supplier is known to work for others
	singleAttempt               // for the parts of a group that is being split
)

// errUncounted ends a round of retries whose latest attempt met a 429 or an outage.
var errUncounted = errors.New("the attempt does not count")

// do takes one request from its first attempt to its last reply, whose document
// the caller releases. Its error is ctx's or a *Halt.
func (c *Client) do(ctx context.Context, q transport.Query, effort effort) (*profile.Reply, error) {
	x := c.sender.NewExchange(q, c.admit)
	watch := c.monitor.Watch(q.IDs)
	var throttles throttleHistory
	attempts, retries := 0, c.options.Retries
	if effort == singleAttempt {
		retries = 0
	}

	var doneRetrying func()
	defer func() {
		if doneRetrying != nil {
			doneRetrying()
		}
	}()

	retrier := &retryablehttp.Client{
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if err := x.Receive(ctx, response, err); err != nil {
				return false, err
			}
			result := x.Reply.Result
			if result.Outcome == attempt.Throttled {
				if again, err := c.waitOutThrottle(ctx, x, &watch, &throttles); again || err != nil {
					return false, cmp.Or(err, errUncounted)
				}
				attempts += throttles.count
				return false, nil
			}
			attempts++
			if throttles.count > 0 {
				c.servedAfterThrottle.Add(1)
			}
			if result.Outcome == attempt.Succeeded {
				watch.Succeeded(result)
			}
			if result.Outcome == attempt.Succeeded || result.Outcome == attempt.Gone || result.Permanent {
				return false, nil
			}
			defer c.sender.SupplierWait.AddSince(time.Now())
			startOver, err := watch.Failed(ctx, result, effort == withRetries && attempts > retries)
			if startOver || err != nil {
				attempts = 0
				return false, cmp.Or(err, errUncounted)
			}
			return true, nil
		},
		Backoff: func(_, _ time.Duration, _ int, _ *http.Response) time.Duration {
			if doneRetrying == nil {
				doneRetrying = c.sender.Fetchers.Retrying()
			}
			wait := c.retryWait(attempts, x.Reply.RetryAfter)
			c.sender.SupplierWait.Add(wait)
			return wait
		},
		PrepareRetry: func(*http.Request) error {
			if attempts < retries {
				return nil
			}
			defer c.sender.SupplierWait.AddSince(time.Now())
			return watch.HoldLastRetry(ctx)
		},
	}
	for {
		retrier.RetryMax = retries - attempts
		switch err := x.Send(ctx, retrier); {
		case err == nil:
			x.Reply.Attempts = attempts
			return x.Reply, nil
		case !errors.Is(err, errUncounted):
			return nil, err
		}
	}
}

func (c *Client) doWithRetries(ctx context.Context, q transport.Query) (*profile.Reply, error) {
	return c.do(ctx, q, withRetries)
}

func (c *Client) walker() paging.Walker { return paging.Walker{Sender: c.sender, Do: c.doWithRetries} }

// admit waits until the supplier is up and the quota allows a request.
func (c *Client) admit(ctx context.Context, q transport.Query) (quota.Ticket, error) {
	for {
		if c.monitor.Down() {
			began := time.Now()
			err := c.monitor.Wait(ctx)
			c.sender.SupplierWait.AddSince(began)
			if err != nil {
				return 0, err
			}
		}
		// An outage may begin during the wait for the quota.
		if ticket, err := c.sender.WaitForQuota(ctx, q); err != nil || !c.monitor.Down() {
			return ticket, err
		}
	}
}

// retryWait doubles with each attempt, give or take a quarter. It heeds a longer Retry-After, up to a minute.
func (c *Client) retryWait(attempts int, retryAfter time.Duration) time.Duration {
	wait := retryablehttp.DefaultBackoff(c.options.RetryWait, max(LongestRetryWait, c.options.RetryWait), attempts-1, nil)
	return max(wait*3/4+rand.N(wait/2+1), min(retryAfter, LongestRetryWait, c.options.Patience))
}
