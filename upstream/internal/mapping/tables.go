// Package mapping turns scanned replies into a hotel's record, as the tables of
// a profile's calls say.
package mapping

import (
	"slices"

	"hotelsync/hotel"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/yamlnode"
)

// Vocabulary is what all the calls of a profile share.
type Vocabulary struct {
	lookups     map[string]map[string][]byte
	nullMarkers []string
}

// NewVocabulary reads a profile's lookups and null_if.
func NewVocabulary(lookups, nullMarkers yamlnode.Node) *Vocabulary {
	v := &Vocabulary{lookups: map[string]map[string][]byte{}, nullMarkers: texts(nullMarkers)}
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
	Feeds     hotel.Tables
	GivesName bool
	sources   []source
}

// source gives rows of one table.
type source struct {
	table    hotel.Table
	each     *jsonpath.Path // nil gives one row from the hotel itself
	where    jsonpath.Condition
	inputs   []hotel.Column // kept here, since Table.Inputs copies them on every call
	columns  []value        // one for each input; nil if not mapped
	required int            // the index of the input that a row cannot do without
}

// Compile reads a call's tables, whose paths start at the hotel in scope.
func (v *Vocabulary) Compile(n yamlnode.Node, scope jsonpath.Scope) *Tables {
	var names []string
	tables := &Tables{}
	for table := range (hotel.All &^ hotel.Summaries.Set()).Each() {
		names = append(names, table.String())
		for _, item := range n.Get(table.String()).Items() {
			s := v.compileSource(item, table, scope)
			tables.sources = append(tables.sources, s)
			tables.Feeds |= table.Set()
			tables.GivesName = tables.GivesName || table == hotel.Hotels && s.columns[0] != nil
		}
	}
	if summaries := n.Get(hotel.Summaries.String()); summaries.Present() {
		summaries.Fail("is worked out from the other tables; leave it out")
	}
	n.Only("table", names...)
	return tables
}

func (v *Vocabulary) compileSource(n yamlnode.Node, table hotel.Table, scope jsonpath.Scope) source {
	s := source{table: table, inputs: table.Inputs()}
	s.required = max(0, slices.IndexFunc(s.inputs, func(input hotel.Column) bool { return input.Required }))
	if each := n.Get("each"); each.Present() {
		var err error
		s.each, scope, err = scope.Rows(each.Text())
		each.Check(err)
	}
	s.where = Condition(n.Get("where"), scope)

	var known []string
	for _, input := range s.inputs {
		known = append(known, input.Name)
		column := n.Get(input.Name)
		var compiled value
		if slices.ContainsFunc(n.Entries(), func(e yamlnode.Node) bool { return e.Name() == input.Name }) {
			compiled = v.value(column, scope)
		} else if input.Required && !merged(table) {
			n.Fail("needs the column %s", input.Name)
		}
		s.columns = append(s.columns, compiled)
	}
	if table == hotel.Ratings && n.Get("score").Present() && !n.Get("scale").Present() {
		n.Fail("a score needs its scale, such as scale: {value: 5}")
	}
	n.Only("column", append(known, "each", "where")...)
	return s
}

// merged reports whether the table's sources fill the columns of a single row.
func merged(t hotel.Table) bool { return t == hotel.Hotels || t == hotel.Locations }
