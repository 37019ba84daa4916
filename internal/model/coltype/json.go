package coltype

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-faster/jx"
)

const (
	jsonbVersion = 1
	// maxNesting keeps far from the depth at which the server's stack runs out.
	maxNesting = 100
	// maxJSONDigits bounds either side of a number's point, since jsonb spells 1e100000 out.
	maxJSONDigits = 1000
)

// appendFromJSON encodes the kinds that take a JSON text. JSON's null is NULL.
func (t *Type) appendFromJSON(out, value []byte) ([]byte, Problem) {
	value = CleanText(value)
	switch {
	case !json.Valid(value):
		return nil, Unreadable
	case nesting(value) > maxNesting:
		return nil, OutOfRange
	case jx.DecodeBytes(value).Next() == jx.Null:
		return out, ""
	case t.Kind == Array:
		return t.appendArray(out, value)
	case t.Kind == JSON:
		return append(out, value...), ""
	}
	return appendCanonical(append(out, jsonbVersion), jx.DecodeBytes(value))
}

// nesting returns how deep the lists and objects of valid JSON go.
func nesting(value []byte) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(value); i++ {
		switch c := value[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

// appendCanonical writes the next value as the server prints a jsonb.
func appendCanonical(out []byte, d *jx.Decoder) ([]byte, Problem) {
	kind := d.Next()
	switch kind {
	case jx.Object:
		return appendObject(out, d)
	case jx.Array:
		return appendList(out, d)
	}
	raw, err := d.Raw()
	raw = bytes.TrimSpace(raw)
	switch {
	case err != nil:
		return nil, Unreadable
	case kind == jx.String:
		return appendQuoted(out, CleanText(unquote(raw))), ""
	case kind != jx.Number:
		return append(out, raw...), ""
	}
	n, ok := readDecimal(raw, make([]byte, 0, usualDigits))
	if !ok || max(n.magnitude(), n.scale) > maxJSONDigits {
		return nil, OutOfRange
	}
	return n.appendText(out), ""
}

func appendList(out []byte, d *jx.Decoder) (_ []byte, problem Problem) {
	items, err := d.ArrIter()
	out = append(out, '[')
	for i := 0; err == nil && items.Next(); i++ {
		if i > 0 {
			out = append(out, ", "...)
		}
		out, problem = appendCanonical(out, d)
		if problem != "" {
			return nil, problem
		}
	}
	if err != nil || items.Err() != nil {
		return nil, Unreadable
	}
	return append(out, ']'), ""
}

// appendObject keeps the last of a repeated key, and puts shorter keys first.
func appendObject(out []byte, d *jx.Decoder) (_ []byte, problem Problem) {
	members := map[string][]byte{}
	items, err := d.ObjIter()
	for err == nil && items.Next() {
		key := string(CleanText(items.Key()))
		members[key], problem = appendCanonical(nil, d)
		if problem != "" {
			return nil, problem
		}
	}
	if err != nil || items.Err() != nil {
		return nil, Unreadable
	}
	out = append(out, '{')
	for i, key := range slices.SortedFunc(maps.Keys(members), compareKeys) {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = append(append(appendQuoted(out, []byte(key)), ": "...), members[key]...)
	}
	return append(out, '}'), ""
}

func compareKeys(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// unquote returns a valid JSON string's content, with U+FFFD for half a surrogate pair.
func unquote(raw []byte) []byte {
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	var content string
	_ = json.Unmarshal(raw, &content) // a valid string cannot fail
	return []byte(content)
}

func appendQuoted(out, text []byte) []byte {
	const special, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	out = append(out, '"')
	for _, c := range text {
		if c >= ' ' && c != '"' && c != '\\' {
			out = append(out, c)
		} else if i := strings.IndexByte(special, c); i >= 0 {
			out = append(out, '\\', letters[i])
		} else {
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(out, '"')
}
