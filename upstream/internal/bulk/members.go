package bulk

import (
	"bufio"
	"errors"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// A gzip or zstd stream is one or more members, which zstd calls frames. Each marks its
// own end, but none says that it is the last. So a cut between two leaves a valid stream.

// gzipMembers unpacks a gzip stream, and counts its members.
type gzipMembers struct {
	packed *bufio.Reader
	member gzip.Reader
	isOpen bool
	count  int
	err    error
}

func (g *gzipMembers) Read(into []byte) (n int, err error) {
	for n == 0 && g.err == nil && len(into) > 0 {
		if !g.isOpen {
			g.err = g.openNext()
			continue
		}
		n, g.err = g.member.Read(into)
		if g.err == io.EOF { //nolint:errorlint // a wrapped one is the source's failure
			g.isOpen, g.err = false, nil
		}
	}
	return n, g.err
}

func (g *gzipMembers) openNext() error {
	if _, err := g.packed.Peek(1); err != nil {
		return err
	}
	err := g.member.Reset(g.packed)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	g.member.Multistream(false)
	g.isOpen = true
	g.count++
	return err
}

// zstdFrames passes a zstd stream on as it is, and counts its frames, which the decoder does not tell.
type zstdFrames struct {
	packed   *bufio.Reader
	left     int64 // bytes until the next header of a frame or block
	inFrame  bool
	checksum int64 // bytes after the frame's last block
	count    int
}

func (z *zstdFrames) Read(into []byte) (int, error) {
	if z.left == 0 {
		z.left = z.nextSize()
	}
	n, err := z.packed.Read(into[:min(int64(len(into)), z.left)])
	z.left -= int64(n)
	return n, err
}

// nextSize measures the frame header or block that comes next. What is neither is left to the decoder to report.
func (z *zstdFrames) nextSize() int64 {
	const blockHeaderBytes, repeatedByteBlock, checksumBytes = 3, 1, 4
	start, _ := z.packed.Peek(zstd.HeaderMaxSize)
	if z.inFrame && len(start) >= blockHeaderBytes {
		bits := int64(start[0]) | int64(start[1])<<8 | int64(start[2])<<16
		isLast, kind, size := bits&1 == 1, bits>>1&3, bits>>3
		if kind == repeatedByteBlock {
			size = 1
		}
		if isLast {
			z.inFrame = false
			size += z.checksum
		}
		return blockHeaderBytes + size
	}
	var header zstd.Header
	if header.Decode(start) != nil {
		return math.MaxInt64
	}
	z.count++
	z.inFrame, z.checksum = !header.Skippable, 0
	if header.HasCheckSum {
		z.checksum = checksumBytes
	}
	return int64(header.HeaderSize) + int64(header.SkippableSize)
}
