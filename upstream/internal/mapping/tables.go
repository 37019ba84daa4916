// Package mapping turns scanned replies into a hotel's record, as the tables of
// a profile's calls say.
package mapping

import (
	"slices"
	"strings"
	"time"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// Vocabulary is what all the calls of a profile share.
type Vocabulary struct {
	// Zones are the named time zones of the columns compiled so far.
	Zones map[string]*time.Location

	model       *model.Model // nil if the profile's is faulty
	lookups     map[string]map[string][]byte
	nullMarkers []string

	dictionaries map[string]bool // whether each depends on the language
	language     int
	used         *[]DictionaryID // by the column that is being compiled; nil outside a column
}

// NewVocabulary reads a profile's lookups and null_if.
func NewVocabulary(m *model.Model, lookups, nullMarkers yamlnode.Node) *Vocabulary {
	v := &Vocabulary{Zones: map[string]*time.Location{}, model: m, lookups: map[string]map[string][]byte{}, nullMarkers: texts(nullMarkers), dictionaries: map[string]bool{}}
	for _, table := range lookups.Entries() {
		v.lookups[table.Name()] = lookupTable(table)
	}
	return v
}

func lookupTable(n yamlnode.Node) map[string][]byte {
	table := map[string][]byte{}
	for _, entry := range n.Entries() {
		table[entry.Name()] = []byte(entry.Text())
	}
	return table
}

func texts(n yamlnode.Node) []string {
	var all []string
	for _, item := range n.Items() {
		all = append(all, item.Text())
	}
	return all
}

// Tables is what one call's reply feeds.
type Tables struct {
	Feeds model.Set
	// ProvesHotel says that the reply must give a value without which the hotel is not stored, such as its name.
	ProvesHotel bool
	sources     []source
	firstOnly   []firstOnly
}

// source gives rows of one table.
type source struct {
	id            sourceID
	table         *model.Table
	each          *jsonpath.Path // nil gives one row from the hotel itself
	key           *jsonpath.Path // set if an object's members are matched to their translations by their keys
	where         jsonpath.Condition
	columns       []value          // one for each input; nil if not mapped
	dictionaries  [][]DictionaryID // those of each column
	namesLanguage bool

	sort             []value // nil keeps the order of the reply
	sortDictionaries []DictionaryID
}

// sourceID is the same for a source in every language.
type sourceID struct{ call, index int }

// keywords are a source's own keys. A column of such a name is written with columnPrefix.
var keywords = []string{"each", "split", "where", "sort"}

const columnPrefix = "column."

// Compile reads the tables of the profile's call-th call, whose paths start at the hotel in scope.
func (v *Vocabulary) Compile(n yamlnode.Node, call int, scope jsonpath.Scope) *Tables {
	if v.model == nil {
		return &Tables{ProvesHotel: true} // the model's fault is reported, and none that follows from it
	}
	var names []string
	tables := &Tables{}
	for _, table := range v.model.Tables {
		sources := n.Get(table.Name)
		if sources.Present() && table.Inputs == nil && (table.Derived || table.Translates != nil) {
			sources.Fail("is worked out from the other tables; leave it out")
			continue
		}
		if len(table.Inputs) > 0 || !table.Derived && table.Translates == nil {
			names = append(names, table.Name)
		}
		for _, item := range sources.Items() {
			s := v.compileSource(item, table, scope)
			s.id = sourceID{call, len(tables.sources)}
			tables.sources = append(tables.sources, s)
			tables.firstOnly = append(tables.firstOnly, firstOnlyColumns(item, table)...)
			tables.Feeds |= table.Set()
			tables.ProvesHotel = tables.ProvesHotel || table == v.model.Main && readsRequired(item, table)
		}
	}
	n.Only("table", names...)
	return tables
}

func readsRequired(n yamlnode.Node, table *model.Table) bool {
	return slices.ContainsFunc(table.Inputs, func(input model.Column) bool {
		column := n.Get(keyOf(input))
		return input.Required && column.Present() && !canBeEmptyText(column) && (input.Name == "name" || !column.Has("value") && !column.Has("test"))
	})
}

func canBeEmptyText(column yamlnode.Node) bool {
	switch {
	case column.IsList():
		return slices.ContainsFunc(column.Items(), canBeEmptyText)
	case column.Has("path"):
		return canBeEmptyText(column.Get("path"))
	}
	return column.Has("value") && column.Get("value").Text() == ""
}

func (v *Vocabulary) compileSource(n yamlnode.Node, table *model.Table, scope jsonpath.Scope) source {
	s := source{table: table, namesLanguage: n.Holds(request.LanguagePlaceholder)}
	split := n.Get("split")
	if split.Present() && (split.Text() == "" || !n.Has("each")) {
		split.Fail("takes a separator, and needs each, the path of the text to cut; write a column of that name as column.split")
	}
	if each := n.Get("each"); each.Present() {
		s.each, scope = compileEach(each, split, scope)
		if v.model.Spec.Translated && table.Positioned && table.Translations != nil && strings.HasSuffix(each.Text(), "*") && !split.Present() && !n.Has("where") && !n.Has("sort") {
			s.key, _ = scope.Path("~") // valid in any scope
		}
	}
	s.where = Condition(n.Get("where"), scope)
	v.compileSort(n.Get("sort"), &s, scope)

	var known []string
	for _, input := range table.Inputs {
		key := keyOf(input)
		var compiled value
		column := *v
		column.used = new([]DictionaryID)
		switch {
		case n.Has(key) && input.Type.TakesJSON():
			compiled = column.json(n.Get(key), scope)
		case n.Has(key):
			compiled = column.column(n.Get(key), scope)
		case n.Has(input.Name):
			n.Get(input.Name).Fail("is a key of every source; write the column of that name as %s", key)
		case input.Required && !merged(table):
			n.Fail("needs the column %s", key)
		}
		known, s.columns, s.dictionaries = append(known, key), append(s.columns, compiled), append(s.dictionaries, *column.used)
	}
	if table.Derived && n.Get("score").Present() && !n.Get("scale").Present() {
		n.Fail("a score needs its scale, such as scale: {value: 5}")
	}
	for _, declared := range v.model.Spec.Tables {
		if declared.Name == table.Name {
			for _, name := range declared.Spared {
				known = append(known, keyOf(model.Column{Name: name}))
			}
		}
	}
	n.Only("column", append(known, keywords...)...)
	return s
}

// compileEach returns the path to a source's items, and the scope of one.
func compileEach(each, split yamlnode.Node, scope jsonpath.Scope) (*jsonpath.Path, jsonpath.Scope) {
	if split.Present() {
		path, inner, err := scope.Pieces(each.Text(), split.Text())
		each.Check(err)
		return path, inner
	}
	path, inner, err := scope.Rows(each.Text())
	each.Check(err)
	return path, inner
}

func keyOf(input model.Column) string {
	if slices.Contains(keywords, input.Name) {
		return columnPrefix + input.Name
	}
	return input.Name
}

// merged reports whether the table's sources fill the columns of a single row.
func merged(t *model.Table) bool { return !t.Many() && !t.Derived }
