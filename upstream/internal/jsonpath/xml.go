package jsonpath

import "bytes"

// TextMember holds the text of an XML element that also has attributes or children. It is the first member.
const TextMember = "#text"

const textMemberStart = `{"` + TextMember + `":`

// keepElementText lets the object at this position read as its element's text. Its members stay within reach.
func (s *scanner) keepElementText(at int, n *node) {
	if !bytes.HasPrefix(s.in[at:], []byte(textMemberStart+`"`)) {
		return
	}
	at += len(textMemberStart)
	end, _ := skipString(s.in, at)
	if end == invalid {
		return
	}
	s.text = appendUnescaped(s.text, s.in[at+1:end-1])
	n.end, n.quoted = uint32(len(s.text)), true
	if n.end > n.start {
		n.kind = Scalar
	}
}

// HasParts reports whether v is a list, an object, or an XML element with both text and members.
func (d *Document) HasParts(v Value) bool {
	return d.Kind(v) >= Array || v&keyOf == 0 && d.nodes[v].next > v+1
}

// Reads reports whether any path begins with the name.
func (s *Schema) Reads(name string) bool { return s.root.field([]byte(name)) != nil }

// EndsInEmptyElement reports whether an empty element stands where the path expects the one that holds its list.
// XML has no other way to write a list of none.
func (p *Path) EndsInEmptyElement(d *Document) bool {
	names := 0
	for names < len(p.steps) && p.steps[names].kind == memberStep {
		names++
	}
	holder, _ := d.descend(d.scope[p.from], p.steps[:max(names-1, 0)])
	if holder == Root && d.Kind(holder) == Object { // any reply has an outermost element, an error too
		return false
	}
	return d.nodes[holder].quoted && len(d.Text(holder)) == 0
}
