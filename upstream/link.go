package upstream

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/request"
)

// linkLike matches whatever could be a link, relative ones too.
var linkLike = regexp.MustCompile(`[^\s"]*(?:[/?]|%2[Ff]|\\u002[Ff]|\.(?:jsonl?|gz|zst))[^\s"]*`)

func withoutLinks(text []byte) []byte { return linkLike.ReplaceAllLiteral(text, []byte("[redacted]")) }

func (s *bulkSource) checkLink(r *reply) string {
	if len(r.document.Text(s.link.First(r.document))) == 0 {
		return "the reply has no link where bulk's file points"
	}
	return ""
}

// linkFollower asks for a file's link, and makes the requests for it.
type linkFollower struct {
	client    *Client
	source    *bulkSource
	value     string
	transport *http.Transport
}

func (c *Client) readDownload(ctx context.Context, source *bulkSource, value string, m *entryMapper, emit func(Portion) error) (end Ending, err error) {
	l := linkFollower{c, source, value, c.sender.transport.Clone()}
	l.transport.Proxy, l.transport.DisableKeepAlives = http.ProxyFromEnvironment, true
	defer l.transport.CloseIdleConnections()
	err = m.readFile(ctx, emit, func(ctx context.Context, out *conveyor) error {
		body, err := download.Open(ctx, download.Config{Link: l.link, Get: l.get, Retries: c.options.Retries, Wait: l.wait})
		if err != nil {
			return err
		}
		defer body.Close()
		f := &file{source: body, size: body.Size, asOf: body.Modified(), compression: c.profile.bulk.compression, remedy: func(compression string) string {
			return "set compression: " + compression + " under the profile's bulk"
		}}
		if body.Encoding == gzipped && f.compression == uncompressed {
			f.compression = gzipped
		}
		err = f.readLines(m, out)
		if f.compression == uncompressed && body.Size < 0 { // a download that was taken up again may have learnt its size
			end.Doubt = "the download is not compressed and states no length"
		}
		return err
	})
	return end, err
}

func (l linkFollower) wait(s *download.Setback, inARow int) time.Duration {
	l.client.options.Log.WithField("cause", l.client.Redact(s.Error())).Info("the download broke off; taking it up again")
	wait := l.client.retryWait(inARow, s.RetryAfter)
	l.client.sender.supplierWait.add(wait)
	return wait
}

func (l linkFollower) link(ctx context.Context) (*url.URL, error) {
	q := l.client.sender.newQuery(&l.source.route, request.Values{Text: map[string]string{"value": l.value}})
	r, err := l.client.do(ctx, q, withRetries)
	if err != nil {
		return nil, err
	} else if r.Outcome != attempt.Succeeded {
		return nil, fmt.Errorf("the %s for the file's link: %s (attempts: %d)", l.source.Label, r.Describe(), r.attempts)
	}
	defer r.document.Release()
	link, err := l.resolve(r.url, string(r.document.Text(l.source.link.First(r.document))))
	if err != nil {
		return nil, fmt.Errorf("the file's link %w; check the path under bulk's file", err)
	}
	return link, nil
}

// resolve leaves the subject of its error to the caller.
func (l linkFollower) resolve(from *url.URL, target string) (*url.URL, error) {
	link, err := from.Parse(target)
	switch s := l.client.sender; {
	case err != nil:
		return nil, errors.New("is not a URL")
	case link.Host == "" || link.Scheme != "https" && link.Scheme != "http":
		return nil, fmt.Errorf("is not an HTTP or HTTPS URL (its scheme is %.20q)", s.excerpt([]byte(link.Scheme)))
	case link.Scheme != "https" && s.base.Scheme == "https":
		return nil, fmt.Errorf("to %s is not HTTPS, so it is not followed", s.excerpt([]byte(link.Host)))
	}
	return link, nil
}

// get follows redirects itself, since http.Client would quote the link in its errors and in Referer.
// Once they have left the supplier's host, no request is signed.
func (l linkFollower) get(ctx context.Context, link *url.URL, header http.Header) (*http.Response, error) {
	const maxRedirects = 5
	s, signed := l.client.sender, true
	for range maxRedirects + 1 {
		r := (&http.Request{Method: http.MethodGet, URL: link, Header: http.Header{"User-Agent": {"hotelsync"}}}).WithContext(ctx)
		if signed = signed && sameOrigin(link, s.base); signed {
			if _, err := l.client.admit(ctx, query{}); err != nil {
				return nil, err
			}
			token, err := s.tokens.get(ctx)
			if err != nil {
				return nil, err
			}
			s.signer.Sign(r, time.Now())
			token.authorize(r)
			s.requests.Add(1)
		}
		r.Header = r.Header.Clone()
		maps.Copy(r.Header, header)
		response, err := download.RoundTrip(l.transport, r, s.options.Timeout)
		if err != nil {
			return nil, &download.Setback{Err: fmt.Errorf("no reply from %s: %s", link.Host, s.excerpt(withoutLinks([]byte(err.Error()))))}
		}
		target := response.Header.Get("Location")
		if response.StatusCode/100 != 3 || target == "" {
			return response, nil
		}
		_ = response.Body.Close()
		if link, err = l.resolve(link, target); err != nil {
			return nil, fmt.Errorf("the redirect (HTTP %d) of the file's link %w", response.StatusCode, err)
		}
	}
	return nil, errors.New("the file's link leads through too many redirects")
}
