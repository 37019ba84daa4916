// Package split cuts a stream into one JSON text for each hotel. It holds one at a
// time, and leaves it to the caller to check what is within them.
package split

import "fmt"

const bufferBytes = 256 << 10

var byteOrderMark = []byte("\uFEFF")

// Entry is a line of a file, or an item of a page's list.
type Entry struct {
	Text     []byte // valid until the next entry; nil if TooLarge
	Number   int    // counted from 1
	Page     int    // set by the caller; 0 for a file
	TooLarge bool
	Unended  bool // the last of a file, which may have been cut within it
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
