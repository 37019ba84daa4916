// Package spool keeps on disk what cannot be read in one pass.
package spool

import (
	"errors"
	"fmt"
	"os"
)

const maxBytes = 64 << 30

// Error is a fault of the temporary folder, and not of what is spooled.
type Error struct{ err error }

func (e Error) Error() string {
	return fmt.Sprintf("cannot keep the file in the temporary folder: %v; set TMPDIR to a folder that can be written and has room", e.err)
}

// File is a temporary file. It loses its name at once, so that a crash leaves nothing behind.
type File struct {
	file  *os.File
	named bool // Windows cannot remove an open file
	Size  int64
}

// Create returns an empty file, which the caller closes.
func Create() (*File, error) {
	file, err := os.CreateTemp("", "hotelsync-")
	if err != nil {
		return nil, Error{err}
	}
	return &File{file: file, named: os.Remove(file.Name()) != nil}, nil
}

func (f *File) Write(text []byte) (int, error) {
	if f.Size+int64(len(text)) > maxBytes {
		return 0, errors.New("the file would take more than 64 GiB of the temporary folder; have it split")
	}
	n, err := f.file.Write(text)
	f.Size += int64(n)
	if err != nil {
		return n, Error{err}
	}
	return n, nil
}

func (f *File) ReadAt(into []byte, offset int64) (int, error) { return f.file.ReadAt(into, offset) }

// Close frees the file's room.
func (f *File) Close() {
	_ = f.file.Close()
	if f.named {
		_ = os.Remove(f.file.Name())
	}
}
