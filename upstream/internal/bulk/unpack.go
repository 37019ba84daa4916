package bulk

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// The compressions, as profiles spell them.
const Uncompressed, Gzipped, Zstandard = "none", "gzip", "zstd"

// A zstd stream is unpacked fastest in twice its window. A large one gets little more than its own size.
const roomyWindow, maxWindow = 32 << 20, 128 << 20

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
