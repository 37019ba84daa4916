package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/download"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/transport"
)

// clockMargin is added to a local file's time, which may come from another machine's clock.
const clockMargin = 10 * time.Minute

func (m *entryMapper) readLocalFile(ctx context.Context, path string, emit func(Portion) error) (end Ending, err error) {
	source, err := os.Open(path)
	if err != nil {
		return end, err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return end, err
	}
	var asOf time.Time
	if info.Mode().IsRegular() {
		asOf = info.ModTime().Add(clockMargin)
	}
	f := bulk.NamedFile(source, path, info.Size())
	if f.Compression == bulk.Uncompressed {
		end.Doubt = "a plain file that is cut at the end of a line looks whole"
	}
	end.FileVersion = fmt.Sprintf("%d bytes at %d", info.Size(), info.ModTime().UnixNano())
	return end, m.readFile(ctx, f, asOf, func() {}, emit)
}

func (c *Client) readDownload(ctx context.Context, source *profile.BulkSource, value string, m *entryMapper, emit func(Portion) error) (end Ending, err error) {
	downloading, abort := context.WithCancel(ctx)
	defer abort()
	body, err := download.Open(downloading, download.Config{
		Link: func(ctx context.Context) (*url.URL, error) { return c.askForLink(ctx, source, value) },
		Get:  transport.LinkFollower{Sender: c.sender, Admit: c.admit}.Get, Retries: c.options.Retries, Wait: c.waitAfterSetback,
	})
	if err != nil {
		return end, err
	}
	defer body.Close()
	f := &bulk.File{Source: body, Size: body.Size, Compression: c.profile.Bulk.Compression, Remedy: func(compression string) string {
		return "set compression: " + compression + " under the profile's bulk"
	}}
	if body.Encoding == bulk.Gzipped && f.Compression == bulk.Uncompressed {
		f.Compression = bulk.Gzipped
	}
	err = m.readFile(ctx, f, body.Modified(), abort, emit)
	if f.Compression == bulk.Uncompressed && body.Size < 0 { // a download that was taken up again may have learnt its size
		end.Doubt = "the download is not compressed and states no length"
	}
	return end, err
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

// readFile fails a file in which no hotel has an id. abort must end a read that waits for the source.
func (m *entryMapper) readFile(ctx context.Context, f *bulk.File, asOf time.Time, abort func(), emit func(Portion) error) error {
	read := func(ctx context.Context, q *bulk.Queue[Portion]) error {
		defer context.AfterFunc(ctx, abort)()
		err := f.Lines(ctx, m.profile.Charset.Reader, m.limit, func(e split.Entry) error {
			if filled, err := q.Add(e); err != nil || !filled {
				return err
			}
			return q.Release(f.Expected())
		})
		return cmp.Or(err, q.Release(f.Expected()))
	}
	hotels, firstProblem := 0, ""
	err := m.run(ctx, read, func(p Portion) error {
		hotels += len(p.Results)
		if firstProblem == "" && p.Unidentified != nil {
			firstProblem = p.Unidentified[0]
		}
		p.AsOf = asOf
		return emit(p)
	})
	switch {
	case err != nil || hotels > 0:
		return err
	case firstProblem != "":
		return fmt.Errorf("the file holds no hotel, where each line must be one: %s", firstProblem)
	}
	return errors.New("the file is empty")
}
