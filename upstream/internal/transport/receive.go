package transport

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
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/quota"
)

const (
	DefaultMaxReplyBytes = 32 << 20
	// A streamed page is held until it is whole, so these bound the memory.
	MaxPageBytes, MaxPageHotels = 256 << 20, 100_000
	maxErrorBytes               = 64 << 10
	// Only a few replies at a time may grow past LargeReplyBytes, so that a
	// supplier gone wrong cannot fill the memory through hundreds of fetchers.
	LargeReplyBytes    = 1 << 20
	LargeRepliesAtOnce = 3
)

var (
	// ErrPageTooLarge is for a Stream to return. No retry follows it.
	ErrPageTooLarge  = errors.New("the page holds more than 256 MiB or 100,000 hotels; lower page_size")
	errReplyTooLarge = errors.New("the reply is larger than the size limit")

	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	unzips  = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

// readReply reads a whole response into r, and interprets it as the route says.
func (s *Sender) readReply(ctx context.Context, route *profile.Route, r *profile.Reply, response *http.Response) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer func() {
		if buffer.Cap() <= LargeReplyBytes {
			buffer.Reset()
			buffers.Put(buffer)
		}
	}()
	good := response.StatusCode/100 == 2
	limit := s.Options.MaxReplyBytes
	if !good {
		limit = maxErrorBytes
	}
	large, err := s.readBody(ctx, buffer, response, limit)
	if large {
		defer func() { <-s.largeReplies }()
	}
	if len(r.IDs) > 0 {
		s.ReplySizes.Observe(buffer.Len(), len(r.IDs))
	}
	r.Latency, r.Status, r.Header = time.Since(r.SentAt), response.StatusCode, response.Header
	// An error's status counts even if its body does not arrive.
	if err != nil && good {
		s.bodyFailed(ctx, r, err)
		return
	}
	body := s.charset.OrDeclaredIn(response.Header).Decode(buffer.Bytes())
	route.Interpret(r, body)
	if r.Outcome != attempt.Succeeded {
		r.RetryAfter = quota.WaitIn(response.Header, "Retry-After", time.Now())
		if err == nil && route.GivesLink {
			r.Detail = s.Excerpt(withoutLinks(body))
		} else if err == nil { // part of a body may end in part of a secret, which redacting would miss
			r.Detail = s.Excerpt(body)
		}
	} else if r.IDs != nil && !r.Empty { // a listing is not redacted, as its link to the next page may need the key
		s.Redactor.Data(r.Document)
	}
}

// readBody reports whether it took a place among the large replies.
func (s *Sender) readBody(ctx context.Context, into *bytes.Buffer, response *http.Response, limit int64) (large bool, err error) {
	if response.ContentLength > s.Options.MaxReplyBytes {
		return false, errReplyTooLarge
	}
	body := &io.LimitedReader{R: response.Body, N: min(limit, LargeReplyBytes) + 1}
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		unzip := unzips.Get().(*gzip.Reader)
		defer unzips.Put(unzip)
		if err := unzip.Reset(response.Body); err != nil {
			return false, err
		}
		body.R = unzip
	}
	_, err = into.ReadFrom(body)
	if err == nil && body.N == 0 && limit > LargeReplyBytes {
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
func (s *Sender) readStreamed(q Query, r *profile.Reply, response *http.Response) {
	var rest []byte
	var err error
	body := io.Reader(response.Body)
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		body, err = gzip.NewReader(body)
	}
	if err == nil {
		rest, err = q.Stream(s.charset.OrDeclaredIn(response.Header).Reader(body))
	}
	r.Latency, r.Status, r.Header = time.Since(r.SentAt), response.StatusCode, response.Header
	if err != nil {
		s.bodyFailed(context.Background(), r, err) // a stream has no deadline
		return
	}
	q.route.Interpret(r, rest)
	if r.Outcome != attempt.Succeeded {
		r.RetryAfter, r.Detail = quota.WaitIn(response.Header, "Retry-After", time.Now()), s.Excerpt(rest)
	}
}
