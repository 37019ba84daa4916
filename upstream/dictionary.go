package upstream

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// dictionarySpecs are a profile's dictionaries. They are compiled when they are read,
// since only then is it known which of them share a request.
type dictionarySpecs struct {
	node   yamlnode.Node
	shared shared
}

// declareDictionaries checks the dictionaries, and makes their names known to the vocabulary.
func declareDictionaries(n yamlnode.Node, s shared) dictionarySpecs {
	specs := dictionarySpecs{n, s}
	for _, entry := range n.Entries() {
		s.vocabulary.Declare(entry)
	}
	for _, entry := range n.Entries() {
		entry.Only("key", slices.Concat(listingKeys, []string{"each", "key", "value"})...)
		specs.compile([]mapping.DictionaryID{{Name: entry.Name()}})
	}
	return specs
}

// byRequest groups the dictionaries that one request serves.
func (specs dictionarySpecs) byRequest(ids []mapping.DictionaryID) (groups [][]mapping.DictionaryID) {
	var requests []string
	for _, id := range ids {
		asked := ""
		for _, key := range listingKeys {
			n := specs.node.Get(id.Name).Get(key)
			if asked += canonical(n) + ","; n.Holds(request.LanguagePlaceholder) {
				asked += strconv.Itoa(id.Language)
			}
		}
		if !slices.Contains(requests, asked) {
			requests, groups = append(requests, asked), append(groups, nil)
		}
		i := slices.Index(requests, asked)
		groups[i] = append(groups[i], id)
	}
	return groups
}

// canonical is the same for values that differ only in layout or order of keys.
func canonical(n yamlnode.Node) string {
	var parts []string
	switch {
	case n.IsMap():
		for _, entry := range n.Entries() {
			parts = append(parts, strconv.Quote(entry.Name())+canonical(entry))
		}
		slices.Sort(parts)
		return fmt.Sprintf("{%s}", parts)
	case n.IsList():
		for _, item := range n.Items() {
			parts = append(parts, canonical(item))
		}
		return fmt.Sprint(parts)
	default:
		return strconv.Quote(n.Text())
	}
}

// label names dictionaries in a message.
func (specs dictionarySpecs) label(ids ...mapping.DictionaryID) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		if names[i] = id.Name; id.Language > 0 {
			names[i] += " in " + specs.shared.languages[id.Language].name
		}
	}
	return "dictionary " + strings.Join(names, " and ")
}

// compile returns the request that the dictionaries share, and the entries of each. The first one's list is paged.
func (specs dictionarySpecs) compile(ids []mapping.DictionaryID) (*listing, []*mapping.Entries) {
	s := specs.shared
	s.language = ids[0].Language
	l := compilePaging(specs.node.Get(ids[0].Name), s, specs.label(ids...))
	entries := make([]*mapping.Entries, len(ids))
	for i, id := range ids {
		entries[i] = s.vocabulary.In(id.Language).CompileEntries(s.languages[id.Language].in(specs.node.Get(id.Name)), l.schema.Root())
	}
	l.items, l.itemKey = entries[0].Each, entries[0].Key
	l.schema.Seal()
	return l, entries
}

// HasDictionaries reports whether the profile declares any, used or not.
func (p *Profile) HasDictionaries() bool { return len(p.dictionaries.node.Entries()) > 0 }

// dictionariesOf returns those that the calls' tables use, each once.
func dictionariesOf(calls []*call) (used []mapping.DictionaryID) {
	for _, c := range calls {
		for _, tables := range c.tables {
			if tables != nil {
				used = union(used, tables.Dictionaries())
			}
		}
	}
	return used
}

func union(ids, more []mapping.DictionaryID) []mapping.DictionaryID {
	for _, id := range more {
		if !slices.Contains(ids, id) {
			ids = append(slices.Clip(ids), id)
		}
	}
	return ids
}
