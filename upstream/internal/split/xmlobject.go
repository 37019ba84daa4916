package split

import (
	"github.com/go-faster/jx"

	"hotelsync/upstream/internal/jsonpath"
)

// xmlObject gathers an element's attributes and children as JSON members. Those of one name become an array.
type xmlObject struct {
	members []xmlMember
	index   map[string]int
}

type xmlMember struct {
	name   string
	values []byte // with commas between them
	many   bool
}

func (o *xmlObject) has(name string) bool {
	_, found := o.index[name]
	return found
}

func (o *xmlObject) add(name string, value []byte) {
	if at, found := o.index[name]; found {
		m := &o.members[at]
		m.values, m.many = append(append(m.values, ','), value...), true
		return
	}
	if o.index == nil {
		o.index = map[string]int{}
	}
	o.index[name] = len(o.members)
	o.members = append(o.members, xmlMember{name: name, values: value[:len(value):len(value)]})
}

// encode takes the element's text as a JSON string, or nil if it only holds other elements.
func (o *xmlObject) encode(text []byte) []byte {
	if len(o.members) == 0 && text != nil {
		return text
	}
	var e jx.Encoder
	e.ObjStart()
	if text != nil {
		e.FieldStart(jsonpath.TextMember)
		e.Raw(text)
	}
	for _, m := range o.members {
		e.FieldStart(m.name)
		if m.many {
			e.ArrStart()
			e.Raw(m.values)
			e.ArrEnd()
		} else {
			e.Raw(m.values)
		}
	}
	e.ObjEnd()
	return e.Bytes()
}

func quote(text []byte) []byte {
	w := jx.Writer{Buf: make([]byte, 0, len(text)+len(`""`))}
	w.ByteStr(text)
	return w.Buf
}
