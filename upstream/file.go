package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/transport"
)

// fileReading is one file on its way to the mapper.
type fileReading struct {
	*bulk.File
	layout bulk.Layout
	toUTF8 func(io.Reader) io.Reader
	asOf   time.Time
	// abort ends a read that waits for the source.
	abort func()
	// checkRest is given what stands round the hotels, if they are not at the top. It may be nil.
	checkRest func(rest []byte) error
}

// readFile fails a file in which no hotel has an id.
func (m *entryMapper) readFile(ctx context.Context, f fileReading, emit func(Portion) error) error {
	content := bulk.Content{Layout: f.layout, Limit: m.limit, Suppliers: m.suppliers, ToUTF8: f.toUTF8, CheckRest: f.checkRest, Excerpt: func(text []byte) string {
		return transport.OneLine(m.redactor.Text(string(text)))
	}}
	if content.CheckRest == nil {
		content.CheckRest = func([]byte) error { return nil }
	}
	read := func(ctx context.Context, q *bulk.Queue[Portion]) error {
		if f.abort != nil {
			defer context.AfterFunc(ctx, f.abort)()
		}
		err := f.Entries(ctx, content, func(e split.Entry) error {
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
		p.AsOf = f.asOf
		return emit(p)
	})
	switch {
	case err != nil || hotels > 0:
		return err
	case firstProblem != "" && f.layout.Format == bulk.CSV:
		return fmt.Errorf("the file holds no hotel: %s", firstProblem)
	case firstProblem != "":
		return fmt.Errorf("the file holds no hotel: %s; check bulk's id, and its root if the hotels are not at the top", firstProblem)
	case f.layout.List != nil:
		return errors.New("the file is empty, or has no hotel where bulk's root points")
	}
	return errors.New("the file is empty")
}
