package upstream

import (
	"context"
	"io"

	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/paging"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/transport"
)

// The ids of a page's first hotels are enough to tell it from other pages.
const tellingHotels, tellingBytes = 250, 256 << 10

// pageReader puts the pages of one pass into a queue. A page is mapped as it arrives, and released once it is whole and good.
type pageReader struct {
	mapper *entryMapper
	list   split.ListPath
	queue  *bulk.Queue[Portion]

	// Of the latest attempt:
	firstIDs []string
	rows     int
}

func (c *Client) readBulkPages(ctx context.Context, source *profile.BulkSource, value string, m *entryMapper, emit func(Portion) error) (Ending, error) {
	var count paging.Tally
	var seen paging.SeenIDs
	read := func(ctx context.Context, q *bulk.Queue[Portion]) (err error) {
		r := &pageReader{mapper: m, list: source.ListPath, queue: q}
		count, err = c.walker().Walk(ctx, paging.Plan{Listing: source.Listing, Value: value, Stream: r.stream, Items: r.items, Take: r.release})
		return err
	}
	err := m.run(ctx, read, func(p Portion) error {
		if source.Total != nil {
			for _, result := range p.Results {
				seen.Add(result.ID)
			}
		}
		return emit(p)
	})
	if err != nil {
		return Ending{}, err
	}
	count = count.WithoutRepeats(&seen)
	return Ending{Shortfall: count.Shortfall("hotels"), Doubt: count.Doubt()}, nil
}

func (r *pageReader) stream(body io.Reader, page int) (rest []byte, err error) {
	r.queue.Discard()
	r.firstIDs, r.rows = nil, 0
	size := 0
	return split.Page(body, r.list, r.mapper.limit, func(e split.Entry) error {
		e.Page, r.rows = page, e.Number
		if r.rows <= tellingHotels && size < tellingBytes {
			r.firstIDs = r.mapper.appendIDs(r.firstIDs, e)
		}
		size += len(e.Text)
		if size > transport.MaxPageBytes || r.rows > transport.MaxPageHotels {
			return transport.ErrPageTooLarge
		}
		_, err := r.queue.Add(e)
		return err
	})
}

func (r *pageReader) items(rest *jsonpath.Document) (ids []string, rows int, err error) {
	if rest == nil {
		r.queue.Discard() // what an earlier attempt brought
	}
	return r.firstIDs, r.rows, nil
}

// release has one page emitted while the next arrives, and none waiting in between.
func (r *pageReader) release(_ []string, total int) error {
	if err := r.queue.AwaitEmitted(); err != nil {
		return err
	}
	return r.queue.Release(total)
}
