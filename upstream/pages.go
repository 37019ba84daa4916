package upstream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
)

const (
	// pagesAhead has one page emitted while the next arrives, and none waiting in between.
	pagesAhead = 0
	// A page is held until it is whole, so these bound the memory.
	maxPageBytes, maxPageHotels = 256 << 20, 100_000
)

var errPageTooLarge = errors.New("the page holds more than 256 MiB or 100,000 hotels; lower page_size")

// pageReader reads the pages of one pass. A page is mapped as it arrives, and released once it is whole and good.
type pageReader struct {
	client *Client
	source *bulkSource
	value  string
	tally  tally
}

func (c *Client) readBulkPages(ctx context.Context, source *bulkSource, value string, m *entryMapper, emit func(Portion) error) (Ending, error) {
	pages := &pageReader{client: c, source: source, value: value}
	var seen seenIDs
	err := runConveyor(ctx, m, pagesAhead, pages.read, func(p Portion) error {
		if source.total != nil {
			for _, result := range p.Results {
				seen.add(result.ID)
			}
		}
		return emit(p)
	})
	if err != nil {
		return Ending{}, err
	}
	distinct := pages.tally.without(&seen)
	return Ending{Shortfall: distinct.shortfall(pages.label(), "hotels"), Doubt: distinct.doubt()}, nil
}

func (pr *pageReader) read(ctx context.Context, out *conveyor) error {
	p := pr.client.sender.newPager(pr.source.listing, map[string]string{"value": pr.value})
	for {
		p.prepare()
		last, err := pr.readPage(ctx, p, out)
		if err != nil {
			return err
		}
		if err := out.release(p.tally.total); err != nil || last {
			pr.tally = p.tally
			return err
		}
	}
}

func (pr *pageReader) readPage(ctx context.Context, p *pager, out *conveyor) (last bool, err error) {
	q := pr.client.sender.newQuery(&p.route, request.Values{Text: p.text})
	if p.link != nil {
		q.url = p.link
	}
	rows := 0
	q.sift = func(body io.Reader) ([]byte, error) {
		out.discard()
		size := 0
		rows = 0
		return split.Page(body, pr.source.lead, int(pr.client.options.MaxReplyBytes), func(e split.Entry) error {
			if rows, size = e.Number, size+len(e.Text); size > maxPageBytes || rows > maxPageHotels {
				return errPageTooLarge
			}
			return out.add(e, p.pages)
		})
	}
	r, err := pr.client.do(ctx, q, withRetries)
	if err != nil {
		return false, err
	} else if r.Outcome != attempt.Succeeded {
		return false, fmt.Errorf("page %d of the %s: %s (attempts: %d)", p.pages, pr.label(), r.Describe(), r.attempts)
	}
	defer r.document.Release()
	if r.document == nil {
		out.discard() // what an earlier attempt brought
		return true, nil
	}
	ids, err := firstIDs(ctx, out)
	if err != nil {
		return false, err
	}
	stuck := p.turn(r, ids, rows)
	if stuck != nil && !errors.Is(stuck, errLastPage) {
		return false, fmt.Errorf("page %d of the %s: %w", p.pages, pr.label(), stuck)
	}
	return stuck != nil, nil
}

// firstIDs are enough to tell a page from others, so the next request need not wait for the rest to be mapped.
func firstIDs(ctx context.Context, out *conveyor) (ids []string, err error) {
	if err := out.flush(); err != nil || out.held == nil {
		return nil, err
	}
	if _, err := receive(ctx, out.held[0].mapped); err != nil {
		return nil, err
	}
	for _, result := range out.held[0].portion.Results {
		ids = append(ids, result.ID)
	}
	return ids, nil
}

func (pr *pageReader) label() string { return pr.client.sender.labelFor(pr.source.listing, pr.value) }

// siftReply is readReply for a good reply to a query with sift.
func (s *sender) siftReply(q query, r *reply, response *http.Response) {
	var rest []byte
	var err error
	body := io.Reader(response.Body)
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		body, err = gzip.NewReader(body)
	}
	if err == nil {
		rest, err = q.sift(s.charset.orDeclaredIn(response.Header).reader(body))
	}
	r.latency, r.Status, r.header, r.Outcome = time.Since(r.SentAt), response.StatusCode, response.Header, attempt.Failed
	switch _, silent := errors.AsType[download.SilenceError](err); {
	case errors.Is(err, gzip.ErrHeader):
		r.Cause = notGzip
	case silent:
		r.Cause, r.Detail = "timed out", err.Error()
	case errors.Is(err, split.ErrSyntax), errors.Is(err, split.ErrTooLarge), errors.Is(err, errPageTooLarge):
		r.Cause, r.Permanent = err.Error(), !errors.Is(err, split.ErrSyntax)
	case err != nil:
		r.Cause, r.Detail = "the reply was cut short", s.excerpt([]byte(err.Error()))
	default:
		if q.route.interpret(r, rest); r.Outcome != attempt.Succeeded {
			r.RetryAfter, r.Detail = quota.WaitIn(response.Header, "Retry-After", time.Now()), s.excerpt(rest)
		}
	}
}
