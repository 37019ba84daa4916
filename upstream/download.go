package upstream

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/transport"
)

func (c *Client) readDownload(ctx context.Context, source *profile.BulkSource, value string, m *entryMapper, emit func(Portion) error) (end Ending, err error) {
	downloading, abort := context.WithCancel(ctx)
	defer abort()
	body, err := download.Open(downloading, c.downloadConfig(source, value))
	if err != nil {
		return end, err
	}
	defer body.Close()
	f := &bulk.File{Source: body, Size: body.Size, Compression: c.profile.Bulk.Compression, Encoding: body.Encoding, Remedy: func(compression string) string {
		return "set compression: " + compression + " under the profile's bulk"
	}}
	charset := c.profile.Charset
	if source.Layout.Format != bulk.JSON && f.Compression == bulk.Uncompressed { // JSON is UTF-8, whatever a file server guesses
		charset = charset.OrDeclaredIn(body.Header)
	}
	err = m.readFile(ctx, fileReading{File: f, layout: source.Layout, toUTF8: charset.Reader, asOf: body.Modified(), abort: abort}, emit)
	if !f.ShowsCuts() && body.Size < 0 { // a download that was taken up again may have learnt its size
		end.Doubt = "the download states no length, and " + f.HiddenCut()
	}
	return end, err
}

func (c *Client) downloadConfig(source *profile.BulkSource, value string) download.Config {
	follower := transport.LinkFollower{Sender: c.sender, Admit: c.admit}
	config := download.Config{
		Link: func(ctx context.Context) (*url.URL, error) { return c.askForLink(ctx, source, value) },
		Get:  follower.Get, Retries: c.options.Retries, Wait: c.waitAfterSetback, AcceptGzip: c.profile.Bulk.Compression == bulk.Gzipped,
	}
	if source.IsFile {
		q := c.sender.NewQuery(&source.Route, request.Values{Text: map[string]string{"value": value}})
		config.Link = func(context.Context) (*url.URL, error) { return q.URL, nil }
		config.Get = func(ctx context.Context, _ *url.URL, header http.Header) (*http.Response, error) {
			q.FileHeader = header
			return c.askForFile(ctx, q, follower)
		}
	}
	return config
}

// askForFile makes a request like any other, but follows its redirect as a link, which may lead to another host.
func (c *Client) askForFile(ctx context.Context, q transport.Query, follower transport.LinkFollower) (*http.Response, error) {
	r, err := c.doWithRetries(ctx, q)
	switch {
	case err != nil:
		return nil, err
	case r.File == nil:
		return nil, fmt.Errorf("the request for the file: %s (attempts: %d)", r.Describe(), r.Attempts)
	case r.Status/100 != 3:
		return r.File, nil
	}
	_ = r.File.Body.Close()
	link, err := c.sender.ResolveLink(q.URL, r.Header.Get("Location"))
	if err != nil {
		return nil, fmt.Errorf("the redirect (HTTP %d) to the file %w", r.Status, err)
	}
	return follower.Get(ctx, link, q.FileHeader)
}

func (c *Client) askForLink(ctx context.Context, source *profile.BulkSource, value string) (*url.URL, error) {
	r, err := c.doWithRetries(ctx, c.sender.NewQuery(&source.Route, request.Values{Text: map[string]string{"value": value}}))
	if err != nil {
		return nil, err
	} else if r.Outcome != attempt.Succeeded {
		return nil, fmt.Errorf("the %s for the file's link: %s (attempts: %d)", source.Label, r.Describe(), r.Attempts)
	}
	defer r.Document.Release()
	link, err := c.sender.ResolveLink(r.URL, string(r.Document.Text(source.Link.First(r.Document))))
	if err != nil {
		return nil, fmt.Errorf("the file's link %w; check the path under bulk's file", err)
	}
	return link, nil
}

func (c *Client) waitAfterSetback(s *download.Setback, inARow int) time.Duration {
	c.options.Log.WithField("cause", c.Redact(s.Error())).Info("the download broke off; taking it up again")
	wait := c.retryWait(inARow, s.RetryAfter)
	c.sender.SupplierWait.Add(wait)
	return wait
}
