package upstream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/quota"
	"hotelsync/upstream/internal/split"
)

const (
	defaultMaxReplyBytes = 32 << 20
	// A streamed page is held until it is whole, so these bound the memory.
	maxPageBytes, maxPageHotels = 256 << 20, 100_000
	maxErrorBytes               = 64 << 10
	// Only a few replies at a time may grow past largeReplyBytes, so that a
	// supplier gone wrong cannot fill the memory through hundreds of fetchers.
	largeReplyBytes    = 1 << 20
	largeRepliesAtOnce = 3
)

var (
	// ErrPageTooLarge is for a Stream to return. No retry follows it.
	errPageTooLarge  = errors.New("the page holds more than 256 MiB or 100,000 hotels; lower page_size")
	errReplyTooLarge = errors.New("the reply is larger than the size limit")

	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	unzips  = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

// readReply reads a whole response into r, and interprets it as the route says.
func (s *sender) readReply(ctx context.Context, route *route, r *reply, response *http.Response) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer func() {
		if buffer.Cap() <= largeReplyBytes {
			buffer.Reset()
			buffers.Put(buffer)
		}
	}()
	good := response.StatusCode/100 == 2
	limit := s.options.MaxReplyBytes
	if !good {
		limit = maxErrorBytes
	}
	large, err := s.readBody(ctx, buffer, response, limit)
	if large {
		defer func() { <-s.largeReplies }()
	}
	if len(r.ids) > 0 {
		s.replySizes.Observe(buffer.Len(), len(r.ids))
	}
	r.latency, r.Status, r.header = time.Since(r.SentAt), response.StatusCode, response.Header
	// An error's status counts even if its body does not arrive.
	if err != nil && good {
		s.bodyFailed(ctx, r, err)
		return
	}
	body := s.charset.orDeclaredIn(response.Header).decode(buffer.Bytes())
	if route.interpret(r, body); r.Outcome != attempt.Succeeded {
		r.RetryAfter = quota.WaitIn(response.Header, "Retry-After", time.Now())
		if err == nil && route.givesLink {
			r.Detail = s.excerpt(withoutLinks(body))
		} else if err == nil { // part of a body may end in part of a secret, which redacting would miss
			r.Detail = s.excerpt(body)
		}
	} else if r.ids != nil { // a listing is not redacted, as its link to the next page may need the key
		s.redactor.Data(r.document)
	}
}

// readBody reports whether it took a place among the large replies.
func (s *sender) readBody(ctx context.Context, into *bytes.Buffer, response *http.Response, limit int64) (large bool, err error) {
	if response.ContentLength > s.options.MaxReplyBytes {
		return false, errReplyTooLarge
	}
	body := &io.LimitedReader{R: response.Body, N: min(limit, largeReplyBytes) + 1}
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		unzip := unzips.Get().(*gzip.Reader)
		defer unzips.Put(unzip)
		if err := unzip.Reset(response.Body); err != nil {
			return false, err
		}
		body.R = unzip
	}
	if _, err = into.ReadFrom(body); err == nil && body.N == 0 && limit > largeReplyBytes {
		select {
		case s.largeReplies <- struct{}{}:
		case <-ctx.Done():
			return false, ctx.Err()
		}
		large = true
		// The buffer's own doubling would end at twice the limit.
		for err == nil && body.N == 0 && int64(into.Len()) <= limit {
			size := min(4*int64(into.Len()), limit+1)
			body.N = size - int64(into.Len())
			*into = *bytes.NewBuffer(append(make([]byte, 0, size+bytes.MinRead), into.Bytes()...))
			_, err = into.ReadFrom(body)
		}
	}
	if err == nil && body.N == 0 {
		err = errReplyTooLarge
	}
	return large, err
}

// readStreamed is readReply for a good reply to a query with a Stream.
func (s *sender) readStreamed(q query, r *reply, response *http.Response) {
	var rest []byte
	var err error
	body := io.Reader(response.Body)
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		body, err = gzip.NewReader(body)
	}
	if err == nil {
		rest, err = q.stream(s.charset.orDeclaredIn(response.Header).reader(body))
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
