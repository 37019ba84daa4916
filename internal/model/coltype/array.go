package coltype

import (
	"encoding/json"
	"fmt"
	"strings"
)

// An array's binary form is its number of dimensions, whether it has a NULL and its elements'
// type, then each dimension's length and first index, then each element after its size.
const (
	arrayHeader = 12
	nullSize    = -1
)

// appendArray reads a JSON list, or any other value as a list of one. An element with a
// problem costs the whole array, so that no list is stored as less than the supplier sent.
func (t *Type) appendArray(out, value []byte) ([]byte, Problem) {
	isList := value[0] == '['
	items := []json.RawMessage{value}
	if isList {
		items = nil
		if json.Unmarshal(value, &items) != nil {
			return nil, Unreadable
		}
	}
	var (
		elements, scratch []byte
		hasNull           int64
	)
	for _, item := range items {
		scratch = scratch[:0]
		switch field, problem := t.element.encodeItem(item, &scratch); {
		case problem != "":
			return nil, problem
		case field != nil:
			elements = append(appendSigned(elements, int64(len(field)), 4), field...)
		case !isList:
			return out, ""
		default:
			elements, hasNull = appendSigned(elements, nullSize, 4), 1
		}
	}
	header := []int64{1, hasNull, int64(t.element.oid), int64(len(items)), 1}
	if len(items) == 0 {
		header = []int64{0, 0, int64(t.element.oid)}
	}
	for _, n := range header {
		out = appendSigned(out, n, 4)
	}
	return append(out, elements...), ""
}

// encodeItem encodes an element from its JSON.
func (t *Type) encodeItem(item []byte, scratch *[]byte) ([]byte, Problem) {
	switch {
	case t.TakesJSON():
	case item[0] == '[' || item[0] == '{':
		return nil, Unreadable
	case item[0] == '"':
		item = unquote(item)
	case string(item) == "null":
		return nil, ""
	}
	return t.Encode(item, scratch)
}

func (t *Type) formatArray(field []byte) string {
	lengths := make([]int64, signed(field[:4]))
	if len(lengths) == 0 {
		return "{}"
	}
	field = field[arrayHeader:]
	bounds, shifted := "", false
	for i := range lengths {
		first := signed(field[4:8])
		lengths[i], field = signed(field[:4]), field[8:]
		bounds += fmt.Sprintf("[%d:%d]", first, first+lengths[i]-1)
		shifted = shifted || first != 1
	}
	text, _ := t.element.formatElements(field, lengths)
	if shifted {
		return bounds + "=" + text
	}
	return text
}

// formatElements formats the first elements, nested to the given lengths, and returns the others.
func (t *Type) formatElements(elements []byte, lengths []int64) (text string, rest []byte) {
	if len(lengths) > 0 {
		texts := make([]string, lengths[0])
		for i := range texts {
			texts[i], elements = t.formatElements(elements, lengths[1:])
		}
		return "{" + strings.Join(texts, ",") + "}", elements
	}
	size, rest := signed(elements[:4]), elements[4:]
	if size == nullSize {
		return "NULL", rest
	}
	return quoteElement(t.Format(rest[:size])), rest[size:]
}

var elementEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quoteElement(text string) string {
	if text == "" || strings.EqualFold(text, "NULL") || strings.ContainsAny(text, "{},\"\\ \t\n\r\v\f") {
		return `"` + elementEscapes.Replace(text) + `"`
	}
	return text
}
