package bulk

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"hotelsync/upstream/internal/split"
)

// The compressions, as profiles spell them.
const Uncompressed, Gzipped, Zstandard, Zipped = "none", "gzip", "zstd", "zip"

// undeclared is the compression of a file that has neither a name nor a profile's word.
const undeclared = ""

// A zstd stream is unpacked fastest in twice its window. A large one gets little more than its own size.
const roomyWindow, maxWindow = 32 << 20, 128 << 20

// Beyond freeBytes, a file may unpack to maxRatio times its size. Hotels come to about 10 times.
const freeBytes, maxRatio = 1 << 30, 500

var errBomb = errors.New("the file unpacks to over 1 GiB and over 500 times its size, which no list of hotels does; if it is sound, unpack it first")

func compressionOf(start []byte) string {
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return Gzipped
	case new(zstd.Header).Decode(start) == nil, bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")):
		return Zstandard
	case bytes.HasPrefix(start, []byte("PK\x03\x04")), bytes.HasPrefix(start, []byte("PK\x05\x06")):
		return Zipped
	}
	return Uncompressed
}

func needsLargeWindow(err error) bool {
	return errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded)
}

// eachMember calls read with the file's text, or with that of each of an archive's members. Roomy is its share of roomyWindow.
func (f *File) eachMember(ctx context.Context, roomy uint64, read func(text io.Reader, member string) error) error {
	packed, err := f.decode(bufio.NewReaderSize(interruptible{ctx, f}, 64<<10))
	if err != nil {
		return err
	}
	start, packed := split.Peek(packed, zstd.HeaderMaxSize, nil)
	if len(start) == 0 {
		_, err := io.Copy(io.Discard, packed) // it repeats the error, if that is why
		return err
	}
	found := compressionOf(start)
	if f.Compression == undeclared {
		f.Compression = found
	}
	switch {
	case found == Uncompressed && (f.Compression == Uncompressed || f.Compression == Gzipped && f.Encoding == Gzipped):
		return read(packed, "") // a store such as Google's sends a .gz as its content, encoded with gzip
	case found == Uncompressed:
		return fmt.Errorf("the file is not compressed with %s, but looks like %s; if that is right, %s", f.Compression, looksLike(start), f.Remedy(found))
	case found != f.Compression:
		return fmt.Errorf("the file is compressed with %s; %s", found, f.Remedy(found))
	case found == Zipped:
		return f.eachInZip(ctx, packed, read)
	case found == Gzipped:
		return read(interruptible{ctx, f.gunzip(packed)}, "")
	}
	var header zstd.Header
	_ = header.Decode(start) // the decoder reports a bad one
	frames := &zstdFrames{packed: bufio.NewReader(packed)}
	f.members = append(f.members, &frames.count)
	// The cores are for mapping, which takes several times as long.
	decoder, err := zstd.NewReader(frames, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow),
		zstd.WithDecoderLowmem(header.WindowSize > roomy || header.SingleSegment && header.FrameContentSize > roomy))
	if err != nil {
		return err
	}
	defer decoder.Close()
	return read(interruptible{ctx, unpacking{f, decoder}}, "")
}

// decode takes off the Content-Encoding.
func (f *File) decode(sent io.Reader) (io.Reader, error) {
	if f.Encoding != Gzipped {
		return sent, nil // any other, such as utf-8, is a mistake that the first bytes put right
	}
	start, sent := split.Peek(sent, zstd.HeaderMaxSize, nil)
	if compressionOf(start) != Gzipped {
		return nil, fmt.Errorf("the server says Content-Encoding: gzip, but sends what looks like %s; ask the supplier to correct that", looksLike(start))
	}
	return f.gunzip(sent), nil
}

func (f *File) gunzip(packed io.Reader) io.Reader {
	text := &gzipMembers{packed: bufio.NewReader(packed)}
	f.members = append(f.members, &text.count)
	return unpacking{f, text}
}

// unpacking bounds what a decompressor gives, and keeps its error apart from those of the format.
type unpacking struct {
	file *File
	text io.Reader
}

func (u unpacking) Read(into []byte) (int, error) {
	f := u.file
	n, err := u.text.Read(into)
	f.unpacked += int64(n)
	if f.unpacked > max(freeBytes, maxRatio*f.taken) {
		err = errBomb
	}
	if err != nil && err != io.EOF {
		f.unpackErr = err
	}
	return n, err
}
