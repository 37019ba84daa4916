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
	"hotelsync/upstream/internal/paging"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/transport"
)

// prober is the outage monitor's way to ask the supplier.
type prober struct {
	sender  *transport.Sender
	profile *Profile
}

// once makes one attempt, also during an outage, and takes a 429 for an answer.
func (p prober) once(ctx context.Context, q transport.Query) (*profile.Reply, error) {
	x := p.sender.NewExchange(q, p.sender.WaitForQuota)
	err := x.Send(ctx, &retryablehttp.Client{CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
		return false, x.Receive(ctx, response, err)
	}})
	if err == nil && x.Reply.Outcome == attempt.Throttled {
		p.sender.Limiter.Throttled(x.Ticket, x.Reply.RetryAfter)
	}
	return x.Reply, err
}

func (p prober) ProbeHotel(ctx context.Context, id string) (results []attempt.Result) {
	for _, call := range p.profile.Calls {
		r, err := p.once(ctx, p.sender.NewQuery(&call.Route, request.Values{IDs: []string{id}}))
		if err != nil {
			return append(results, attempt.Result{Outcome: attempt.Failed})
		}
		r.Document.Release()
		if r.Outcome == attempt.Gone && call.Optional {
			continue
		}
		results = append(results, r.Result)
		if r.Outcome != attempt.Succeeded {
			break
		}
	}
	return results
}

// probeBulk makes the first request of the bulk route, and reads none of its hotels.
func (p prober) probeBulk(ctx context.Context) attempt.Result {
	first := p.profile.Bulk.Sources[0].Listing
	for first.ForEach != nil {
		first = first.ForEach
	}
	firstPage := paging.Plan{Listing: first}
	if b := p.profile.Bulk; b.Paged && first == b.Sources[0].Listing {
		firstPage.Stream = func(body io.Reader, _ int) ([]byte, error) {
			return split.Page(body, b.Sources[0].ListPath, int(p.sender.Options.MaxReplyBytes), func(split.Entry) error { return nil })
		}
	}
	result := attempt.Result{Outcome: attempt.Failed}
	_, _ = paging.Walker{Sender: p.sender, Do: func(ctx context.Context, q transport.Query) (*profile.Reply, error) {
		if r, err := p.once(ctx, q); err == nil {
			r.Document.Release()
			result = r.Result
		}
		return nil, errEnoughPages
	}}.Walk(ctx, firstPage)
	return result
}

var errEnoughPages = errors.New("enough pages for a probe")

func (p prober) ProbeListing(ctx context.Context, more func(ids []string) bool) attempt.Result {
	if !p.profile.HasListing() {
		return p.probeBulk(ctx)
	}
	gotPage := false
	_, err := paging.Walker{Sender: p.sender, Do: p.once}.List(ctx, p.profile.Listing, time.Time{}, func(ids []string) error {
		gotPage = true
		if !more(slices.DeleteFunc(ids, func(id string) bool { return model.CheckID(id) != nil })) {
			return errEnoughPages
		}
		return nil
	})
	if failure, ok := errors.AsType[*paging.PageError](err); ok && !gotPage {
		return failure.Result
	}
	return attempt.Result{Outcome: attempt.Succeeded}
}
