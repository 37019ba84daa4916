package transport

import (
	"bytes"
	"io"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// RawReply is a reply as the supplier sent it, unzipped and with the credentials masked.
type RawReply struct {
	Request string // the method, path and parameters
	Status  int
	// Body is empty unless the reply was read Whole, since half a secret cannot be masked.
	Body  string
	Whole bool
}

// recording keeps what is read of a body.
type recording struct {
	io.ReadCloser
	read  bytes.Buffer
	whole bool
}

func (r *recording) Read(into []byte) (int, error) {
	n, err := r.ReadCloser.Read(into)
	r.read.Write(into[:n])
	r.whole = r.whole || err == io.EOF
	return n, err
}

// record returns a function that gives the response to Options.Replies, once its body has been read.
func (s *Sender) record(q Query, response *http.Response) (done func()) {
	body := &recording{ReadCloser: response.Body}
	response.Body = body
	return func() {
		raw := RawReply{Request: q.route.Request.Method + " " + s.target(q.URL), Status: response.StatusCode}
		text, err := body.read.Bytes(), error(nil)
		if len(text) > 0 && strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
			text, err = gunzip(text)
		}
		raw.Whole = body.whole && err == nil
		if raw.Whole {
			text = bytes.ReplaceAll(text, []byte{0}, nil) // in UTF-16 they would hide a secret from the redactor
			if q.route.GivesLink {
				text = withoutLinks(text)
			}
			raw.Body = s.Redactor.Text(string(text))
		}
		s.Options.Replies(raw)
	}
}

func gunzip(zipped []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(http.MaxBytesReader(nil, reader, MaxPageBytes))
}
