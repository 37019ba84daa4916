package upstream

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/upstream/internal/bulk"
)

func TestAFileAtAFixedPathIsAskedForLikeAnyReply(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	const keys = "path: /export, method: POST, body: {all: true}, format: json, compression: zip, outcomes: {status: 202, is: throttled}"
	content := zipOf("a", string(innLines(600)))
	c := connect(t, bulkProfile(t, keys), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wantEqual(t, "request", r.Method+r.Header.Get("X-Key")+string(must(io.ReadAll(r.Body))), "POST"+testKey+`{"all":true}`)
		w.Header().Set("ETag", `"1"`)
		switch requests.Add(1) {
		case 1:
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusAccepted)
		case 2:
			http.ServeContent(&cutWriter{w, 500}, r, "", time.Time{}, strings.NewReader(content))
		default:
			wantEqual(t, "range", r.Header.Get("Range"), "bytes=500-")
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
		}
	}))
	all, _, err := readAll(t, c, Pass{})
	wantInns(t, all, err, 600)
	wantEqual(t, "requests", requests.Load(), 3)

	_, _, err = readAll(t, connect(t, bulkProfile(t, keys), http.NotFoundHandler(), patience(time.Millisecond)), Pass{})
	wantError(t, err, "HTTP 404")
}

func TestAnExportMayRedirectToAHostThatGetsNoCredentials(t *testing.T) {
	t.Parallel()
	c := linkTo(t, "path: /export, format: json", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(innLines(3)) })
	all, _, err := readAll(t, c, Pass{})
	wantInns(t, all, err, 3)

	refusing := httptest.NewServer(http.NotFoundHandler())
	defer refusing.Close()
	c = connect(t, bulkProfile(t, "path: /export, format: json"), http.RedirectHandler(refusing.URL+"/file?token=hidden", http.StatusFound))
	_, _, err = readAll(t, c, Pass{})
	wantError(t, err, "HTTP 404 from "+refusing.Listener.Addr().String())
	wantEqual(t, "the link is shown", strings.Contains(err.Error(), "hidden"), false)
}

func TestAGzipFileIsReadHoweverTheServerEncodesIt(t *testing.T) {
	t.Parallel()
	text := innLines(3)
	once := pack(bulk.Gzipped, text)
	sending := func(encoded []byte) *Client {
		return linkTo(t, dumpKeys+", compression: gzip", func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Accept-Encoding") != "gzip" { // as Google Cloud Storage does
				_, _ = w.Write(text)
				return
			}
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(encoded)
		})
	}
	for _, encoded := range [][]byte{once, pack(bulk.Gzipped, once)} {
		all, _, err := readAll(t, sending(encoded), Pass{})
		wantInns(t, all, err, 3)
	}
	_, _, err := readAll(t, sending(text), Pass{})
	wantError(t, err, "says Content-Encoding: gzip, but sends what looks like JSON")
}

func TestStandardInputIsReadInAnyCompression(t *testing.T) {
	t.Parallel()
	text := innLines(3)
	reading := func(input io.Reader) *Client {
		return connect(t, bulkProfile(t, dumpKeys), http.NotFoundHandler(), func(o *Options) {
			o.Input = func() (io.Reader, error) { return input, nil }
		})
	}
	for _, content := range [][]byte{text, pack(bulk.Gzipped, text), pack(bulk.Zstandard, text), []byte(zipOf("a", string(text)))} {
		all, _, err := readAll(t, reading(bytes.NewReader(content)), Pass{File: StandardInput})
		wantInns(t, all, err, 3)
	}
	version := func(hotels int) string {
		return endingOf(t, reading(bytes.NewReader(innLines(hotels))), Pass{File: StandardInput}).FileVersion
	}
	before := version(2)
	wantEqual(t, "the same input counts once", before == version(2) && before != version(3), true)
}
