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

	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/quota"
)

// linkLike matches whatever could be a link, relative ones too.
var linkLike = regexp.MustCompile(`[^\s"]*(?:[/?]|%2[Ff]|\\u002[Ff]|\.(?:jsonl?|gz|zst))[^\s"]*`)

func withoutLinks(text []byte) []byte { return linkLike.ReplaceAllLiteral(text, []byte("[redacted]")) }

// linkFollower makes the requests for a file.
type linkFollower struct {
	Sender *sender
	// Admit waits for the turn of a request to the supplier's own host.
	Admit func(context.Context, query) (quota.Ticket, error)
}

// resolveLink leaves the subject of its error to the caller.
func (s *sender) resolveLink(from *url.URL, target string) (*url.URL, error) {
	link, err := from.Parse(target)
	switch {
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
	s, signed := l.Sender, true
	for range maxRedirects + 1 {
		r := (&http.Request{Method: http.MethodGet, URL: link, Header: http.Header{"User-Agent": {"hotelsync"}}}).WithContext(ctx)
		if signed = signed && sameOrigin(link, s.base); signed {
			if _, err := l.Admit(ctx, query{}); err != nil {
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
		response, err := download.RoundTrip(s.anyHostTransport(), r, s.options.Timeout)
		if err != nil {
			return nil, &download.Setback{Err: fmt.Errorf("no reply from %s: %s", link.Host, s.excerpt(withoutLinks([]byte(err.Error()))))}
		}
		target := response.Header.Get("Location")
		if response.StatusCode/100 != 3 || target == "" {
			return response, nil
		}
		_ = response.Body.Close()
		if link, err = s.resolveLink(link, target); err != nil {
			return nil, fmt.Errorf("the redirect (HTTP %d) of the file's link %w", response.StatusCode, err)
		}
	}
	return nil, errors.New("the file's link leads through too many redirects")
}
