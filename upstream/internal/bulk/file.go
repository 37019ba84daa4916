package bulk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"hotelsync/internal/share"
	"hotelsync/upstream/internal/split"
)

// File is a stream of hotels, packed or not.
type File struct {
	Source      io.Reader
	Size        int64 // 0 or less if it is not known
	Compression string
	// Encoding is the Content-Encoding, which a server puts round the file as it is.
	Encoding string
	// Remedy says how to declare a compression.
	Remedy func(compression string) string
	// Start is the beginning of its text, once that has been read.
	Start []byte

	taken, unpacked int64 // bytes
	entries         int
	latest          split.Entry    // without its text
	shareRead       func() float64 // nil if the bytes taken tell it
	documents       int            // arrays and XML documents, which have an end of their own
	members         []*int         // how many each layer of gzip or zstd has
	sourceErr       error
	unpackErr       error
}

var extensions = map[string]string{Gzipped: ".gz", Zstandard: ".zst", Zipped: ".zip"}

// NamedFile takes the compression from the name's ending. Without a name, it goes by the first bytes.
func NamedFile(source io.Reader, name string, size int64) *File {
	f := &File{Source: source, Size: size, Compression: CompressionNamed(name), Remedy: func(compression string) string {
		if compression == Uncompressed {
			return "take " + filepath.Ext(name) + " off its name"
		}
		return "end its name in " + extensions[compression]
	}}
	if name == "" {
		f.Compression = undeclared
	}
	return f
}

// CompressionNamed returns the compression that a name's ending stands for.
func CompressionNamed(name string) string {
	for compression, extension := range extensions {
		if strings.EqualFold(filepath.Ext(name), extension) {
			return compression
		}
	}
	return Uncompressed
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
	share := float64(f.taken) / float64(f.Size)
	if f.shareRead != nil {
		share = f.shareRead()
	} else if f.Size <= 0 {
		return 0
	}
	return int(float64(f.entries) / min(max(share, 1e-9), 1))
}

// ShowsCuts reports whether the file, now read, would have been found out had it been cut short.
func (f *File) ShowsCuts() bool {
	isOneMember := func(count *int) bool { return *count == 1 }
	return f.Compression == Zipped || f.documents == 1 || slices.ContainsFunc(f.members, isOneMember)
}

// HiddenCut words the cut that would not show, for a file that fails ShowsCuts.
func (f *File) HiddenCut() string {
	if len(f.members) > 0 {
		return "a file of several compressed parts that is cut between two of them looks whole"
	}
	return "a plain file that is cut at the end of a line looks whole"
}

// Entries yields the file's hotels, and stops at the first error.
func (f *File) Entries(ctx context.Context, content Content, yield func(split.Entry) error) error {
	var stopped error
	r := &formatReader{Content: content, file: f, yield: func(e split.Entry) error {
		f.entries++
		f.latest, f.latest.Text = e, nil
		stopped = cmp.Or(ctx.Err(), yield(e))
		return stopped
	}}
	defer r.close()
	err := f.eachMember(ctx, uint64(share.Of(roomyWindow, content.Suppliers)), r.read)
	if err == nil {
		err = r.finish()
	}
	if err != nil {
		return cmp.Or(stopped, ctx.Err(), f.sourceErr, f.explainUnpacking(), err)
	}
	f.shareRead = func() float64 { return 1 }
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

// progress says how far the file was good.
func (f *File) progress() string {
	if f.entries == 0 {
		return ""
	}
	return " after " + f.latest.Place()
}

func (f *File) explainUnpacking() error {
	switch err := f.unpackErr; {
	case err == nil, errors.Is(err, errBomb):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the file is cut short: its compressed stream breaks off%s", f.progress())
	case needsLargeWindow(err):
		return fmt.Errorf("the file is corrupt%s, or needs a zstd window of more than 128 MiB and must be unpacked first", f.progress())
	default:
		return fmt.Errorf("the file is corrupt%s: %w", f.progress(), err)
	}
}
