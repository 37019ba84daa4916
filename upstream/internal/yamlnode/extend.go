package yamlnode

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// Extend returns the mapping base with own laid over it, and changes neither. Mappings merge by key,
// and the items of the top-level list namedList by their name. Any other value replaces base's, and
// null removes it. What comes from base takes the line of the nearest key of own, or else line.
// Aliases must not loop.
func Extend(base, own *yaml.Node, namedList string, line int) *yaml.Node {
	merged := *own
	merged.Content = inherit(base, line).Content
	for pair := range slices.Chunk(own.Content, 2) {
		key, value := pair[0], resolve(pair[1])
		at := indexOfKey(&merged, key.Value)
		switch {
		case at < 0:
			merged.Content = append(merged.Content, key, value)
		case value.ShortTag() == "!!null":
			merged.Content = slices.Delete(merged.Content, at, at+2)
		case key.Value == namedList && namedList != "":
			merged.Content[at], merged.Content[at+1] = key, extendByName(merged.Content[at+1], value, key.Line)
		case value.Kind == yaml.MappingNode && merged.Content[at+1].Kind == yaml.MappingNode:
			merged.Content[at], merged.Content[at+1] = key, Extend(merged.Content[at+1], value, "", key.Line)
		default:
			merged.Content[at], merged.Content[at+1] = key, value
		}
	}
	return &merged
}

// extendByName puts items with new names last.
func extendByName(base, own *yaml.Node, line int) *yaml.Node {
	items := itemsOf(inherit(base, line))
	for _, item := range itemsOf(own) {
		item = resolve(item)
		name := nameOf(item)
		at := slices.IndexFunc(items, func(other *yaml.Node) bool { return isInherited(other) && nameOf(other) == name })
		if at < 0 || name == "" {
			items = append(items, item)
		} else {
			items[at] = Extend(items[at], item, "", item.Line)
		}
	}
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items, Line: line, Column: own.Column}
}

// inherit copies a value to a line. It expands aliases, so that a change in one place stays there.
func inherit(value *yaml.Node, line int) *yaml.Node {
	copied := *resolve(value)
	copied.Line, copied.Column = line, 0
	copied.Content = slices.Clone(copied.Content)
	for i, inner := range copied.Content {
		copied.Content[i] = inherit(inner, line)
	}
	return &copied
}

// isInherited relies on the parser counting columns from 1.
func isInherited(value *yaml.Node) bool { return value != nil && value.Column == 0 }

func resolve(value *yaml.Node) *yaml.Node {
	if value.Kind == yaml.AliasNode {
		return value.Alias
	}
	return value
}

func itemsOf(value *yaml.Node) []*yaml.Node {
	if value.Kind == yaml.SequenceNode {
		return value.Content
	}
	return []*yaml.Node{value}
}

func nameOf(item *yaml.Node) string { return Root(item, "").Get("name").Text() }

func indexOfKey(mapping *yaml.Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}
