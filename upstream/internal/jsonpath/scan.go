package jsonpath

import (
	"bytes"
	"errors"
)

// Why a reply cannot be scanned.
var (
	ErrInvalid = errors.New("the reply is not whole, valid JSON")
	ErrTooMany = errors.New("the reply holds too many values")
)

// Scan checks that the whole reply is valid JSON, nested at most 10,000 deep,
// and keeps up to maxValues values. The caller releases the document.
func (s *Schema) Scan(reply []byte, maxValues int) (*Document, error) {
	d := documents.Get().(*Document)
	d.nodes, d.text = append(d.nodes[:0], node{}), d.text[:0]
	d.maxVisits, d.misshape, d.Numbers = s.MaxVisits, nil, DecimalPoint
	scan := scanner{Document: d, in: bytes.TrimPrefix(reply, []byte("\uFEFF")), maxNodes: maxValues, loneItems: s.LoneItems, xml: s.XML, problem: ErrInvalid}
	_, at := token(scan.in, 0)
	_, at = token(scan.in, scan.value(at, &s.root, 0, 0))
	if at != len(scan.in) {
		d.Release()
		return nil, scan.problem
	}
	d.Enter(Root)
	return d, nil
}

// scanner fills a Document. Its methods take a position in the reply, and return the one after what they read, or invalid.
type scanner struct {
	*Document
	in        []byte
	depth     int
	maxNodes  int
	loneItems bool
	xml       bool
	problem   error // what invalid stands for
}

// value keeps a value, whose key is the last keySize bytes of the text.
func (s *scanner) value(at int, of *shape, name nameID, keySize int) int {
	index := len(s.nodes)
	if index > s.maxNodes {
		s.problem = ErrTooMany
		return invalid
	}
	start := uint32(len(s.text))
	s.nodes = append(s.nodes, node{})
	n := &s.nodes[index]
	n.key, n.start, n.end, n.name = start-uint32(keySize), start, start, name

	switch peek(s.in, at) {
	case '"':
		if s.xml && of.takesLone() && peek(s.in, at+1) != '"' {
			n.kind = Array
			at = s.lone(at, of)
			break
		}
		end, escaped := skipString(s.in, at)
		if end == invalid {
			return invalid
		}
		if escaped {
			s.text = appendUnescaped(s.text, s.in[at+1:end-1])
		} else {
			s.text = append(s.text, s.in[at+1:end-1]...)
		}
		at, n.kind, n.quoted, n.end = end, Scalar, true, uint32(len(s.text))
	case '{':
		if s.loneItems && of.takesLone() {
			n.kind = Array
			at = s.lone(at, of)
			break
		}
		n.kind = Object
		if s.xml {
			s.keepElementText(at, n)
		}
		at = s.object(at, of)
	case '[':
		n.kind = Array
		at = s.array(at, of)
	case 'n':
		at, n.kind = skipWord(s.in, at, "null"), Null
	default:
		end := skipValue(s.in, at, s.depth)
		if end == invalid {
			return invalid
		}
		s.text = append(s.text, s.in[at:end]...)
		at, n.kind, n.end = end, Scalar, uint32(len(s.text))
	}
	n = &s.nodes[index] // the nodes may have moved
	n.next = Value(len(s.nodes))
	// Some serialisers write an empty list as {} or "", and an empty object as [].
	if of.mustBe != Missing && n.kind != of.mustBe && (n.end > n.start || len(s.nodes) > index+1) {
		s.misshape = of
	}
	return at
}

func (s *scanner) object(at int, of *shape) int {
	s.depth++
	if s.depth > maxDepth {
		return invalid
	}
	in := s.in
	c, at := token(in, at+1)
	if c == '}' {
		s.depth--
		return at + 1
	}
	for c == '"' {
		end, escaped := skipString(in, at)
		if end == invalid {
			break
		}
		key := in[at+1 : end-1]
		if escaped {
			s.key = appendUnescaped(s.key[:0], key)
			key = s.key
		}
		c, at = token(in, end)
		if c != ':' {
			break
		}
		c, at = token(in, at+1)
		switch f := of.field(key); {
		case s.xml && string(key) == TextMember:
			at = skipValue(in, at, s.depth)
		case of.items != nil: // only a wildcard can ask for a key
			s.text = append(s.text, key...)
			if f != nil {
				at = s.value(at, f.shape, f.id, len(key))
			} else {
				at = s.value(at, of.items, 0, len(key))
			}
		case f != nil:
			at = s.value(at, f.shape, f.id, 0)
		case c == '"':
			at, _ = skipString(in, at)
		default:
			at = skipValue(in, at, s.depth)
		}
		c, at = token(in, at)
		if c != ',' {
			s.depth--
			return closedBy('}', c, at)
		}
		c, at = token(in, at+1)
	}
	return invalid
}

func (s *scanner) array(at int, of *shape) int {
	c, first := token(s.in, at+1)
	if of.items == nil || c == ']' {
		return skipArray(s.in, at, s.depth+1)
	}
	s.depth++
	if s.depth > maxDepth {
		return invalid
	}
	for at = first; ; _, at = token(s.in, at+1) {
		c, at = token(s.in, s.value(at, of.items, 0, 0))
		if c != ',' {
			s.depth--
			return closedBy(']', c, at)
		}
	}
}
