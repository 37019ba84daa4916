package jsonpath

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/go-faster/jx"
)

// Why a reply cannot be scanned.
var (
	ErrInvalid = errors.New("the reply is not whole, valid JSON")
	ErrTooMany = errors.New("the reply holds too many values")
)

// Kind is the type of a value.
type Kind uint8

// The kinds. Strings, numbers and booleans are all Scalar, and are read as text.
const (
	Missing Kind = iota
	Null
	Scalar
	Array
	Object
)

// Value is a place in a Document. The zero Value is Missing.
type Value uint32

// Root is the whole reply.
const Root Value = 1

// node has no pointers, so that the collector never looks into a document.
type node struct {
	key, start, end uint32 // the key is text[key:start], the value text[start:end]
	next            Value  // the first value that is not inside this one
	name            nameID
	kind            Kind
	quoted          bool // a string, and no number or boolean
}

// Document holds what a Schema can reach of one reply. It does not refer to the
// reply's bytes, and is not safe for concurrent use.
type Document struct {
	nodes     []node
	text      []byte
	scope     []Value
	maxNodes  int
	visits    int
	maxVisits int
	misshape  *shape
	decoder   jx.Decoder
	unquoter  jx.Decoder
}

var documents = sync.Pool{New: func() any { return new(Document) }}

// Scan checks that the whole reply is valid JSON, nested at most 10,000 deep,
// and keeps up to maxValues values. The caller releases the document.
func (s *Schema) Scan(reply []byte, maxValues int) (*Document, error) {
	d := documents.Get().(*Document)
	d.nodes, d.text = append(d.nodes[:0], node{}), d.text[:0]
	d.maxNodes, d.maxVisits, d.misshape = maxValues, s.MaxVisits, nil
	d.decoder.ResetBytes(bytes.TrimPrefix(reply, []byte("\uFEFF")))
	err := d.scan(&s.root, 0, nil)
	// Only a bare EOF means that nothing follows; a wrapped one is a second value cut short.
	whole := err == nil && d.decoder.Skip() == io.EOF //nolint:errorlint // see above
	d.decoder.ResetBytes(nil)
	d.unquoter.ResetBytes(nil)
	if whole {
		d.Enter(Root)
		return d, nil
	}
	d.Release()
	if errors.Is(err, ErrTooMany) {
		return nil, ErrTooMany
	}
	return nil, ErrInvalid
}

// Release gives the document's memory back for another reply.
func (d *Document) Release() {
	const maxPooledText, maxPooledNodes = 1 << 20, 1 << 16
	if d != nil && cap(d.text) <= maxPooledText && cap(d.nodes) <= maxPooledNodes {
		documents.Put(d)
	}
}

func (d *Document) scan(s *shape, name nameID, key []byte) error {
	at := len(d.nodes)
	if at > d.maxNodes {
		return ErrTooMany
	}
	n := node{key: uint32(len(d.text)), name: name}
	d.text = append(d.text, key...)
	n.start = uint32(len(d.text))
	n.end = n.start
	d.nodes = append(d.nodes, node{})

	var err error
	switch next := d.decoder.Next(); next {
	case jx.Object:
		n.kind, err = Object, d.scanObject(s)
	case jx.Array:
		n.kind, err = Array, d.scanArray(s)
	case jx.Null:
		n.kind, err = Null, d.decoder.Null()
	default:
		n.kind, err = Scalar, d.scanScalar()
		n.end, n.quoted = uint32(len(d.text)), next == jx.String
	}
	n.next = Value(len(d.nodes))
	d.nodes[at] = n
	// Some serialisers write an empty list as {} or "", and an empty object as [].
	if s.mustBe != Missing && n.kind != s.mustBe && (n.end > n.start || len(d.nodes) > at+1) {
		d.misshape = s
	}
	return err
}

func (d *Document) scanObject(s *shape) error {
	return d.decoder.ObjBytes(func(decoder *jx.Decoder, key []byte) error {
		for i := range s.fields {
			if f := &s.fields[i]; f.name == string(key) {
				if s.items == nil {
					key = nil
				}
				return d.scan(f.shape, f.id, key)
			}
		}
		if s.items == nil {
			return decoder.Skip()
		}
		return d.scan(s.items, 0, key)
	})
}

func (d *Document) scanArray(s *shape) error {
	if s.items == nil {
		return d.decoder.Skip()
	}
	return d.decoder.Arr(func(*jx.Decoder) error { return d.scan(s.items, 0, nil) })
}

func (d *Document) scanScalar() error {
	raw, err := d.decoder.Raw()
	switch {
	case err != nil:
	case raw[0] != '"':
		d.text = append(d.text, raw...)
	case bytes.IndexByte(raw, '\\') < 0:
		d.text = append(d.text, raw[1:len(raw)-1]...)
	case bytes.Contains(raw, []byte(`\ud`)) || bytes.Contains(raw, []byte(`\uD`)):
		// jx would lose a good surrogate pair that follows a lone surrogate.
		var text string
		err = json.Unmarshal(raw, &text)
		d.text = append(d.text, text...)
	default:
		d.unquoter.ResetBytes(raw)
		d.text, err = d.unquoter.StrAppend(d.text)
	}
	return err
}

// Replace changes old wherever it stands in a key or a value.
func (d *Document) Replace(old []byte, with string) {
	if !bytes.Contains(d.text, old) {
		return
	}
	before := d.text
	d.text = make([]byte, 0, len(before))
	carryOver := func(from, to uint32) uint32 {
		d.text = append(d.text, bytes.ReplaceAll(before[from:to], old, []byte(with))...)
		return uint32(len(d.text))
	}
	for i, n := range d.nodes {
		d.nodes[i].key = uint32(len(d.text))
		d.nodes[i].start = carryOver(n.key, n.start)
		d.nodes[i].end = carryOver(n.start, n.end)
		d.nodes[i].quoted = n.quoted || bytes.Contains(before[n.start:n.end], old)
	}
}

// CheckLists reports a list of rows that came as something else.
func (d *Document) CheckLists() error {
	switch {
	case d.misshape == nil:
		return nil
	case d.misshape.mustBe == Array:
		return fmt.Errorf("%s is not an array", d.misshape.label)
	default:
		return fmt.Errorf("%s is not an object", d.misshape.label)
	}
}

// Enter makes v the root for the paths that are evaluated next.
func (d *Document) Enter(v Value) { d.scope, d.visits = append(d.scope[:0], v), 0 }

// Exhausted reports whether paths gave up since Enter because they took too long.
func (d *Document) Exhausted() bool { return d.visits > d.maxVisits }

// Kind returns the type of v.
func (d *Document) Kind(v Value) Kind {
	if v&keyOf != 0 {
		return Scalar
	}
	return d.nodes[v].kind
}

// keyOf marks a Value that stands for a member's key.
const keyOf Value = 1 << 31

// Text returns a string's content, or a number or boolean as it was written.
// It is empty for any other kind.
func (d *Document) Text(v Value) []byte {
	n := &d.nodes[v&^keyOf]
	if v&keyOf != 0 {
		return d.text[n.key:n.start:n.start]
	}
	return d.text[n.start:n.end:n.end]
}

func (d *Document) member(v Value, name nameID) Value {
	for child, end := v+1, d.nodes[v].next; child < end; child = d.nodes[child].next {
		d.visits++
		if d.nodes[child].name == name {
			return child
		}
	}
	return 0
}

func (d *Document) element(v Value, index int) Value {
	for child, end := v+1, d.nodes[v].next; child < end; child = d.nodes[child].next {
		if index--; index < 0 {
			return child
		}
	}
	return 0
}
