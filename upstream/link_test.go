package upstream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hotelsync/upstream/internal/bulk"
)

// cutWriter drops the connection after so many bytes.
type cutWriter struct {
	http.ResponseWriter
	left int
}

func (w *cutWriter) Write(text []byte) (int, error) {
	if w.left -= len(text); w.left >= 0 {
		return w.ResponseWriter.Write(text)
	}
	_, _ = w.ResponseWriter.Write(text[:len(text)+w.left])
	w.ResponseWriter.(http.Flusher).Flush()
	panic(http.ErrAbortHandler)
}

// linkTo returns a client whose links lead to another host, and are numbered from 1.
func linkTo(t *testing.T, keys string, store http.HandlerFunc, adjust ...func(*Options)) *Client {
	t.Helper()
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key")+r.Header.Get("X-Partner")+r.Referer() != "" {
			t.Errorf("another host got %v", r.Header)
		}
		store(w, r)
	}))
	t.Cleanup(other.Close)
	var links atomic.Int32
	return connect(t, bulkProfile(t, keys), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != testKey {
			w.WriteHeader(http.StatusUnauthorized)
		} else if r.URL.Path == "/dump" {
			_, _ = fmt.Fprintf(w, `{"url":"file?token=hidden&n=%d"}`, links.Add(1))
		} else {
			http.Redirect(w, r, other.URL+r.RequestURI, http.StatusFound)
		}
	}), adjust...)
}

func TestDownloadIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	text := innLines(600)
	packed := pack(bulk.Zstandard, text)
	for _, server := range []string{"etag", "date", "ignores If-Range", "no ranges", "no validators"} {
		for _, replaced := range []bool{false, true} {
			t.Run(fmt.Sprint(server, " ", replaced), func(t *testing.T) {
				t.Parallel()
				var requests atomic.Int32
				c := linkTo(t, dumpKeys+", compression: zstd", func(w http.ResponseWriter, r *http.Request) {
					n, content, modified := int(requests.Add(1)), packed, time.Unix(1e9, 0)
					if n > 2 && r.FormValue("n") == "1" {
						w.WriteHeader(http.StatusForbidden)
						return
					}
					if replaced && n > 1 {
						content, modified = bytes.Clone(packed), modified.Add(time.Hour)
						content[20]++
					}
					sent := len(packed) / 9
					switch server {
					case "ignores If-Range":
						r.Header.Del("If-Range")
						fallthrough
					case "etag":
						w.Header().Set("ETag", strconv.Quote(modified.Format("15")))
					case "no ranges":
						r.Header.Del("Range")
						sent *= n
					case "no validators":
						modified, sent = time.Time{}, sent*n
					}
					http.ServeContent(&cutWriter{w, sent}, r, "", modified, bytes.NewReader(content))
				}, func(o *Options) { o.Retries = 1 })
				all, _, err := readAll(t, c, Pass{})
				if !replaced {
					wantInns(t, all, err, 600)
				} else if !errors.Is(err, ErrReplaced) {
					t.Errorf("got %v, want ErrReplaced", err)
				}
			})
		}
	}
}

func TestDownloadTimesOutOnSilence(t *testing.T) {
	t.Parallel()
	c := linkTo(t, dumpKeys, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(innLines(5))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}, func(o *Options) { o.Timeout, o.Retries = 700*time.Millisecond, 0 })
	all, _, err := readAll(t, c, Pass{})
	wantError(t, err, "nothing arrived for 700ms")
	wantInns(t, all, nil, 5)
}

func TestDownloadErrorsHideTheLink(t *testing.T) {
	t.Parallel()
	replying := func(body string) *Client {
		return connect(t, bulkProfile(t, dumpKeys+", outcomes: [{when: error, is: failed}]"),
			http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }))
	}
	for want, c := range map[string]*Client{
		"HTTP 403":              linkTo(t, dumpKeys, func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.RequestURI, http.StatusForbidden) }),
		"too many redirects":    linkTo(t, dumpKeys, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.RequestURI, http.StatusFound) }),
		"no reply from":         linkTo(t, dumpKeys, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }),
		"set compression: gzip": linkTo(t, dumpKeys, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(pack(bulk.Gzipped, innLines(1))) }),
		"has no link":           replying(`{"href":"/file?token=hidden"}`),
		"dump_not_ready":        replying(`{"error":"dump_not_ready","url":"/hidden"}`),
		"not an HTTP":           replying(`{"url":"s3:hidden"}`),
	} {
		_, _, err := readAll(t, c, Pass{})
		if wantError(t, err, want); strings.Contains(fmt.Sprint(err), "hidden") {
			t.Errorf("the link is in %v", err)
		}
	}
}

func TestDownloadKeepsToHTTPS(t *testing.T) {
	t.Parallel()
	plain := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the link was followed") }))
	defer plain.Close()
	secure := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, `{"url":%q}`, plain.URL) }))
	defer secure.Close()
	c := must(New(bulkProfile(t, dumpKeys), Options{BaseURL: secure.URL}))
	defer c.Close()
	c.sender.HTTP.TLSClientConfig = secure.Client().Transport.(*http.Transport).TLSClientConfig
	_, _, err := readAll(t, c, Pass{})
	wantError(t, err, "is not HTTPS")
}
