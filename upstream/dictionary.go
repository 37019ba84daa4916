package upstream

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotelsync/upstream/internal/jsonpath"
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

// dictionary is one that has been read, in the form in which workers share it.
type dictionary struct {
	Name     string            `json:"name"`
	Language int               `json:"language"`
	Entries  map[string]string `json:"entries"`
}

// readSharing reads dictionaries that share a request.
func (c *Client) readSharing(ctx context.Context, ids []mapping.DictionaryID) ([]dictionary, error) {
	specs := c.profile.dictionaries
	l, entries := specs.compile(ids)
	read := make([]dictionary, len(ids))
	for i, id := range ids {
		read[i] = dictionary{id.Name, id.Language, map[string]string{}}
	}
	exhausted := false
	l.takePage = func(d *jsonpath.Document) {
		c.sender.redactor.Data(d)
		for i := range entries {
			entries[i].Read(d, read[i].Entries)
			exhausted = exhausted || d.Exhausted()
		}
	}
	do := func(ctx context.Context, q query) (*reply, error) { return c.do(ctx, q, withRetries) }
	switch count, err := (lister{c.sender, do}).readPages(ctx, l, map[string]string{}, func([]string) error { return nil }); {
	case err != nil:
		return nil, err
	case exhausted:
		return nil, fmt.Errorf("a page of the %s is too large for its filters", l.Label)
	case count.held < count.total:
		return nil, fmt.Errorf("the %s ended after %d of its %d entries; check its paging, or leave out a total that is only an estimate", l.Label, count.held, count.total)
	}
	for i, d := range read {
		if len(d.Entries) == 0 {
			return nil, fmt.Errorf("the %s came back empty; check its each, key and value", specs.label(ids[i]))
		}
	}
	return read, nil
}
