package baseline

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"
)

// File is the path of whole hotels packed with zstd. The baselines read JSON Lines.
type File string

// Write fills the file with what fill writes.
func (f File) Write(fill func(io.Writer) error) (err error) {
	file, err := os.Create(string(f))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	packer, err := zstd.NewWriter(file, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return err
	}
	// Sync keeps the file's way to the disk out of a timed run.
	return errors.Join(fill(packer), packer.Close(), file.Sync())
}

func (f File) unpack(use func(lines io.Reader) error) error {
	file, err := os.Open(string(f))
	if err != nil {
		return err
	}
	defer file.Close()
	lines, err := zstd.NewReader(file)
	if err != nil {
		return err
	}
	defer lines.Close()
	return use(lines)
}

func (f File) forEachHotel(ctx context.Context, parsers int, do func(context.Context, *hotel) error) error {
	group, ctx := errgroup.WithContext(ctx)
	lines := make(chan []byte, 1000)
	group.Go(func() error {
		defer close(lines)
		return f.unpack(func(text io.Reader) error {
			scanner := bufio.NewScanner(text)
			scanner.Buffer(make([]byte, 1<<20), 1<<26)
			for scanner.Scan() {
				if err := send(ctx, lines, bytes.Clone(scanner.Bytes())); err != nil {
					return err
				}
			}
			return scanner.Err()
		})
	})
	for range parsers {
		group.Go(func() error {
			for line := range lines {
				h := new(hotel)
				if err := json.Unmarshal(line, h); err != nil {
					return err
				}
				if err := do(ctx, h); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
