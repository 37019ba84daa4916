package jsonpath

import "github.com/go-faster/jx"

// everything is the shape within a value that is kept whole.
var everything = func() *shape {
	s := &shape{}
	s.items = s
	return s
}()

// KeepWhole has the scanner keep all that is within the path's values, for Document.Encode.
func (p *Path) KeepWhole() { p.end.whole = true }

// spreadWhole must come last, as nothing can walk the shapes once they lead to everything.
func (s *shape) spreadWhole(whole bool) {
	whole = whole || s.whole
	for _, f := range s.fields {
		f.shape.spreadWhole(whole)
	}
	if s.items != nil {
		s.items.spreadWhole(whole)
	} else if whole {
		s.items = everything
	}
}

// Encode writes a value that was kept whole as JSON. It is made from the decoded
// texts, so whatever Rewrite masked stays masked however the reply escaped it.
func (d *Document) Encode(e *jx.Encoder, v Value) {
	n := &d.nodes[v&^keyOf]
	switch kind := d.Kind(v); {
	case kind == Array:
		e.ArrStart()
		for child := v + 1; child < n.next; child = d.nodes[child].next {
			d.Encode(e, child)
		}
		e.ArrEnd()
	case kind == Object:
		e.ObjStart()
		for child := v + 1; child < n.next; child = d.nodes[child].next {
			e.FieldStart(string(d.Text(child | keyOf)))
			d.Encode(e, child)
		}
		e.ObjEnd()
	case kind != Scalar:
		e.Null()
	case v&keyOf != 0 || n.quoted:
		e.ByteStr(d.Text(v))
	default:
		e.Raw(d.Text(v))
	}
}
