// Package yamlnode reads a YAML document strictly. Readers note what is wrong,
// with its line, and go on with a zero value, so that one load reports it all.
package yamlnode

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// Node is a value in the document, or the place where one is absent.
type Node struct {
	yaml     *yaml.Node // nil if absent
	name     string
	line     int
	problems *[]problem
	replacer *strings.Replacer // for the texts within, if any
}

type problem struct {
	line int
	text string
}

// Root returns the top of a parsed document.
func Root(top *yaml.Node, name string) Node {
	return Node{yaml: top, name: name, line: top.Line, problems: new([]problem)}
}

// Err returns the problems noted anywhere in the document, the first of each line.
func (n Node) Err() error {
	problems := slices.Clone(*n.problems)
	slices.SortStableFunc(problems, func(a, b problem) int { return a.line - b.line })
	var errs []error
	for _, p := range slices.CompactFunc(problems, func(a, b problem) bool { return a.line == b.line }) {
		errs = append(errs, fmt.Errorf("line %d: %s", p.line, p.text))
	}
	return errors.Join(errs...)
}

// Fail notes a problem with the value.
func (n Node) Fail(format string, args ...any) {
	name := n.name
	if isInherited(n.yaml) {
		name += " (inherited)"
	}
	*n.problems = append(*n.problems, problem{n.line, name + ": " + fmt.Sprintf(format, args...)})
}

// Check notes err, if there is one.
func (n Node) Check(err error) {
	if err != nil {
		n.Fail("%v", err)
	}
}

// Name returns the key that the value stands under.
func (n Node) Name() string { return n.name }

// Line returns the line at which problems with the value are reported.
func (n Node) Line() int { return n.line }

// Present reports whether the value is there and not null.
func (n Node) Present() bool { return n.yaml != nil && n.yaml.ShortTag() != "!!null" }

// IsMap reports whether the value is a mapping.
func (n Node) IsMap() bool { return n.yaml != nil && n.yaml.Kind == yaml.MappingNode }

// IsList reports whether the value is a sequence.
func (n Node) IsList() bool { return n.yaml != nil && n.yaml.Kind == yaml.SequenceNode }

// IsLiteral reports whether the value is a number or a boolean.
func (n Node) IsLiteral() bool {
	return n.yaml != nil && slices.Contains([]string{"!!int", "!!float", "!!bool"}, n.yaml.ShortTag())
}

// Required notes a problem if the value is absent.
func (n Node) Required() Node {
	if !n.Present() {
		n.Fail("is required")
	}
	return n
}

func (n Node) child(value *yaml.Node, name string, line int) Node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	return Node{value, name, line, n.problems, n.replacer}
}

// Entries returns a mapping's values in order.
func (n Node) Entries() []Node {
	if !n.IsMap() {
		if n.Present() {
			n.Fail("expected keys with values")
		}
		return nil
	}
	var entries []Node
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		entries = append(entries, n.child(pair[1], pair[0].Value, pair[0].Line))
	}
	return entries
}

// Only notes every key of a mapping that is not one of known. What says what keys are here.
func (n Node) Only(what string, known ...string) Node {
	for _, entry := range n.Entries() {
		if !slices.Contains(known, entry.name) {
			entry.Fail("unknown %s in %s; %s", what, n.name, Suggest(entry.name, known))
		}
	}
	return n
}

// Get returns the value under a key, which may be absent.
func (n Node) Get(key string) Node {
	if n.IsMap() {
		for pair := range slices.Chunk(n.yaml.Content, 2) {
			if pair[0].Value == key {
				return n.child(pair[1], key, pair[0].Line)
			}
		}
	}
	return Node{nil, key, n.line, n.problems, n.replacer}
}

// Items returns a sequence's values. Any other value counts as a sequence of one.
func (n Node) Items() []Node {
	if !n.Present() {
		return nil
	}
	if !n.IsList() {
		return []Node{n}
	}
	var items []Node
	for _, item := range n.yaml.Content {
		items = append(items, n.child(item, n.name, item.Line))
	}
	return items
}

// Text returns a scalar as it was written.
func (n Node) Text() string {
	switch {
	case !n.Present():
		return ""
	case n.yaml.Kind != yaml.ScalarNode:
		n.Fail(`expected text; if it starts with { or [, put it in quotes, as in "{key}"`)
	case n.yaml.Style&yaml.TaggedStyle != 0:
		n.Fail("text that starts with ! must be in quotes")
	}
	if n.replacer != nil {
		return n.replacer.Replace(n.yaml.Value)
	}
	return n.yaml.Value
}

// Replacing returns the value with old replaced in every text within it.
func (n Node) Replacing(old, with string) Node {
	n.replacer = strings.NewReplacer(old, with)
	return n
}

// Holds reports whether any text within the value was written with part in it.
func (n Node) Holds(part string) bool {
	return n.yaml != nil && (strings.Contains(n.yaml.Value, part) ||
		slices.ContainsFunc(n.yaml.Content, func(inner *yaml.Node) bool { return n.child(inner, "", 0).Holds(part) }))
}

// Has reports whether a mapping has the key, even with no value.
func (n Node) Has(key string) bool { return n.Get(key).yaml != nil }

// Choice returns one of the choices, the first if the value is absent.
func (n Node) Choice(choices ...string) string {
	text := n.Text()
	if slices.Contains(choices, text) {
		return text
	}
	if n.Present() {
		n.Fail("unknown value %q; %s", text, Suggest(text, choices))
	}
	return choices[0]
}

// Bool returns false if the value is absent.
func (n Node) Bool() bool { return n.Choice("false", "true") == "true" }

// Count returns a positive whole number, or fallback if the value is absent.
func (n Node) Count(fallback int) int {
	if !n.Present() {
		return fallback
	}
	count, err := strconv.Atoi(n.Text())
	if err != nil || count < 1 {
		n.Fail("expected a whole number of 1 or more")
		return fallback
	}
	return count
}

// Factor returns a finite number other than zero, or zero if the value is absent.
func (n Node) Factor() float64 {
	factor, err := strconv.ParseFloat(n.Text(), 64)
	if n.Present() && (err != nil || factor == 0 || math.IsInf(factor, 0) || math.IsNaN(factor)) {
		n.Fail("expected a number other than 0, such as 0.5")
	}
	return factor
}

// Pattern returns a regular expression, or nil if the value is absent.
func (n Node) Pattern() *regexp.Regexp {
	if !n.Present() {
		return nil
	}
	pattern, err := regexp.Compile(n.Text())
	n.Check(err)
	return pattern
}

// Suggest names the known word that is close to word, or else lists them all.
func Suggest(word string, known []string) string {
	if len(known) == 0 {
		return "there is none to choose from here"
	}
	word = strings.ToLower(word)
	distance := func(other string) int {
		if len(word) > 2 && strings.Contains(other, word) {
			return 2
		}
		return levenshtein.ComputeDistance(word, other)
	}
	closest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(closest) <= max(2, (utf8.RuneCountInString(word)+1)/3) {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return "choose from " + strings.Join(known, ", ")
}
