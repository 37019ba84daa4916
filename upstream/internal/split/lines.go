// Package split cuts a stream into one JSON text for each hotel. It holds one at a
// time, and leaves it to the caller to check what is within them.
package split

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

const bufferBytes = 256 << 10

var byteOrderMark = []byte("\uFEFF")

// Entry is a line of a file, or an item of a page's list.
type Entry struct {
	Text     []byte // valid until the next entry; nil if TooLarge
	Number   int    // counted from 1
	Page     int    // set by the caller; 0 for a file
	TooLarge bool
	Unended  bool // a last line with no newline
}

// Place says where the entry stands.
func (e Entry) Place() string {
	if e.Page == 0 {
		return fmt.Sprintf("line %d", e.Number)
	}
	return fmt.Sprintf("page %d, hotel %d", e.Page, e.Number)
}

// bounded gathers text, and lets go of it once it passes the limit.
type bounded struct {
	text  []byte
	limit int
	over  bool
}

func (b *bounded) reset() { b.text, b.over = b.text[:0], false }

func (b *bounded) add(piece []byte) {
	b.over = b.over || len(b.text)+len(piece) > b.limit
	if b.over {
		b.text = nil
	} else {
		b.text = append(b.text, piece...)
	}
}

// Lines yields the lines that are not blank, and stops at the first error.
func Lines(source io.Reader, limit int, yield func(Entry) error) error {
	r, line := bufio.NewReaderSize(source, bufferBytes), bounded{limit: limit}
	for number := 1; ; number++ {
		line.reset()
		piece, err := r.ReadSlice('\n')
		for ; errors.Is(err, bufio.ErrBufferFull); piece, err = r.ReadSlice('\n') {
			line.add(piece)
		}
		if err != nil && err != io.EOF {
			return err
		}
		line.add(bytes.TrimRight(piece, "\r\n"))
		if text := bytes.TrimSpace(bytes.TrimPrefix(line.text, byteOrderMark)); len(text) > 0 || line.over {
			if err := yield(Entry{Text: text, Number: number, TooLarge: line.over, Unended: err != nil}); err != nil {
				return err
			}
		}
		if err != nil {
			return nil
		}
	}
}
