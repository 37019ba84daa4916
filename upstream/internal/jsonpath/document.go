package jsonpath

import (
	"bytes"
	"fmt"
	"sync"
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
	quoted          bool // a string, and no number or boolean; or an XML element without children
}

// Document holds what a Schema can reach of one reply. It does not refer to the
// reply's bytes, and is not safe for concurrent use.
type Document struct {
	Numbers NumberStyle

	nodes     []node
	text      []byte
	key       []byte // room to decode a key that has escapes
	scope     []Value
	visits    int
	maxVisits int
	misshape  *shape
}

var documents = sync.Pool{New: func() any { return new(Document) }}

// Release gives the document's memory back for another reply.
func (d *Document) Release() {
	const maxPooledText, maxPooledNodes = 1 << 20, 1 << 16
	if d != nil && cap(d.text)+cap(d.key) <= maxPooledText && cap(d.nodes) <= maxPooledNodes {
		documents.Put(d)
	}
}

// Rewrite passes every key and value through edit. It first passes them all as one
// text, and stops if that stays the same, so edit must not depend on where a text ends.
func (d *Document) Rewrite(edit func([]byte) []byte) {
	if bytes.Equal(edit(d.text), d.text) {
		return
	}
	before := d.text
	d.text = make([]byte, 0, len(before))
	carryOver := func(from, to uint32) uint32 {
		d.text = append(d.text, edit(before[from:to])...)
		return uint32(len(d.text))
	}
	for i, n := range d.nodes {
		d.nodes[i].key = uint32(len(d.text))
		d.nodes[i].start = carryOver(n.key, n.start)
		d.nodes[i].end = carryOver(n.start, n.end)
		d.nodes[i].quoted = n.quoted || !bytes.Equal(before[n.start:n.end], d.text[d.nodes[i].start:])
	}
}

// CheckLists reports a list of rows that came as something else.
func (d *Document) CheckLists() error {
	switch {
	case d.misshape == nil:
		return nil
	case d.misshape.mustBe == Scalar:
		return fmt.Errorf("%s is not a text, which split needs", d.misshape.label)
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
	nodes, visits := d.nodes, d.visits
	for child, end := v+1, nodes[v].next; child < end; child = nodes[child].next {
		visits++
		if nodes[child].name == name {
			d.visits = visits
			return child
		}
	}
	d.visits = visits
	return 0
}

func (d *Document) element(v Value, index int) Value {
	for child, end := v+1, d.nodes[v].next; child < end; child = d.nodes[child].next {
		index--
		if index < 0 {
			return child
		}
	}
	return 0
}
