package jsonpath

import (
	"bytes"
	"strings"
	"unicode"
)

// Pieces is like Rows for a path to a text, whose items are the pieces between separators.
func (s Scope) Pieces(text, separator string) (*Path, Scope, error) {
	p := parser{text: text, rest: strings.TrimSpace(text), strict: true}
	path, inner := p.path(s)
	path.separator = []byte(separator)
	path.end.mustBe, path.end.label = Scalar, text
	path.end.item() // keeps the items of a list or object, which would otherwise pass for empty
	return path, inner.push(&shape{}), p.finish()
}

// eachPiece yields the pieces of v's text that are not blank, without the spaces round them.
// Each is a node of the document only while it is yielded.
func (d *Document) eachPiece(v Value, separator []byte, yield func(Value) bool) bool {
	from := d.nodes[v&^keyOf].start
	if v&keyOf != 0 {
		from = d.nodes[v&^keyOf].key
	}
	item, depth := Value(len(d.nodes)), len(d.scope)
	defer func() { d.nodes, d.scope = d.nodes[:item], d.scope[:depth] }()
	d.nodes, d.scope = append(d.nodes, node{}), append(d.scope, item)
	for piece := range bytes.SplitSeq(d.Text(v), separator) {
		d.visits++
		start := from + uint32(len(piece)-len(bytes.TrimLeftFunc(piece, unicode.IsSpace)))
		end := start + uint32(len(bytes.TrimSpace(piece)))
		from += uint32(len(piece) + len(separator))
		d.nodes[item] = node{key: start, start: start, end: end, next: item + 1, kind: Scalar, quoted: true}
		if d.Exhausted() || end > start && !yield(item) {
			return false
		}
	}
	return true
}
