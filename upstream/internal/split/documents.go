package split

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
)

// ErrNoList is a JSON document that has no list where its path points.
var ErrNoList = errors.New("the file has no list where bulk's root points")

// Documents is Page for a file, in which one document may follow another. It gives ended the rest of each.
// A nil list means that the hotels are at the top, and they are then not Wrapped.
func Documents(source io.Reader, list *ListPath, limit int, yield func(Entry) error, ended func(rest []byte) error) error {
	if list == nil {
		return Documents(source, &ListPath{}, limit, unwrapping(yield), ended)
	}
	p := newPage(source, *list, limit, yield)
	for p.peek() != 0 {
		p.rest.reset()
		p.found = false
		p.descend(list.Names)
		switch {
		case p.err != nil:
			return p.err
		case p.rest.over:
			return ErrTooLarge
		case !json.Valid(p.rest.text):
			return ErrSyntax
		}
		if err := ended(p.rest.text); err != nil {
			return err
		} else if !p.found {
			return ErrNoList
		}
	}
	if len(p.buffered()) > 0 { // a NUL
		return ErrSyntax
	}
	return p.err
}

func unwrapping(yield func(Entry) error) func(Entry) error {
	return func(e Entry) error {
		e.Wrapped = false
		if !e.TooLarge {
			e.Text = e.Text[1 : len(e.Text)-1]
		}
		return yield(e)
	}
}

// OpensArray reports whether a file begins as an array of hotels, and not as a line that is one hotel's values.
func OpensArray(start []byte) bool {
	within, isArray := bytes.CutPrefix(Signs(start), []byte("["))
	within = Signs(within)
	return isArray && (len(within) == 0 || slices.Contains([]byte("{[]"), within[0]))
}

// IsIn reports whether a file's first bytes lead to the list, so that it is a page and not a hotel.
func (l ListPath) IsIn(start []byte) bool {
	stop := errors.New("an item")
	isObject := false
	p := newPage(bytes.NewReader(start), l, len(start)+bufferBytes, func(e Entry) error {
		isObject = bytes.HasSuffix(e.Text, []byte("}}"))
		return stop
	})
	opening := p.peek()
	p.descend(l.Names)
	if len(l.Names) == 0 && opening == '{' { // hotels that are keyed by id, if its members are objects
		return l.Keyed && (isObject || p.items == 0)
	}
	return p.found && (len(l.Names) > 0 || !l.Keyed)
}
