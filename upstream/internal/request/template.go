// Package request builds the HTTP requests that a profile describes, and knows
// the credentials that they carry.
package request

import (
	"regexp"
	"slices"
	"strings"

	"hotelsync/upstream/internal/yamlnode"
)

// Values fills a template's placeholders.
type Values struct {
	IDs  []string          // {id} and {ids}
	Text map[string]string // all the others

	languages Languages
}

// LanguagePlaceholder stands for the supplier's code of one language, in a request or a mapping.
const LanguagePlaceholder = "{language}"

var languagePlaceholders = []string{"language", "languages"}

// Languages has the supplier's codes for {language} and {languages}.
type Languages struct {
	One string
	All []string
}

// list returns the values of a placeholder that is not in Text.
func (v Values) list(name string) (values []string, isList bool) {
	switch name {
	case "id", "ids":
		return v.IDs, true
	case "language":
		return []string{v.languages.One}, true
	case "languages":
		return v.languages.All, true
	}
	return nil, false
}

// isPlural reports whether a placeholder that stands alone is an array in a body, and repeats a parameter in a list.
func isPlural(name string) bool { return name == "ids" || name == "languages" }

// template is text with {placeholders}: literals[i] comes before names[i].
type template struct {
	literals, names []string
}

// placeholders checks the names that templates use, and remembers them.
type placeholders struct {
	allowed []string
	used    map[string]bool
}

func allow(names ...string) placeholders { return placeholders{names, map[string]bool{}} }

var placeholderPattern = regexp.MustCompile(`\{([\w:]+)\}`)

func (p placeholders) template(n yamlnode.Node) template { return p.parse(n, n.Text()) }

func (p placeholders) parse(n yamlnode.Node, text string) template {
	t := template{literals: placeholderPattern.Split(text, -1)}
	for _, match := range placeholderPattern.FindAllStringSubmatch(text, -1) {
		t.names = append(t.names, match[1])
		p.use(n, match[1])
	}
	return t
}

func (p placeholders) use(n yamlnode.Node, name string) {
	p.used[name], p.used[strings.TrimSuffix(name, rawSuffix)] = true, true
	if !slices.Contains(p.allowed, name) {
		n.Fail("{%s} cannot be used here; %s", name, yamlnode.Suggest(name, p.allowed))
	}
}

// only returns the placeholder's name, if the template is nothing else.
func (t template) only() string {
	if len(t.names) == 1 && t.literals[0] == "" && t.literals[1] == "" {
		return t.names[0]
	}
	return ""
}

// lacks reports whether a placeholder has no value, as {cursor} on the first page.
func (t template) lacks(v Values) bool {
	return slices.ContainsFunc(t.names, func(name string) bool {
		_, isList := v.list(name)
		return !isList && v.Text[strings.TrimSuffix(name, rawSuffix)] == "" || name == "language" && v.languages.One == ""
	})
}

func (t template) render(v Values, escape func(string) string) string {
	out := make([]byte, 0, 128)
	for i, literal := range t.literals {
		out = append(out, literal...)
		if i == len(t.names) {
			break
		}
		values, isList := v.list(t.names[i])
		if name, raw := strings.CutSuffix(t.names[i], rawSuffix); raw {
			out = append(out, escapeOnce(v.Text[name], escape)...)
		} else if !isList {
			out = append(out, escape(v.Text[t.names[i]])...)
		}
		for k, value := range values {
			if k > 0 {
				out = append(out, ',')
			}
			out = append(out, escape(value)...)
		}
	}
	return string(out)
}

// rawSuffix marks a placeholder whose value comes already escaped.
const rawSuffix = ":raw"

var rawPieces = regexp.MustCompile(`%[0-9A-Fa-f]{2}|%|[^%+=]+`)

// escapeOnce keeps escapes, + and =. It still escapes the rest, or a supplier's & or / would change the request.
func escapeOnce(text string, escape func(string) string) string {
	return rawPieces.ReplaceAllStringFunc(text, func(piece string) string {
		if len(piece) > 1 && piece[0] == '%' {
			return piece
		}
		return escape(piece)
	})
}

func (t template) mapLiterals(change func(string) string) template {
	for i, literal := range t.literals {
		t.literals[i] = change(literal)
	}
	return t
}

func verbatim(text string) string { return text }

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == 0x7f })
}
