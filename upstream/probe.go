package upstream

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
)

// prober is the outage monitor's way to ask the supplier.
type prober struct {
	sender  *sender
	profile *Profile
}

// once makes one attempt, also during an outage, and takes a 429 for an answer.
func (p prober) once(ctx context.Context, q query) (*reply, error) {
	x := p.sender.newExchange(q, p.sender.waitForQuota)
	err := x.send(ctx, &retryablehttp.Client{CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
		return false, x.receive(ctx, response, err)
	}})
	if err == nil && x.reply.Outcome == attempt.Throttled {
		p.sender.limiter.Throttled(x.ticket, x.reply.RetryAfter)
	}
	return x.reply, err
}

func (p prober) ProbeHotel(ctx context.Context, id string) (results []attempt.Result) {
	for _, call := range p.profile.calls {
		r, err := p.once(ctx, p.sender.newQuery(&call.route, request.Values{IDs: []string{id}}))
		if err != nil {
			return append(results, attempt.Result{Outcome: attempt.Failed})
		}
		r.document.Release()
		if r.Outcome == attempt.Gone && call.optional {
			continue
		}
		if results = append(results, r.Result); r.Outcome != attempt.Succeeded {
			break
		}
	}
	return results
}

// probeBulk makes the first request of the bulk route, and reads none of its hotels.
func (p prober) probeBulk(ctx context.Context) attempt.Result {
	first := p.profile.bulk.sources[0].listing
	if first.forEach != nil {
		first = first.forEach
	}
	firstPage := plan{Listing: first}
	if b := p.profile.bulk; b.paged && first == b.sources[0].listing {
		firstPage.Stream = func(body io.Reader, _ int) ([]byte, error) {
			return split.Page(body, b.sources[0].lead, int(p.sender.options.MaxReplyBytes), func(split.Entry) error { return nil })
		}
	}
	result := attempt.Result{Outcome: attempt.Failed}
	_, _ = walker{Sender: p.sender, Do: func(ctx context.Context, q query) (*reply, error) {
		if r, err := p.once(ctx, q); err == nil {
			r.document.Release()
			result = r.Result
		}
		return nil, errEnoughPages
	}}.walk(ctx, firstPage)
	return result
}

var errEnoughPages = errors.New("enough pages for a probe")

func (p prober) ProbeListing(ctx context.Context, more func(ids []string) bool) attempt.Result {
	if !p.profile.HasListing() {
		return p.probeBulk(ctx)
	}
	gotPage := false
	_, err := walker{Sender: p.sender, Do: p.once}.list(ctx, p.profile.listing, time.Time{}, func(ids []string) error {
		if gotPage = true; !more(slices.DeleteFunc(ids, func(id string) bool { return model.CheckID(id) != nil })) {
			return errEnoughPages
		}
		return nil
	})
	if failure, ok := errors.AsType[*pageError](err); ok && !gotPage {
		return failure.Result
	}
	return attempt.Result{Outcome: attempt.Succeeded}
}
