package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hotelsync/upstream/internal/split"
)

// batchesAhead is how far the reading of a file may get ahead of emit.
const batchesAhead = 64

// clockMargin is added to a local file's time, which may come from another machine's clock.
const clockMargin = 10 * time.Minute

// interruptible ends with its context, even if what is read never yields an entry.
type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(into)
}

// file is a stream of JSON Lines, which counts what is read of it.
type file struct {
	source      io.Reader
	size, taken int64 // size is 0 or less if it is not known
	sourceErr   error
	compression string
	asOf        time.Time
	// remedy says how to declare a compression.
	remedy func(compression string) string
}

func (f *file) Read(into []byte) (int, error) {
	n, err := f.source.Read(into)
	if f.taken += int64(n); err != nil && err != io.EOF {
		f.sourceErr = err
	}
	return n, err
}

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
	f := namedFile(source, path, info.Size())
	if info.Mode().IsRegular() {
		f.asOf = info.ModTime().Add(clockMargin)
	}
	if f.compression == uncompressed {
		end.Doubt = "a plain file that is cut at the end of a line looks whole"
	}
	end.FileVersion = fmt.Sprintf("%d bytes at %d", info.Size(), info.ModTime().UnixNano())
	return end, m.readFile(ctx, emit, func(_ context.Context, out *conveyor) error { return f.readLines(m, out) })
}

var endings = map[string]string{gzipped: ".gz", zstandard: ".zst", uncompressed: ".jsonl"}

func namedFile(source io.Reader, name string, size int64) *file {
	f := &file{source: source, size: size, compression: uncompressed, remedy: func(compression string) string {
		return "end its name in " + endings[compression]
	}}
	for compression, ending := range endings {
		if strings.EqualFold(filepath.Ext(name), ending) {
			f.compression = compression
		}
	}
	return f
}

// readFile fails a file in which no hotel has an id.
func (m *entryMapper) readFile(ctx context.Context, emit func(Portion) error, read func(context.Context, *conveyor) error) error {
	empty := errors.New("the file is empty")
	hotels, bad := 0, 0
	err := runConveyor(ctx, m, batchesAhead, read, func(p Portion) error {
		if bad == 0 && p.Nameless != nil {
			empty = fmt.Errorf("the file holds no hotel, where each line must be one: %s", p.Nameless[0])
		}
		hotels, bad = hotels+len(p.Results), bad+len(p.Nameless)
		return emit(p)
	})
	if err == nil && hotels == 0 {
		return empty
	}
	return err
}

func (f *file) readLines(m *entryMapper, out *conveyor) error {
	out.asOf, f.source = f.asOf, interruptible{out.ctx, f.source}
	text, closeText, err := f.unpack()
	if err != nil {
		return f.explain(err, 0)
	}
	defer closeText()
	entries, line := 0, 0
	var stopped error
	err = split.Lines(m.profile.charset.reader(interruptible{out.ctx, text}), m.limit, func(e split.Entry) error {
		if e.Unended && e.TooLarge {
			stopped = fmt.Errorf("the file's last line, %d, has no end and is larger than HOTELSYNC_MAX_REPLY_MB allows; each line must be one hotel", e.Number)
		} else if e.Unended && !json.Valid(e.Text) {
			stopped = fmt.Errorf("the file is cut short, or is not JSON Lines: its last line, %d, is not whole JSON", e.Number)
		} else if entries, line, stopped = entries+1, e.Number, out.add(e, 0); stopped == nil && out.held != nil {
			stopped = out.release(f.expected(entries))
		}
		return stopped
	})
	expected := entries
	if err != nil {
		expected = f.expected(entries)
	}
	if unreleased := out.release(expected); err == nil {
		return unreleased
	} else if stopped != nil {
		return stopped
	}
	return f.explain(err, line)
}

func (f *file) expected(entries int) int {
	if f.size <= 0 {
		return 0
	}
	return max(entries, int(float64(entries)*float64(f.size)/float64(f.taken)))
}
