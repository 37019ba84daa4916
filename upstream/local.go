package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/bulk"
)

// StandardInput is the Pass.File that stands for Options.Input.
const StandardInput = "-"

// clockMargin is added to a local file's time, which may come from another machine's clock.
const clockMargin = 10 * time.Minute

func (m *entryMapper) readLocalFile(ctx context.Context, path string, emit func(Portion) error) (Ending, error) {
	source, err := os.Open(path)
	if err != nil {
		return Ending{}, err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return Ending{}, err
	}
	end, err := m.readSaved(ctx, fileReading{File: bulk.NamedFile(source, path, info.Size()), asOf: madeAt(source)}, path, emit)
	end.FileVersion = fmt.Sprintf("%d bytes at %d", info.Size(), info.ModTime().UnixNano())
	return end, err
}

// madeAt is zero unless the source is a file on disk.
func madeAt(source io.Reader) time.Time {
	file, ok := source.(*os.File)
	if !ok {
		return time.Time{}
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return time.Time{}
	}
	return info.ModTime().Add(clockMargin)
}

func (m *entryMapper) readInput(ctx context.Context, open func() (io.Reader, error), emit func(Portion) error) (Ending, error) {
	if open == nil {
		return Ending{}, errors.New("only the command that was given standard input can read it")
	}
	input, err := open()
	if err != nil {
		return Ending{}, err
	}
	// Nothing can end a read of standard input, so one that waits is left behind.
	piped, pipe := io.Pipe()
	defer piped.Close()
	go func() {
		_, err := io.Copy(pipe, input)
		pipe.CloseWithError(err)
	}()
	checksum := crc32.NewIEEE()
	f := fileReading{File: bulk.NamedFile(io.TeeReader(piped, checksum), "", 0), asOf: madeAt(input), abort: func() { _ = piped.Close() }}
	end, err := m.readSaved(ctx, f, "", emit)
	end.FileVersion = fmt.Sprintf("checksum %08x", checksum.Sum32())
	return end, err
}

// readSaved reads a file in the profile's format. With a profile of pages, that is a page or only hotels.
func (m *entryMapper) readSaved(ctx context.Context, f fileReading, name string, emit func(Portion) error) (end Ending, err error) {
	f.layout, f.toUTF8 = m.source.Layout, m.profile.Charset.Reader
	isPage, total, hotels := false, 0, 0
	if m.profile.Bulk.Paged && namesLines(name) {
		f.layout = bulk.Layout{Format: bulk.JSON}
	} else if m.profile.Bulk.Paged {
		f.checkRest = func(rest []byte) error {
			stated, err := m.checkSavedPage(rest)
			isPage, total = true, max(total, stated)
			return err
		}
	}
	err = m.readFile(ctx, f, func(p Portion) error {
		hotels += len(p.Results)
		return emit(p)
	})
	switch {
	case err != nil && hotels == 0 && f.checkRest != nil: // it may be an error that was saved in a page's place
		r := interpretSaved(&m.source.Route, f.Start, nil)
		r.Document.Release()
		if r.RuledOut && json.Valid(f.Start) {
			err = fmt.Errorf("the saved page: %s", r.Describe())
		}
	case isPage && hotels < total:
		end.Shortfall = fmt.Sprintf("the saved page holds %d hotels, but its total is %d", hotels, total)
	case isPage:
		end.Doubt = "a saved page may be one of several"
	case !f.ShowsCuts():
		end.Doubt = f.HiddenCut()
	}
	return end, err
}

// checkSavedPage applies the profile's outcomes, and returns the page's total or 0.
func (m *entryMapper) checkSavedPage(rest []byte) (total int, err error) {
	r := interpretSaved(&m.source.Route, rest, nil)
	if r.Outcome != attempt.Succeeded {
		return 0, fmt.Errorf("the saved page: %s", r.Describe())
	}
	defer r.Document.Release()
	if m.source.Total != nil && r.Document != nil {
		total, _ = strconv.Atoi(string(r.Document.Text(m.source.Total.First(r.Document))))
	}
	return total, nil
}

// namesLines reports whether a file's name says that it holds JSON Lines, packed or not.
func namesLines(name string) bool {
	if bulk.CompressionNamed(name) != bulk.Uncompressed {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(name)))
}

// NamesFileOfHotels reports whether a file's name says that it is no call's reply.
func NamesFileOfHotels(name string) bool {
	return namesLines(name) || bulk.CompressionNamed(name) != bulk.Uncompressed || strings.EqualFold(filepath.Ext(name), ".csv")
}
