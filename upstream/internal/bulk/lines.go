package bulk

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hotelsync/upstream/internal/split"
)

// File is a stream of hotels, packed or not.
type File struct {
	Source      io.Reader
	Size        int64 // 0 or less if it is not known
	Compression string
	// Remedy says how to declare a compression.
	Remedy func(compression string) string

	taken, entries int64 // bytes of the source, and entries yielded
	sourceErr      error
}

var extensions = map[string]string{Gzipped: ".gz", Zstandard: ".zst", Uncompressed: ".jsonl"}

// NamedFile takes the compression from the name's ending.
func NamedFile(source io.Reader, name string, size int64) *File {
	f := &File{Source: source, Size: size, Compression: Uncompressed, Remedy: func(compression string) string {
		return "end its name in " + extensions[compression]
	}}
	for compression, extension := range extensions {
		if strings.EqualFold(filepath.Ext(name), extension) {
			f.Compression = compression
		}
	}
	return f
}

// Read gives the source's bytes as they are, and counts them.
func (f *File) Read(into []byte) (int, error) {
	n, err := f.Source.Read(into)
	f.taken += int64(n)
	if err != nil && err != io.EOF {
		f.sourceErr = err
	}
	return n, err
}

// Expected returns about how many entries the whole file has, or 0.
func (f *File) Expected() int {
	if f.Size <= 0 {
		return 0
	}
	return int(max(f.entries, int64(float64(f.entries)*float64(f.Size)/float64(f.taken))))
}

// Lines yields the entries of JSON Lines, each of up to limit bytes, and stops at the first error.
func (f *File) Lines(ctx context.Context, toUTF8 func(io.Reader) io.Reader, limit int, yield func(split.Entry) error) error {
	text, closeText, err := f.unpack(interruptible{ctx, f})
	if err != nil {
		return cmp.Or(ctx.Err(), f.explain(err, 0))
	}
	defer closeText()
	line := 0
	var stopped error
	err = split.Lines(toUTF8(interruptible{ctx, text}), limit, func(e split.Entry) error {
		switch {
		case e.Unended && e.TooLarge:
			stopped = fmt.Errorf("the file's last line, %d, has no end and is larger than HOTELSYNC_MAX_REPLY_MB allows; each line must be one hotel", e.Number)
		case e.Unended && !json.Valid(e.Text):
			stopped = fmt.Errorf("the file is cut short, or is not JSON Lines: its last line, %d, is not whole JSON", e.Number)
		default:
			f.entries++
			line = e.Number
			stopped = yield(e)
		}
		return stopped
	})
	if err != nil {
		return cmp.Or(stopped, ctx.Err(), f.explain(err, line))
	}
	f.Size = f.taken // which makes Expected exact
	return nil
}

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
