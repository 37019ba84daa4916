package mapping

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/yamlnode"
)

// value works out a column's text. Empty means absent, except for model.EmptyText.
type value func(*mapper) []byte

func isGiven(text []byte) bool { return len(text) > 0 || model.IsEmptyText(text) }

// edit changes text that is not empty.
type edit func(*mapper, []byte) []byte

var valueSources = []string{"path", "value", "join", "test"}

// column is value for a column's outermost mapping, the one place where only_first can stand.
func (v *Vocabulary) column(n yamlnode.Node, scope jsonpath.Scope) value {
	if n.IsMap() {
		return v.editedValue(n, scope, onlyFirstKey)
	}
	return v.value(n, scope)
}

func (v *Vocabulary) value(n yamlnode.Node, scope jsonpath.Scope) value {
	switch {
	case n.IsMap():
		return v.editedValue(n, scope)
	case n.IsList():
		return firstOf(n, scope, v.value)
	case n.IsLiteral():
		n.Fail("a column takes a path; write a constant as {value: %s}", n.Text())
	case !n.Present():
		n.Fail(`expected a path; "~" and "@" need their quotes`)
	}
	path := compilePath(n, scope)
	return func(m *mapper) []byte { return v.read(m, path.First(m.document)) }
}

func compilePath(n yamlnode.Node, scope jsonpath.Scope) *jsonpath.Path {
	path, err := scope.Path(n.Text())
	n.Check(err)
	return path
}

// Condition compiles a condition. It returns nil if there is none.
func Condition(n yamlnode.Node, scope jsonpath.Scope) jsonpath.Condition {
	if !n.Present() {
		return nil
	}
	condition, err := scope.Condition(n.Text())
	n.Check(err)
	return condition
}

func (v *Vocabulary) read(m *mapper, found jsonpath.Value) []byte {
	text := m.document.Text(found)
	m.lastRead = text
	if len(text) == 0 {
		m.unreadable = max(m.unreadable, m.document.Kind(found))
	} else if v.nullMarkers != nil && slices.Contains(v.nullMarkers, string(text)) {
		return nil
	}
	return text
}

func firstOf(n yamlnode.Node, scope jsonpath.Scope, compile func(yamlnode.Node, jsonpath.Scope) value) value {
	var choices []value
	for _, item := range n.Items() {
		choices = append(choices, compile(item, scope))
	}
	return func(m *mapper) []byte {
		first := len(m.unknownCodes)
		for _, choice := range choices {
			passedOver := len(m.unknownCodes)
			if text := choice(m); isGiven(text) {
				if passedOver > first {
					m.unknownCodes = slices.Delete(m.unknownCodes, first, passedOver)
				}
				return text
			}
		}
		return nil
	}
}

func (v *Vocabulary) editedValue(n yamlnode.Node, scope jsonpath.Scope, otherKeys ...string) value {
	key := checkValueKeys(n, otherKeys...)
	source, when, edits := v.source(n, key, scope), v.when(n, scope), v.edits(n)
	if key == "value" && len(edits) > 0 && !n.Get("lookup").Present() { // a dictionary can change
		source, edits = editedOnce(source, edits), nil
	}
	return func(m *mapper) []byte {
		if when != nil && !when(m.document) {
			return nil
		}
		return applyEdits(m, source(m), edits)
	}
}

// when returns the condition under which a column's mapping gives a value, or nil if it always does.
func (v *Vocabulary) when(n yamlnode.Node, scope jsonpath.Scope) jsonpath.Condition {
	if translate := n.Get("translate"); translate.Present() && !translate.Bool() && v.language > 0 {
		return func(*jsonpath.Document) bool { return false }
	}
	return Condition(n.Get("when"), scope)
}

// editedOnce edits a constant on its first use, when the profile is known to be sound.
func editedOnce(constant value, edits []edit) value {
	edited := sync.OnceValue(func() []byte { return applyEdits(&mapper{}, constant(nil), edits) })
	return func(*mapper) []byte { return edited() }
}

func applyEdits(m *mapper, text []byte, edits []edit) []byte {
	for _, apply := range edits {
		if len(text) > 0 {
			text = apply(m, text)
		}
	}
	return text
}

// checkValueKeys returns the one of valueSources that the mapping has, or "".
func checkValueKeys(n yamlnode.Node, otherKeys ...string) string {
	n.Only("key", slices.Concat([]string{"with", "when", "null_if", "replace", "lookup", "multiply", "time_format", "time_zone", "prefix", "suffix", "html", "translate"}, valueSources, otherKeys)...)
	given := slices.DeleteFunc(slices.Clone(valueSources), func(key string) bool { return !n.Get(key).Present() })
	if len(given) != 1 {
		n.Fail("needs exactly one of path, value, join and test")
		return ""
	}
	if with := n.Get("with"); with.Present() && given[0] != "join" {
		with.Fail("goes only with join")
	}
	return given[0]
}

func (v *Vocabulary) source(n yamlnode.Node, key string, scope jsonpath.Scope) value {
	switch source := n.Get(key); key {
	case "":
		return nil
	case "value":
		constant := []byte(source.Text())
		if len(constant) == 0 {
			constant = model.EmptyText()
		}
		return func(*mapper) []byte { return constant }
	case "test":
		holds, yes, no := Condition(source, scope), []byte("true"), []byte("false")
		return func(m *mapper) []byte {
			if holds(m.document) {
				return yes
			}
			return no
		}
	case "join":
		return v.join(source, n.Get("with"), scope)
	default:
		return v.value(source, scope)
	}
}

func (v *Vocabulary) join(n, with yamlnode.Node, scope jsonpath.Scope) value {
	separator := []byte(", ")
	if with.Present() {
		separator = []byte(with.Text())
	}
	type part struct {
		one  value
		many *jsonpath.Path
	}
	var parts []part
	for _, item := range n.Items() {
		if item.IsMap() || item.IsList() {
			parts = append(parts, part{one: v.value(item, scope)})
		} else {
			parts = append(parts, part{many: compilePath(item, scope)})
		}
	}
	return func(m *mapper) []byte {
		pieces := make([][]byte, 0, 8)
		add := func(text []byte) {
			if len(text) == 0 {
				return
			}
			if len(pieces) > 0 {
				pieces = append(pieces, separator)
			}
			pieces = append(pieces, text)
		}
		for _, p := range parts {
			if p.one != nil {
				add(p.one(m))
				continue
			}
			p.many.Each(m.document, func(found jsonpath.Value) bool {
				add(v.read(m, found))
				return true
			})
		}
		return m.concat(pieces...)
	}
}

func (v *Vocabulary) edits(n yamlnode.Node) []edit {
	var edits []edit
	if markers := texts(n.Get("null_if")); markers != nil {
		edits = append(edits, nullIf(markers))
	}
	for _, rule := range n.Get("replace").Items() {
		rule.Only("key", "pattern", "with")
		edits = append(edits, replace(rule.Get("pattern").Required().Pattern(), []byte(rule.Get("with").Text())))
	}
	if lookup := n.Get("lookup"); lookup.Present() {
		edits = append(edits, v.lookUp(lookup))
	}
	if factor := n.Get("multiply").Factor(); factor != 0 {
		edits = append(edits, multiply(factor))
	}
	edits = append(edits, v.timeEdits(n)...)
	if prefix, suffix := []byte(n.Get("prefix").Text()), []byte(n.Get("suffix").Text()); len(prefix)+len(suffix) > 0 {
		edits = append(edits, func(m *mapper, text []byte) []byte { return m.concat(prefix, text, suffix) })
	}
	if clean := htmlEdit(n.Get("html")); clean != nil { // last, so that no edit can put markup back
		edits = append(edits, clean)
	}
	return edits
}

func nullIf(markers []string) edit {
	return func(_ *mapper, text []byte) []byte {
		if slices.Contains(markers, string(text)) {
			return nil
		}
		return text
	}
}

func replace(pattern *regexp.Regexp, with []byte) edit {
	return func(_ *mapper, text []byte) []byte { return pattern.ReplaceAll(text, with) }
}

func (v *Vocabulary) lookUp(n yamlnode.Node) edit {
	var table map[string][]byte
	if n.IsMap() {
		table = lookupTable(n)
	} else if _, declared := v.dictionaries[n.Text()]; declared {
		return v.lookUpInDictionary(n)
	} else if named := v.lookups[n.Text()]; named != nil {
		table = named
	} else {
		known := append(slices.Sorted(maps.Keys(v.lookups)), slices.Sorted(maps.Keys(v.dictionaries))...)
		n.Fail("lookups has no table %q, nor has dictionaries; %s", n.Text(), yamlnode.Suggest(n.Text(), known))
	}
	otherwise, hasOtherwise := table["*"]
	return func(_ *mapper, text []byte) []byte {
		if found, ok := table[string(text)]; ok {
			return found
		}
		if hasOtherwise {
			return otherwise
		}
		return text
	}
}

func multiply(factor float64) edit {
	return func(m *mapper, text []byte) []byte {
		number, err := strconv.ParseFloat(string(m.document.Number(bytes.TrimSpace(text))), 64)
		if err != nil {
			return text // the builder counts it as unreadable
		}
		m.lastRead = nil // a product has a decimal point, even where it looks like its source
		// Fifteen digits, so that 0.07 times 100 is a whole number.
		var digits [32]byte
		return m.concat(strconv.AppendFloat(digits[:0], number*factor, 'g', 15, 64))
	}
}
