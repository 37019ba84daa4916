package split

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"hotelsync/upstream/internal/jsonpath"
)

// Why a page cannot be split.
var (
	ErrSyntax   = errors.New("the reply is not whole, valid JSON")
	ErrTooLarge = errors.New("the reply is larger than the size limit, even without its hotels")
)

// ListPath says where a page has its list.
type ListPath struct {
	Names []string // of the members that go there from the root
	Lone  bool     // an object there is the only item
	Keyed bool     // the items are the members of an object
	// XML is nil for JSON, and else has the paths into the page.
	XML *jsonpath.Schema
}

// wrapping returns what stands round the list in an entry.
func (l ListPath) wrapping() (before, after []byte) {
	for _, name := range l.Names {
		before, after = slices.Concat(before, []byte("{"), quote([]byte(name)), []byte(":")), append(after, '}')
	}
	return before, after
}

// Page yields each item of the array or object that list points to, as a page of its
// own that has nothing else. It returns the rest of the page, with only the first item in the list.
// A reply that is no array or object is returned as it is.
func Page(source io.Reader, list ListPath, limit int, yield func(Entry) error) (rest []byte, err error) {
	if list.XML != nil {
		return xmlPage(source, list, limit, yield)
	}
	p := newPage(source, list, limit, yield)
	if next := p.peek(); next == '{' || next == '[' {
		p.descend(list.Names)
	}
	for piece := p.buffered(); len(piece) > 0 && !p.rest.over; piece = p.buffered() {
		p.move(len(piece), &p.rest)
	}
	if p.rest.over {
		return nil, ErrTooLarge
	}
	return p.rest.text, p.err
}

// page reads nothing more after its first error.
type page struct {
	reader        *bufio.Reader
	yield         func(Entry) error
	before, after []byte // what stands round the list in an entry
	rest, item    bounded
	items         int
	lone, ended   bool
	found         bool // the list
	err           error
}

func newPage(source io.Reader, list ListPath, limit int, yield func(Entry) error) *page {
	p := &page{reader: bufio.NewReaderSize(source, bufferBytes), yield: yield, lone: list.Lone, rest: bounded{limit: limit}, item: bounded{limit: limit}}
	p.before, p.after = list.wrapping()
	if start, err := p.reader.Peek(len(byteOrderMark)); bytes.Equal(start, byteOrderMark) {
		_, _ = p.reader.Discard(len(start))
	} else if err != io.EOF {
		p.fail(err)
	}
	return p
}

func (p *page) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// buffered returns the next bytes, or none at the end or after an error.
func (p *page) buffered() []byte {
	if p.ended || p.err != nil {
		return nil
	}
	if _, err := p.reader.Peek(1); err == io.EOF {
		p.ended = true
	} else {
		p.fail(err)
	}
	piece, _ := p.reader.Peek(p.reader.Buffered())
	return piece
}

// move takes n bytes that are buffered.
func (p *page) move(n int, into *bounded) {
	piece, _ := p.reader.Peek(n)
	into.add(piece)
	_, _ = p.reader.Discard(n)
}

// peek skips white space, and returns the next byte or 0.
func (p *page) peek() byte {
	for piece := p.buffered(); len(piece) > 0; piece = p.buffered() {
		text := bytes.TrimLeft(piece, " \t\r\n")
		_, _ = p.reader.Discard(len(piece) - len(text))
		if len(text) > 0 {
			return text[0]
		}
	}
	return 0
}

func (p *page) expect(sign byte, into *bounded) {
	if p.peek() != sign {
		p.fail(ErrSyntax)
		return
	}
	p.move(1, into)
}

// each calls member at each one of the array or object that comes next.
func (p *page) each(member func(first bool)) {
	closing := p.peek() + 2 // ] and } stand two after [ and {
	p.move(1, &p.rest)
	for first := true; p.peek() != closing && p.err == nil; first = false {
		if !first {
			p.expect(',', &bounded{})
		}
		member(first)
	}
	p.expect(closing, &p.rest)
}

func (p *page) descend(names []string) {
	opening := p.peek()
	p.found = p.found || len(names) == 0 && (opening == '[' || opening == '{')
	switch {
	case len(names) == 0 && opening == '{' && p.lone:
		p.takeLone()
	case len(names) == 0 && (opening == '[' || opening == '{'):
		p.each(func(first bool) { p.takeItem(opening, first) })
	case opening == '{':
		p.each(func(first bool) {
			if !first {
				p.rest.add([]byte(","))
			}
			if p.takeKey() == names[0] {
				p.descend(names[1:])
			} else {
				p.value(&p.rest)
			}
		})
	default:
		p.value(&p.rest)
	}
}

func (p *page) takeKey() (name string) {
	p.item.reset()
	p.value(&p.item)
	if json.Unmarshal(p.item.text, &name) != nil {
		p.fail(ErrSyntax)
	}
	p.rest.add(p.item.text)
	p.expect(':', &p.rest)
	return name
}

func (p *page) takeItem(opening byte, first bool) {
	p.item.reset()
	p.item.add(p.before)
	p.item.add([]byte{opening})
	if opening == '{' {
		p.value(&p.item)
		p.expect(':', &p.item)
	}
	p.value(&p.item)
	if p.err == nil {
		p.yieldItem(opening, first)
	}
}

func (p *page) yieldItem(opening byte, first bool) {
	if first {
		p.keep(opening)
	}
	p.item.add([]byte{opening + 2})
	p.item.add(p.after)
	p.items++
	p.fail(p.yield(Entry{Text: p.item.text, Wrapped: true, Number: p.items, Counted: true, TooLarge: p.item.over}))
}

// takeLone takes an object as an array's only item. An empty one is an empty list.
func (p *page) takeLone() {
	p.item.reset()
	p.item.add(p.before)
	p.item.add([]byte("["))
	p.move(1, &p.item)
	p.rest.add([]byte("["))
	if p.peek() == '}' {
		p.move(1, &bounded{})
	} else {
		p.finishValue(nesting{depth: 1}, &p.item)
		if p.err == nil {
			p.yieldItem('[', true)
		}
	}
	p.rest.add([]byte("]"))
}

// keep puts the item in the rest, for conditions on the page to see. One that would cost the page is left empty.
func (p *page) keep(opening byte) {
	switch {
	case !p.item.over && len(p.item.text) < p.item.limit/2 && json.Valid(append(slices.Clip(p.item.text[len(p.before):]), opening+2)):
		p.rest.add(p.item.text[len(p.before)+1:])
	case opening == '{':
		p.rest.add([]byte(`"":{}`))
	default:
		p.rest.add([]byte(`{}`))
	}
}

// value moves one value, whose end it finds by brackets and quotes alone.
func (p *page) value(into *bounded) {
	if next := p.peek(); next == ',' || next == ':' || next == ']' || next == '}' {
		p.fail(ErrSyntax)
	}
	p.finishValue(nesting{}, into)
}

func (p *page) finishValue(n nesting, into *bounded) {
	for piece := p.buffered(); len(piece) > 0; piece = p.buffered() {
		length, ended := n.scan(piece)
		p.move(length, into)
		if ended {
			return
		}
	}
	p.fail(ErrSyntax)
}

// nesting is how far within a value the bytes so far have led.
type nesting struct {
	depth             int
	inString, escaped bool
}

// scan returns how much of the piece belongs to the value, and whether that is its end.
func (n *nesting) scan(piece []byte) (length int, ended bool) {
	for i := 0; i < len(piece); i++ {
		switch sign := piece[i]; {
		case n.escaped:
			n.escaped = false
		case n.inString:
			for sign != '"' && sign != '\\' {
				i++
				if i == len(piece) {
					return i, false
				}
				sign = piece[i]
			}
			n.escaped, n.inString = sign == '\\', sign == '\\'
			if !n.inString && n.depth == 0 {
				return i + 1, true
			}
		case sign == '"':
			n.inString = true
		case sign == '{' || sign == '[':
			n.depth++
		case n.depth == 0 && (sign == ',' || sign == '}' || sign == ']'):
			return i, true
		case sign == '}' || sign == ']':
			n.depth--
			if n.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(piece), false
}
