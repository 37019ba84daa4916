package upstream

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/quota"
)

const (
	defaultMaxReplyBytes = 32 << 20
	maxErrorBytes        = 64 << 10
	// Only a few replies at a time may grow past largeReplyBytes, so that a
	// supplier gone wrong cannot fill the memory through hundreds of fetchers.
	largeReplyBytes    = 1 << 20
	largeRepliesAtOnce = 3
	// The values that are kept of a reply, at about 24 bytes each.
	maxValuesPerHotel = 100_000
	maxValuesPerReply = 4_000_000
)

var (
	errReplyTooLarge = errors.New("the reply is larger than the size limit")

	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	unzips  = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

// receive reads and interprets a reply, and returns when its last byte came.
func (c *Client) receive(ctx context.Context, x *exchange, response *http.Response) time.Time {
	buffer := buffers.Get().(*bytes.Buffer)
	defer func() {
		if buffer.Cap() <= largeReplyBytes {
			buffer.Reset()
			buffers.Put(buffer)
		}
	}()
	good := response.StatusCode/100 == 2
	limit := c.options.MaxReplyBytes
	if !good {
		limit = maxErrorBytes
	}
	large, err := c.readBody(ctx, buffer, response, limit)
	if large {
		defer func() { <-c.largeReplies }()
	}
	ended := time.Now()
	// An error's status counts even if its body does not arrive.
	if err != nil && good {
		x.fault = c.bodyFault(ctx, err)
		return ended
	}
	body := buffer.Bytes()
	if x.interpret(&reply{status: response.StatusCode, header: response.Header, body: body}); x.outcome != succeeded {
		x.retryAfter = quota.WaitIn(response.Header, "Retry-After", ended)
		if err == nil { // or else a secret may be cut in half, past recognition
			x.detail = c.excerpt(body)
		}
	} else if x.ids != nil { // a listing's link to its next page may need the key
		c.redactor.Data(x.document)
	}
	return ended
}

// readBody reports whether it took a place among the large replies.
func (c *Client) readBody(ctx context.Context, into *bytes.Buffer, response *http.Response, limit int64) (large bool, err error) {
	if response.ContentLength > c.options.MaxReplyBytes {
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
		case c.largeReplies <- struct{}{}:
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

// interpret sets the exchange's result from a whole reply.
func (x *exchange) interpret(r *reply) {
	maxValues := maxValuesPerReply
	if x.ids != nil {
		maxValues = min(maxValues, len(x.ids)*maxValuesPerHotel)
	}
	var err error
	r.document, err = x.route.schema.Scan(r.body, maxValues)
	x.document, x.header = r.document, r.header
	x.fault = fault{outcome: x.route.classify(r), status: r.status}
	if x.outcome == succeeded {
		if x.cause = x.problem(err); x.cause == "" {
			return
		}
		x.outcome, x.permanent = failed, errors.Is(err, jsonpath.ErrTooMany)
	} else {
		x.cause = "HTTP " + strconv.Itoa(r.status)
		if r.status/100 == 2 {
			x.cause += " with an error in the body"
		}
		x.permanent = x.outcome == failed && r.status/100 == 4 &&
			r.status != http.StatusRequestTimeout && r.status != http.StatusTooEarly && r.status != http.StatusTooManyRequests
	}
	x.document.Release()
	x.document = nil
}

// problem says why a reply with a good status does not count, or "".
func (x *exchange) problem(scanned error) string {
	if scanned != nil {
		return scanned.Error()
	}
	if x.route.expect != nil && !x.route.expect(x.document) {
		return "the reply is not what the profile expects"
	}
	if problem := x.route.check(x); problem != "" {
		return problem
	}
	if err := x.document.CheckLists(); err != nil {
		return err.Error()
	}
	return ""
}
