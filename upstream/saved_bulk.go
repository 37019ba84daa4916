package upstream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
)

// NamesLines reports whether a file's name says that it holds JSON Lines, packed or not.
func NamesLines(name string) bool {
	return slices.Contains([]string{".jsonl", ".ndjson", ".gz", ".zst"}, strings.ToLower(filepath.Ext(name)))
}

// MapBulk is like Client.Read for a saved page or file, with no network and so no dictionaries.
// It is a page if bulk has pages, unless NamesLines holds for its name.
func (p *Profile) MapBulk(ctx context.Context, saved io.Reader, name string, maxHotelBytes int, emit func(Portion) error) error {
	if p.bulk == nil {
		return p.errNoBulk()
	}
	source := p.bulk.sources[0]
	m := &entryMapper{profile: p, shape: source.line, limit: maxHotelBytes, redactor: &request.Redactor{}}
	if !p.bulk.paged || NamesLines(name) {
		return m.readFile(ctx, emit, func(_ context.Context, out *conveyor) error { return namedFile(saved, name, 0).readLines(m, out) })
	}
	m.shape = source.item
	return runConveyor(ctx, m, pagesAhead, func(_ context.Context, out *conveyor) error {
		rest, err := split.Page(p.charset.reader(saved), source.lead, m.limit, func(e split.Entry) error { return out.add(e, 1) })
		if err != nil {
			return err
		}
		r := source.interpretSaved(rest, nil)
		if r.ruledOut {
			return errors.New(r.Describe())
		} else if r.Outcome != attempt.Succeeded {
			return fmt.Errorf("%s; a file with one hotel on each line must end in .jsonl", r.Cause)
		}
		r.document.Release()
		return out.release(0)
	}, emit)
}
