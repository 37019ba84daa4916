package bulk

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// The compressions, as profiles spell them.
const Uncompressed, Gzipped, Zstandard = "none", "gzip", "zstd"

// A zstd stream is unpacked fastest in twice its window. A large one gets little more than its own size.
const roomyWindow, maxWindow = 32 << 20, 128 << 20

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

// misdeclaredError is a file that is not packed as it was said to be.
type misdeclaredError struct{ error }

// compressionOf goes by a file's first bytes. It is only for messages.
func compressionOf(start []byte) string {
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return Gzipped
	case new(zstd.Header).Decode(start) == nil, bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")):
		return Zstandard
	}
	return Uncompressed
}

// unpack returns the file's text, and a function that frees what that takes.
func (f *File) unpack(source io.Reader) (text io.Reader, free func(), err error) {
	packed := bufio.NewReaderSize(source, 64<<10)
	start, _ := packed.Peek(zstd.HeaderMaxSize)
	switch found := compressionOf(start); {
	case f.sourceErr != nil:
		return nil, nil, f.sourceErr
	case bytes.HasPrefix(start, []byte("PK\x03\x04")), bytes.HasPrefix(start, []byte("BZh")), bytes.HasPrefix(start, []byte("\xfd7zXZ")):
		return nil, nil, misdeclaredError{errors.New("the file is packed with zip, bzip2 or xz, and must be unpacked first: only gzip and zstd can be read")}
	case len(start) == 0, found == Uncompressed && f.Compression == Uncompressed:
		return packed, func() {}, nil
	case found == Uncompressed:
		return nil, nil, misdeclaredError{fmt.Errorf("the file is not compressed with %s; if it is plain text, %s", f.Compression, f.Remedy(found))}
	case found != f.Compression:
		return nil, nil, misdeclaredError{fmt.Errorf("the file is compressed with %s; %s", found, f.Remedy(found))}
	case found == Gzipped:
		text, err = gzip.NewReader(packed)
		return text, func() {}, err
	}
	var header zstd.Header
	_ = header.Decode(start) // the decoder reports a bad one
	// The cores are for mapping, which takes several times as long.
	decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow),
		zstd.WithDecoderLowmem(header.WindowSize > roomyWindow || header.SingleSegment && header.FrameContentSize > roomyWindow))
	return decoder, decoder.Close, err
}

// explain words an error that came after so many lines.
func (f *File) explain(err error, line int) error {
	switch _, misdeclared := errors.AsType[misdeclaredError](err); {
	case f.sourceErr != nil:
		return f.sourceErr
	case misdeclared:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the file is cut short: its %s stream breaks off after line %d", f.Compression, line)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the file is corrupt after line %d, or needs a zstd window of more than 128 MiB and must be unpacked first", line)
	}
	return fmt.Errorf("the file is corrupt after line %d: %w", line, err)
}
