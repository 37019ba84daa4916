package bulk

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"hotelsync/upstream/internal/spool"
)

// maxDirectoryBytes bounds the list of an archive's members, which is held in memory.
const maxDirectoryBytes = 16 << 20

var errTooManyMembers = errors.New("the zip's list of members is larger than 16 MiB; have the hotels put into fewer files")

// eachInZip spools a stream, because an archive lists its members at its end.
func (f *File) eachInZip(ctx context.Context, packed io.Reader, read func(text io.Reader, member string) error) error {
	if local, ok := f.Source.(*os.File); ok && f.Size > 0 {
		f.taken = f.Size
		return f.readZip(ctx, local, f.Size, read)
	}
	spooled, err := spool.Create()
	if err != nil {
		return err
	}
	defer spooled.Close()
	if _, err := io.Copy(spooled, packed); err != nil {
		return err
	}
	return f.readZip(ctx, spooled, spooled.Size, read)
}

func (f *File) readZip(ctx context.Context, source io.ReaderAt, size int64, read func(text io.Reader, member string) error) error {
	bounded := &boundedReaderAt{source, maxDirectoryBytes}
	archive, err := zip.NewReader(bounded, size)
	if errors.Is(err, errTooManyMembers) {
		return err
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no member is written under its name
		return fmt.Errorf("the file is cut short or corrupt: %w", err)
	}
	bounded.left = math.MaxInt64
	members, total := slices.DeleteFunc(archive.File, isClutter), 1.0
	for _, member := range members {
		total += float64(member.UncompressedSize64)
		if member.Name == "[Content_Types].xml" || member.Name == "META-INF/manifest.xml" {
			return errors.New("the file is a workbook or another office document; save it as CSV")
		}
	}
	before := f.unpacked
	f.shareRead = func() float64 { return float64(f.unpacked-before) / total }
	for _, member := range members {
		if err := f.readMember(ctx, member, read); err != nil {
			return fmt.Errorf("in the zip's member %.80q: %w", member.Name, err)
		}
	}
	return nil
}

func (f *File) readMember(ctx context.Context, member *zip.File, read func(text io.Reader, member string) error) error {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return errors.New("it has a password; unpack it first")
	}
	text, err := member.Open()
	if err != nil {
		return fmt.Errorf("%w; unpack it first", err)
	}
	defer text.Close()
	return read(interruptible{ctx, unpacking{f, text}}, member.Name)
}

// isClutter holds for folders, and for what macOS adds to an archive.
func isClutter(member *zip.File) bool {
	return member.FileInfo().IsDir() || strings.HasPrefix(member.Name, "__MACOSX/") || path.Base(member.Name) == ".DS_Store"
}

type boundedReaderAt struct {
	source io.ReaderAt
	left   int64
}

func (b *boundedReaderAt) ReadAt(into []byte, offset int64) (int, error) {
	b.left -= int64(len(into))
	if b.left < 0 {
		return 0, errTooManyMembers
	}
	return b.source.ReadAt(into, offset)
}
