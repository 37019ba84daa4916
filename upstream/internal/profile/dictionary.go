package profile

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
		entry.Only("key", slices.Concat(listingKeys, []string{"each", "key", "value", "ask"})...)
		id := mapping.DictionaryID{Name: entry.Name()}
		specs.Compile([]mapping.DictionaryID{id})
		if specs.CanAsk(id) {
			specs.CompileAsk(id)
		}
	}
	return specs
}

// ByRequest groups the dictionaries that one request serves.
func (specs dictionarySpecs) ByRequest(ids []mapping.DictionaryID) (groups [][]mapping.DictionaryID) {
	var requests []string
	for _, id := range ids {
		asked := ""
		if specs.shared.headers.Holds(request.LanguagePlaceholder) {
			asked = strconv.Itoa(id.Language)
		}
		for _, key := range listingKeys {
			n := specs.node.Get(id.Name).Get(key)
			asked += canonical(n) + ","
			if n.Holds(request.LanguagePlaceholder) {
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

// Label names dictionaries in a message.
func (specs dictionarySpecs) Label(ids ...mapping.DictionaryID) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.Name
		if id.Language > 0 {
			names[i] += " in " + specs.shared.languages[id.Language].Name
		}
	}
	return "dictionary " + strings.Join(names, " and ")
}

// Compile returns the request that the dictionaries share, and the entries of each. The first one's list is paged.
func (specs dictionarySpecs) Compile(ids []mapping.DictionaryID) (*Listing, []*mapping.Entries) {
	s := specs.shared
	s.language = ids[0].Language
	l := compilePaging(specs.node.Get(ids[0].Name), s, specs.Label(ids...))
	entries := make([]*mapping.Entries, len(ids))
	for i, id := range ids {
		entries[i] = s.vocabulary.In(id.Language).CompileEntries(s.languages[id.Language].in(specs.node.Get(id.Name)), l.Schema.Root())
	}
	l.items, l.ItemKey = entries[0].Each, entries[0].Key
	l.Schema.Seal()
	return l, entries
}

// CanAsk reports whether the dictionary has a request for a code that it lacks.
func (specs dictionarySpecs) CanAsk(id mapping.DictionaryID) bool {
	return specs.node.Get(id.Name).Get("ask").Present()
}

// CompileAsk returns that request, whose reply has the dictionary's form.
func (specs dictionarySpecs) CompileAsk(id mapping.DictionaryID) (*Listing, *mapping.Entries) {
	s, dictionary := specs.shared, specs.node.Get(id.Name)
	s.language = id.Language
	ask := dictionary.Get("ask").Only("key", routeKeys...)
	l := compilePaging(ask, s, "call for a code of the "+specs.Label(id), "value")
	if !l.Request.Uses("value") {
		ask.Fail("its path, query or body must hold {value}, the code that is asked for")
	}
	entries := s.vocabulary.In(id.Language).CompileEntries(s.inLanguage(dictionary), l.Schema.Root())
	l.items, l.ItemKey = entries.Each, entries.Key
	l.Schema.Seal()
	return l, entries
}

// HasDictionaries reports whether the profile declares any, used or not.
func (p *Profile) HasDictionaries() bool { return len(p.Dictionaries.node.Entries()) > 0 }

// dictionariesOf returns those that the calls' tables use, each once.
func dictionariesOf(calls []*Call) (used []mapping.DictionaryID) {
	for _, c := range calls {
		for _, tables := range c.Tables {
			if tables != nil {
				used = Union(used, tables.Dictionaries())
			}
		}
	}
	return used
}

func Union(ids, more []mapping.DictionaryID) []mapping.DictionaryID {
	for _, id := range more {
		if !slices.Contains(ids, id) {
			ids = append(slices.Clip(ids), id)
		}
	}
	return ids
}
