package upstream

import (
	"context"
	"io"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/split"
)

// The ids of a page's first hotels are enough to tell it from other pages.
const tellingHotels, tellingBytes = 250, 256 << 10

// pageReader puts the pages of one pass into a queue. A page is mapped as it arrives, and released once it is whole and good.
type pageReader struct {
	mapper *entryMapper
	lead   split.Lead
	queue  *queue[Portion]

	// Of the latest attempt:
	firstIDs []string
	rows     int
}

func (c *Client) readBulkPages(ctx context.Context, source *bulkSource, value string, m *entryMapper, emit func(Portion) error) (Ending, error) {
	var count tally
	var seen seenIDs
	read := func(ctx context.Context, q *queue[Portion]) (err error) {
		r := &pageReader{mapper: m, lead: source.lead, queue: q}
		count, err = c.walker().walk(ctx, plan{Listing: source.listing, Value: value, Stream: r.stream, Items: r.items, Take: r.release})
		return err
	}
	err := m.run(ctx, read, func(p Portion) error {
		if source.total != nil {
			for _, result := range p.Results {
				seen.add(result.ID)
			}
		}
		return emit(p)
	})
	if err != nil {
		return Ending{}, err
	}
	count = count.without(&seen)
	return Ending{Shortfall: count.shortfall("hotels"), Doubt: count.doubt()}, nil
}

func (r *pageReader) stream(body io.Reader, page int) (rest []byte, err error) {
	r.queue.discard()
	r.firstIDs, r.rows = nil, 0
	size := 0
	return split.Page(body, r.lead, r.mapper.limit, func(e split.Entry) error {
		e.Page, r.rows = page, e.Number
		if r.rows <= tellingHotels && size < tellingBytes {
			r.firstIDs = r.mapper.appendIDs(r.firstIDs, e)
		}
		size += len(e.Text)
		if size > maxPageBytes || r.rows > maxPageHotels {
			return errPageTooLarge
		}
		_, err := r.queue.add(e)
		return err
	})
}

func (r *pageReader) items(rest *jsonpath.Document) (ids []string, rows int, err error) {
	if rest == nil {
		r.queue.discard() // what an earlier attempt brought
	}
	return r.firstIDs, r.rows, nil
}

// release has one page emitted while the next arrives, and none waiting in between.
func (r *pageReader) release(_ []string, total int) error {
	if err := r.queue.awaitEmitted(); err != nil {
		return err
	}
	return r.queue.release(total)
}
