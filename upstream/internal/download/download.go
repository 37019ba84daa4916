// Package download reads one large file over as many requests as it takes. A link
// is a secret, so no error names more of it than its host.
package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"hotelsync/upstream/internal/quota"
)

// ErrReplaced says that the rest of the file is no longer to be had.
var ErrReplaced = errors.New("the supplier replaced the file during its download")

// Config is what a File needs.
type Config struct {
	// Link asks for a fresh link. Its error ends the download.
	Link func(context.Context) (*url.URL, error)
	// Get sends one request for the link. An error that is no *Setback ends the download.
	Get func(context.Context, *url.URL, http.Header) (*http.Response, error)
	// Retries follow a setback. Each new byte gives them back.
	Retries int
	// Wait is told of each setback that will be retried, and says how long to wait.
	Wait func(s *Setback, inARow int) time.Duration
	// AcceptGzip is for a file that is stored in gzip, which Google Cloud Storage would otherwise unpack.
	// It is not for all, as a server that packs on the fly gives no length and no ranges.
	AcceptGzip bool
}

// Setback is a failure that another request may get past.
type Setback struct {
	Err        error
	RetryAfter time.Duration
}

func (s *Setback) Error() string { return s.Err.Error() }

// File gives the bytes of one version of a file, as they were sent.
type File struct {
	// Size is -1 if the server does not say.
	Size int64
	// Encoding is the Content-Encoding.
	Encoding string
	Header   http.Header

	ctx            context.Context
	config         Config
	link           *url.URL // nil if a fresh one is needed
	body           io.ReadCloser
	etag, modified string
	offset         int64
	checksum       uint32 // of the bytes before offset
	setbacks       int
	err            error
}

// Open returns once the file has begun to arrive. The caller closes it.
func Open(ctx context.Context, config Config) (*File, error) {
	f := &File{ctx: ctx, config: config}
	return f, f.retry(f.connect())
}

func (f *File) Read(into []byte) (n int, err error) {
	for n == 0 && f.err == nil && len(into) > 0 {
		n, err = f.body.Read(into)
		if n > 0 {
			f.offset, f.checksum, f.setbacks = f.offset+int64(n), crc32.Update(f.checksum, crc32.IEEETable, into[:n]), 0
		}
		switch {
		case err == nil:
		case f.offset == f.Size, f.Size < 0 && err == io.EOF:
			f.err = io.EOF
		default:
			f.err = f.retry(&Setback{Err: fmt.Errorf("the reply broke off: %w", err)})
		}
	}
	return n, f.err
}

// Modified returns the file's Last-Modified, or zero if the server gave none that can be read.
func (f *File) Modified() time.Time {
	modified, _ := http.ParseTime(f.modified)
	return modified
}

// Close ends the request that is under way.
func (f *File) Close() {
	if f.body != nil {
		_ = f.body.Close()
	}
}

// retry connects again for as long as err is a setback and retries are left.
func (f *File) retry(err error) error {
	for ; err != nil; err = f.connect() {
		f.Close()
		setback, ok := errors.AsType[*Setback](err)
		if !ok || f.ctx.Err() != nil {
			return cmp.Or(f.ctx.Err(), err)
		}
		f.setbacks++
		if f.setbacks > f.config.Retries {
			return fmt.Errorf("the download failed after %d bytes: %w (attempts: %d)", f.offset, err, f.setbacks)
		}
		select {
		case <-time.After(f.config.Wait(setback, f.setbacks)):
		case <-f.ctx.Done():
			return f.ctx.Err()
		}
	}
	return nil
}

func (f *File) connect() (err error) {
	fresh := f.link == nil
	if fresh {
		if f.link, err = f.config.Link(f.ctx); err != nil {
			return err
		}
	}
	header := http.Header{"Accept": {"*/*"}, "Accept-Encoding": {"identity"}}
	if f.config.AcceptGzip {
		header.Set("Accept-Encoding", "gzip")
	}
	if validator := f.validator(); f.offset > 0 && validator != "" {
		header.Set("Range", fmt.Sprintf("bytes=%d-", f.offset))
		header.Set("If-Range", validator)
	}
	response, err := f.config.Get(f.ctx, f.link, header) //nolint:bodyclose // Close does
	if err != nil {
		return err
	}
	f.body = response.Body
	switch status, ranged := response.StatusCode, header.Get("Range") != ""; {
	case status == http.StatusOK && f.offset == 0:
		return f.begin(response)
	case status == http.StatusOK:
		return f.skip(response)
	case status == http.StatusPartialContent && ranged:
		return f.checkRange(response)
	case ranged && (status == http.StatusPreconditionFailed || status == http.StatusRequestedRangeNotSatisfiable):
		return ErrReplaced
	}
	err = &Setback{fmt.Errorf("HTTP %d from %s", response.StatusCode, response.Request.URL.Host), quota.WaitIn(response.Header, "Retry-After", time.Now())}
	if response.StatusCode/100 == 4 && response.StatusCode != http.StatusTooManyRequests {
		f.link = nil
		if !fresh { // an old link that has expired costs no retry
			f.Close()
			return f.connect()
		}
	}
	return err
}

// begin notes what tells this version from others. Callers have gone by the encoding since the first reply.
func (f *File) begin(response *http.Response) error {
	encoding := strings.ToLower(response.Header.Get("Content-Encoding"))
	if f.Size != 0 && encoding != f.Encoding {
		return ErrReplaced
	}
	f.Header = response.Header
	f.Size, f.Encoding, f.etag, f.modified = response.ContentLength, encoding, response.Header.Get("ETag"), response.Header.Get("Last-Modified")
	return nil
}

// validator is "" if nothing but the bytes themselves can show that the file is the same.
func (f *File) validator() string {
	if strings.HasPrefix(f.etag, "W/") {
		return ""
	}
	return cmp.Or(f.etag, f.modified)
}

// checkRange does not rely on the server to have heeded If-Range.
func (f *File) checkRange(response *http.Response) error {
	var from, to, size int64
	fields, _ := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-%d/%d", &from, &to, &size)
	etag, modified := response.Header.Get("ETag"), response.Header.Get("Last-Modified")
	switch {
	case f.etag != "" && etag != "" && etag != f.etag, f.etag == "" && modified != "" && modified != f.modified, fields == 3 && f.Size >= 0 && size != f.Size:
		return ErrReplaced
	case fields < 3 || from != f.offset || f.etag != "" && etag == "":
		f.etag, f.modified = "", ""
		return &Setback{Err: errors.New("the server's range cannot be trusted")}
	}
	f.Size = size
	return nil
}

// skip reads again what has been read. If that is the same, all the bytes given are those of this reply.
func (f *File) skip(response *http.Response) error {
	if etag := response.Header.Get("ETag"); etag != "" && f.etag != "" && etag != f.etag {
		return ErrReplaced
	}
	again := crc32.NewIEEE()
	_, err := io.CopyN(again, f.body, f.offset)
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped one is a body cut short
		return &Setback{Err: fmt.Errorf("the reply broke off: %w", err)}
	}
	if err != nil || again.Sum32() != f.checksum {
		return ErrReplaced
	}
	return f.begin(response)
}
