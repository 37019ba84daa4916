// Package split cuts a stream into one JSON text for each hotel. It holds one at a
// time, and leaves it to the caller to check what is within them.
package split

import (
	"fmt"

	"hotelsync/upstream/internal/jsonpath"
)

const bufferBytes = 256 << 10

var byteOrderMark = []byte("\uFEFF")

// Entry is one hotel of a file or a page, as JSON.
type Entry struct {
	Text []byte // valid until the next entry; nil if TooLarge
	// Wrapped says that Text is a page that has only this hotel, so that bulk's root leads to it.
	Wrapped bool
	Numbers jsonpath.NumberStyle

	Number  int    // of its line, from 1
	Counted bool   // Number counts hotels, and not lines
	Page    int    // set by the caller; 0 for a file
	Member  string // of an archive

	TooLarge bool
	Unended  bool   // the last of a file, which may have been cut within it
	Problem  string // if set, it has no Text, and this reads on from its Place
}

// Place says where the entry stands.
func (e Entry) Place() string {
	place := fmt.Sprintf("line %d", e.Number)
	if e.Counted {
		place = fmt.Sprintf("hotel %d", e.Number)
	}
	switch {
	case e.Page > 0:
		return fmt.Sprintf("page %d, %s", e.Page, place)
	case e.Member != "":
		return fmt.Sprintf("%s of %.80q", place, e.Member)
	}
	return place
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
