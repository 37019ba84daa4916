package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-faster/jx"

	"hotelsync/upstream/internal/yamlnode"
)

// jsonTemplate is a JSON value with placeholders in its strings.
type jsonTemplate struct {
	write func(*jx.Encoder, Values)
	text  template // if the value is a string
}

var (
	numericPlaceholders = []string{"limit", "offset", "from", "to", "page"}
	integerPattern      = regexp.MustCompile(`^(?:0|-?[1-9]\d*)$`)
	formPattern         = regexp.MustCompile(`^\{([\w:]+):(number|text)\}$`)
)

func (p placeholders) json(n yamlnode.Node) jsonTemplate {
	switch {
	case n.IsMap():
		return p.jsonObject(n)
	case n.IsList():
		var items []jsonTemplate
		for _, item := range n.Items() {
			items = append(items, p.json(item))
		}
		return jsonTemplate{write: func(e *jx.Encoder, v Values) {
			e.ArrStart()
			for _, item := range items {
				item.write(e, v)
			}
			e.ArrEnd()
		}}
	case !n.Present():
		return jsonTemplate{write: func(e *jx.Encoder, _ Values) { e.Null() }}
	case n.IsLiteral():
		literal := strings.ToLower(n.Text())
		if !jx.Valid([]byte(literal)) {
			n.Fail("%s is not a JSON number; if it is text, put it in quotes", literal)
		}
		return jsonTemplate{write: func(e *jx.Encoder, _ Values) { e.RawStr(literal) }}
	default:
		return p.jsonString(n)
	}
}

func (p placeholders) jsonObject(n yamlnode.Node) jsonTemplate {
	entries := n.Entries()
	if len(entries) == 1 && !entries[0].Present() && slices.Contains(p.allowed, entries[0].Name()) {
		n.Fail(`put the placeholder in quotes: "{%s}"`, entries[0].Name())
	}
	var names []string
	var members []jsonTemplate
	for _, entry := range entries {
		names, members = append(names, entry.Name()), append(members, p.json(entry))
	}
	return jsonTemplate{write: func(e *jx.Encoder, v Values) {
		e.ObjStart()
		for i, member := range members {
			if !member.text.lacks(v) {
				e.FieldStart(names[i])
				member.write(e, v)
			}
		}
		e.ObjEnd()
	}}
}

func (p placeholders) jsonString(n yamlnode.Node) jsonTemplate {
	text, form := n.Text(), ""
	if match := formPattern.FindStringSubmatch(text); match != nil {
		text, form = "{"+match[1]+"}", match[2]
	}
	t := p.parse(n, text)
	asNumber := form == "number" || form == "" && slices.Contains(numericPlaceholders, t.only())
	asList := form != "text" && isPlural(t.only())
	scalar := func(e *jx.Encoder, value string) {
		if asNumber && integerPattern.MatchString(value) {
			e.RawStr(value)
		} else {
			e.Str(value)
		}
	}
	return jsonTemplate{text: t, write: func(e *jx.Encoder, v Values) {
		if !asList {
			scalar(e, t.render(v, verbatim))
			return
		}
		e.ArrStart()
		values, _ := v.list(t.only())
		for _, value := range values {
			scalar(e, value)
		}
		e.ArrEnd()
	}}
}
