package split

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"hotelsync/upstream/internal/jsonpath"
)

const maxXMLDepth = 100

// ErrXML is wrapped with the line and the cause.
var ErrXML = errors.New("the reply is not whole, valid XML")

// XMLError says where XML cannot be read.
type XMLError struct {
	Line  int
	Cause string
}

func (e *XMLError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }
func (e *XMLError) Unwrap() error { return ErrXML }

// WholeXML returns a reply as JSON. Paths may name its outermost element or begin within it, which the schema tells.
func WholeXML(reply []byte, schema *jsonpath.Schema) ([]byte, error) {
	const growth = 8 // JSON can be larger, with its escapes and the text of mixed content
	return xmlPage(bytes.NewReader(reply), ListPath{XML: schema}, growth*len(reply)+bufferBytes, nil)
}

func xmlPage(source io.Reader, list ListPath, limit int, yield func(Entry) error) (rest []byte, err error) {
	err = XMLDocuments(source, &list, limit, yield, func(document []byte) error {
		if rest != nil {
			return ErrXML
		}
		rest = document
		return nil
	})
	return rest, err
}

// XMLDocuments is Documents for XML in UTF-8. With a nil list, the hotels are the children of the outermost element.
func XMLDocuments(source io.Reader, list *ListPath, limit int, yield func(Entry) error, ended func(rest []byte) error) error {
	x := &xmlReader{source: &tokenBudget{source: source}, list: list, limit: limit, yield: yield}
	x.decoder = xml.NewDecoder(x.source)
	x.decoder.Entity = xml.HTMLEntity
	x.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := x.token()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a source cut short
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			if len(trimLine(token)) > 0 {
				return x.fault("there is text outside any element")
			}
		case xml.StartElement:
			rest, err := x.document(token)
			if err != nil {
				return err
			}
			if err := ended(rest); err != nil {
				return err
			}
		}
	}
}

type xmlReader struct {
	source  *tokenBudget
	decoder *xml.Decoder
	list    *ListPath
	limit   int
	yield   func(Entry) error

	room         int    // what is left of the limit, for the item or else for the rest
	text         []byte // of the open elements, with that of their children
	depth, items int
	inItem       bool
}

var errTokenTooLarge = errors.New("one text or tag is larger than HOTELSYNC_MAX_REPLY_MB allows")

// tokenBudget bounds what the decoder gathers for one token.
type tokenBudget struct {
	source io.Reader
	left   int
}

func (b *tokenBudget) Read(into []byte) (int, error) {
	if b.left < 0 {
		return 0, errTokenTooLarge
	}
	n, err := b.source.Read(into)
	b.left -= n
	return n, err
}

func (x *xmlReader) token() (xml.Token, error) {
	x.source.left = x.limit + bufferBytes
	token, err := x.decoder.Token()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, x.fault(syntax.Msg)
	} else if errors.Is(err, errTokenTooLarge) {
		return nil, x.fault(err.Error())
	}
	return token, err
}

func (x *xmlReader) fault(cause string) error {
	line, _ := x.decoder.InputPos()
	return &XMLError{line, cause}
}

// anyChild is a path's step to every child element.
const anyChild = ""

func (x *xmlReader) document(start xml.StartElement) ([]byte, error) {
	x.room, x.text = x.limit, x.text[:0]
	switch {
	case x.list == nil:
		return x.element(start, []string{anyChild})
	case !x.list.XML.Reads(start.Name.Local):
		return x.element(start, x.list.Names)
	}
	var top xmlObject
	if err := x.child(&top, start, x.list.Names); err != nil {
		return nil, err
	}
	return top.encode(nil), nil
}

// element reads up to the element's end. Path has the names that lead from it to the items, if any do.
func (x *xmlReader) element(start xml.StartElement, path []string) ([]byte, error) {
	x.depth++
	defer func() { x.depth-- }()
	if x.depth > maxXMLDepth {
		return nil, x.fault("elements are nested more than 100 deep")
	}
	var object xmlObject
	for _, a := range start.Attr {
		if isData(a) && x.take(len(a.Name.Local)+len(a.Value)) {
			object.add(a.Name.Local, quote([]byte(a.Value)))
		}
	}
	textFrom, hasText, hasChildren := len(x.text), false, false
	for {
		token, err := x.token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.CharData:
			blank := len(bytes.TrimSpace(token)) == 0
			hasText = hasText || !blank
			if (!blank || len(path) == 0) && x.take(len(token)) { // the space between millions of items would add up
				x.text = append(x.text, token...)
			}
		case xml.StartElement:
			hasChildren = true
			err = x.child(&object, token, path)
		case xml.EndElement:
			if hasChildren && !hasText {
				return object.encode(nil), nil
			}
			return object.encode(quote(bytes.TrimSpace(x.text[textFrom:]))), nil
		}
		if err != nil {
			return nil, err
		} else if x.room < 0 && !x.inItem {
			return nil, ErrTooLarge
		}
	}
}

// isData leaves out what only declares namespaces and types.
func isData(a xml.Attr) bool {
	return a.Name.Space != "xmlns" && a.Name.Local != "xmlns" && a.Name.Space != "http://www.w3.org/2001/XMLSchema-instance"
}

// take reports whether there is room for so many more bytes.
func (x *xmlReader) take(size int) bool {
	x.room -= size
	return x.room >= 0
}

func (x *xmlReader) child(into *xmlObject, start xml.StartElement, path []string) error {
	name := start.Name.Local
	var within []string
	if len(path) > 0 && (path[0] == name || path[0] == anyChild) {
		within = path[1:]
		if len(within) == 0 {
			return x.item(into, start)
		}
	}
	roomBefore := x.room
	value, err := x.element(start, within)
	x.room = min(x.room, roomBefore-len(value))
	if x.take(len(name) + len(`"":,`)) {
		into.add(name, value)
	}
	return err
}

// item yields an element, and leaves the list's first in the rest, for conditions on the page to see.
func (x *xmlReader) item(into *xmlObject, start xml.StartElement) error {
	restRoom, textFrom := x.room, len(x.text)
	x.room, x.inItem = x.limit, true
	value, err := x.element(start, nil)
	if err != nil {
		return err
	}
	x.items++
	e := Entry{Number: x.items, Counted: true, Wrapped: x.list != nil, TooLarge: x.room < 0 || len(value) > x.limit}
	x.room, x.text, x.inItem = restRoom, x.text[:textFrom], false
	if !e.TooLarge {
		e.Text = value
	}
	if e.Wrapped && !e.TooLarge {
		before, after := x.list.wrapping()
		e.Text = bytes.Join([][]byte{before, []byte("["), value, []byte("]"), after}, nil)
	}
	if e.Wrapped && !into.has(start.Name.Local) {
		if e.TooLarge || len(value) > x.room/2 {
			value = []byte("{}")
		}
		x.take(len(value))
		into.add(start.Name.Local, value)
	}
	return x.yield(e)
}
