package mapping

import (
	"bytes"
	"slices"

	"github.com/go-faster/jx"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/yamlnode"
)

// json is like value, for a column that takes JSON. A path gives what it finds, and any other form a string.
func (v *Vocabulary) json(n yamlnode.Node, scope jsonpath.Scope) value {
	switch {
	case n.IsList():
		return firstOf(n, scope, v.json)
	case n.Get("path").Present():
		return v.editedJSON(n, scope)
	case n.IsMap() || n.IsLiteral() || !n.Present():
		return quoted(v.value(n, scope))
	}
	path := compilePath(n, scope)
	path.KeepWhole()
	found := oneAsJSON(path)
	if path.Many() {
		found = allAsJSON(path)
	}
	if v.nullMarkers == nil {
		return found
	}
	return editElements(found, []edit{nullIf(v.nullMarkers)})
}

func (v *Vocabulary) editedJSON(n yamlnode.Node, scope jsonpath.Scope) value {
	checkValueKeys(n)
	source, when := editElements(v.json(n.Get("path"), scope), v.edits(n)), v.when(n, scope)
	if clean := htmlEdit(n.Get("html")); clean != nil {
		source = editNested(source, clean)
	}
	return func(m *mapper) []byte {
		if when != nil && !when(m.document) {
			return nil
		}
		return source(m)
	}
}

func quoted(plain value) value {
	return func(m *mapper) []byte {
		text := plain(m)
		if len(text) == 0 {
			return text
		}
		var e jx.Encoder
		e.ByteStr(text)
		return e.Bytes()
	}
}

func hasValue(d *jsonpath.Document, v jsonpath.Value) bool {
	return d.Kind(v) >= jsonpath.Array || len(d.Text(v)) > 0
}

func oneAsJSON(path *jsonpath.Path) value {
	return func(m *mapper) []byte {
		var e jx.Encoder
		if found := path.First(m.document); hasValue(m.document, found) {
			m.document.Encode(&e, found)
		}
		return e.Bytes()
	}
}

// allAsJSON gives an empty list only where the reply has a list, and no value where it has none.
func allAsJSON(path *jsonpath.Path) value {
	return func(m *mapper) []byte {
		if m.document.Kind(path.Container(m.document)) < jsonpath.Array {
			return nil
		}
		var e jx.Encoder
		e.ArrStart()
		path.Each(m.document, func(found jsonpath.Value) bool {
			if hasValue(m.document, found) {
				m.document.Encode(&e, found)
			}
			return true
		})
		e.ArrEnd()
		return e.Bytes()
	}
}

// editElements edits a scalar, or each scalar of a list. One that ends up empty is left out.
func editElements(source value, edits []edit) value {
	if edits == nil {
		return source
	}
	return func(m *mapper) []byte {
		text := source(m)
		if len(text) == 0 || text[0] != '[' {
			return editScalar(m, text, edits)
		}
		var e jx.Encoder
		e.ArrStart()
		_ = jx.DecodeBytes(text).Arr(func(d *jx.Decoder) error { // it was encoded here, so it is valid
			element, err := d.Raw()
			element = editScalar(m, element, edits)
			if len(element) > 0 {
				e.Raw(element)
			}
			return err
		})
		e.ArrEnd()
		return e.Bytes()
	}
}

// editScalar keeps a number a number, and a boolean a boolean, if the edits do.
func editScalar(m *mapper, element jx.Raw, edits []edit) []byte {
	kind, text := element.Type(), []byte(element)
	if !slices.Contains([]jx.Type{jx.String, jx.Number, jx.Bool}, kind) {
		return element
	}
	if kind == jx.String {
		text, _ = jx.DecodeBytes(element).StrBytes() // it was encoded here
	}
	text = applyEdits(m, text, edits)
	if len(text) == 0 || kind != jx.String && jx.Raw(text).Type() == kind && jx.Valid(text) {
		return bytes.TrimSpace(text)
	}
	var e jx.Encoder
	e.ByteStr(text)
	return e.Bytes()
}

// editNested edits the strings that editElements does not reach: those within objects and inner lists.
func editNested(source value, apply edit) value {
	return func(m *mapper) []byte {
		text := source(m)
		if len(text) == 0 {
			return text
		}
		var e jx.Encoder
		var walk func(d *jx.Decoder, nested bool) error
		walk = func(d *jx.Decoder, nested bool) error {
			switch kind := d.Next(); {
			case kind == jx.Object:
				e.ObjStart()
				defer e.ObjEnd()
				return d.Obj(func(d *jx.Decoder, key string) error {
					e.FieldStart(key)
					return walk(d, true)
				})
			case kind == jx.Array:
				e.ArrStart()
				defer e.ArrEnd()
				return d.Arr(func(d *jx.Decoder) error { return walk(d, nested || d.Next() == jx.Array) })
			case kind == jx.String && nested:
				content, err := d.StrBytes()
				e.ByteStr(apply(m, content))
				return err
			}
			raw, err := d.Raw()
			e.Raw(raw)
			return err
		}
		if walk(jx.DecodeBytes(text), false) != nil {
			m.unreadable = jsonpath.Object
			return nil
		}
		return e.Bytes()
	}
}
