package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/quota"
)

// linkLike matches whatever could be a link, relative ones too.
var linkLike = regexp.MustCompile(`[^\s"]*(?:[/?]|%2[Ff]|\\u002[Ff]|\.(?:jsonl?|csv|xml|gz|zst|zip))[^\s"]*`)

func withoutLinks(text []byte) []byte { return linkLike.ReplaceAllLiteral(text, []byte("[redacted]")) }

// LinkFollower makes the requests for a file.
type LinkFollower struct {
	Sender *Sender
	// Admit waits for the turn of a request to the supplier's own host.
	Admit func(context.Context, Query) (quota.Ticket, error)
}

// ResolveLink checks where a link leads. Its error reads on from a subject such as "the link".
func (s *Sender) ResolveLink(from *url.URL, target string) (*url.URL, error) {
	link, err := from.Parse(target)
	switch {
	case err != nil:
		return nil, errors.New("is not a URL")
	case link.Host == "" || link.Scheme != "https" && link.Scheme != "http":
		return nil, fmt.Errorf("is not an HTTP or HTTPS URL (its scheme is %.20q)", s.Excerpt([]byte(link.Scheme)))
	case link.Scheme != "https" && s.Base.Scheme == "https":
		return nil, fmt.Errorf("to %s is not HTTPS, so it is not followed", s.Excerpt([]byte(link.Host)))
	}
	return link, nil
}

// Get follows redirects itself, since http.Client would quote the link in its errors and in Referer.
// Once they have left the supplier's host, no request is signed.
func (l LinkFollower) Get(ctx context.Context, link *url.URL, header http.Header) (*http.Response, error) {
	const maxRedirects = 5
	s, signed := l.Sender, true
	for range maxRedirects + 1 {
		r := (&http.Request{Method: http.MethodGet, URL: link, Header: http.Header{"User-Agent": {"hotelsync"}}}).WithContext(ctx)
		signed = signed && SameOrigin(link, s.Base)
		if signed {
			if _, err := l.Admit(ctx, Query{}); err != nil {
				return nil, err
			}
			token, err := s.tokens.get(ctx)
			if err != nil {
				return nil, err
			}
			s.signer.Sign(r, time.Now())
			token.authorize(r)
			s.Requests.Add(1)
		}
		r.Header = r.Header.Clone()
		maps.Copy(r.Header, header)
		response, err := download.RoundTrip(s.anyHostTransport(), r, s.Options.Timeout)
		if err != nil {
			return nil, &download.Setback{Err: fmt.Errorf("no reply from %s: %s", link.Host, s.Excerpt(withoutLinks([]byte(err.Error()))))}
		}
		target := response.Header.Get("Location")
		if response.StatusCode/100 != 3 || target == "" {
			return response, nil
		}
		_ = response.Body.Close()
		if link, err = s.ResolveLink(link, target); err != nil {
			return nil, fmt.Errorf("the redirect (HTTP %d) of the file's link %w", response.StatusCode, err)
		}
	}
	return nil, errors.New("the file's link leads through too many redirects")
}

func SameOrigin(a, b *url.URL) bool {
	usual := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && cmp.Or(a.Port(), usual) == cmp.Or(b.Port(), usual)
}

// LeadsAway says how a link's origin differs from the base's. It shows no path or query, which may hold a token.
func LeadsAway(link, base *url.URL) (cause, seen string) {
	part := "port"
	if !strings.EqualFold(link.Hostname(), base.Hostname()) {
		part = "host"
	} else if link.Scheme != base.Scheme {
		part = "scheme"
	}
	return "leads to another " + part + ", where the credentials must not go",
		link.Scheme + "://" + link.Host + ", not " + base.Scheme + "://" + base.Host
}
