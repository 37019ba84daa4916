package upstream

import (
	"slices"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// call is a request that is made for every hotel.
type call struct {
	route
	optional bool
	maxIDs   int
	roots    []*jsonpath.Path   // where hotels stand in a reply
	id       *jsonpath.Path     // nil if replies do not name their hotel
	gone     jsonpath.Condition // on a hotel; nil if not given
	// tables has what the reply feeds in each language in use, or nil.
	tables   []*mapping.Tables
	language int // the one that the request is in
}

const notNamed = "the reply does not name the hotel"

// compileCall reads the profile's index-th call, in one language.
func compileCall(n yamlnode.Node, s shared, index int) *call {
	n.Only("key", slices.Concat(routeKeys, []string{"name", "optional", "max_ids", "root", "id", "gone", "tables"})...)
	c := &call{optional: n.Get("optional").Bool(), maxIDs: n.Get("max_ids").Count(1), language: s.language}
	c.route = compileRoute(n, s, compileName(n.Get("name"))+" call", "id", "ids")
	c.Index, c.canBeGone, c.check = index, index == 0 || c.optional, c.findHotels
	if s.language > 0 {
		c.Label += " in " + s.languages[s.language].name
	}

	scope := c.schema.Root()
	for _, root := range s.inLanguage(n.Get("root")).Items() {
		path, err := scope.Path(root.Text())
		root.Check(err)
		c.roots = append(c.roots, path)
	}
	if c.roots == nil {
		whole, _ := scope.Path("$")
		c.roots = append(c.roots, whole)
	}
	scope = c.schema.Within(c.roots)
	c.id = optionalPath(s.inLanguage(n.Get("id")), scope)
	c.gone = mapping.Condition(s.inLanguage(n.Get("gone")), scope)
	c.compileTables(n.Get("tables"), s, scope)
	c.schema.Seal()
	if s.language == 0 {
		c.validate(n, index == 0)
	}
	return c
}

// perLanguage reports whether each language has a request of its own. If not, one reply serves them all.
func (c *call) perLanguage() bool { return c.request.Uses("language") }

func (c *call) compileTables(n yamlnode.Node, s shared, scope jsonpath.Scope) {
	c.tables = make([]*mapping.Tables, len(s.languages))
	for i, language := range s.languages {
		if i != c.language && c.perLanguage() {
			continue
		}
		if c.tables[i] = s.vocabulary.In(i).Compile(language.in(n), c.Index, scope); i > 0 {
			c.tables[i] = c.tables[i].InFurtherLanguage(c.perLanguage())
		}
	}
}

func optionalPath(n yamlnode.Node, scope jsonpath.Scope) *jsonpath.Path {
	if !n.Present() {
		return nil
	}
	path, err := scope.Path(n.Text())
	n.Check(err)
	return path
}

func (c *call) validate(n yamlnode.Node, first bool) {
	switch one, many := c.request.Uses("id"), c.request.Uses("ids"); {
	case one == many:
		n.Get("path").Fail("the path, query or body must hold either {id} or {ids}")
	case many && !n.Get("max_ids").Present():
		n.Fail("{ids} needs max_ids, the most that one request takes")
	case one && c.maxIDs > 1:
		n.Get("max_ids").Fail("needs {ids} in place of {id}")
	case many && c.id == nil:
		n.Fail("a reply for many hotels needs id, the path to each one's id")
	}
	if root := n.Get("root"); root.Holds(request.LanguagePlaceholder) && !c.perLanguage() {
		root.Fail("can hold {language} only if the request does; put it in the tables' paths")
	}
	if first && c.optional {
		n.Get("optional").Fail("the first call says whether a hotel is gone, so it cannot be optional")
	}
	if len(n.Get("tables").Entries()) == 0 {
		n.Fail("a call without tables only costs quota; give it tables or remove it")
	}
	if c.id == nil && c.expect == nil && !n.Get("root").Present() && !c.tables[0].ProvesHotel {
		n.Fail("needs id, root or expect, or an error sent with status 200 would pass for a hotel with no rows")
	}
}

// eachHotel yields the hotels in a reply, each with its id if it has one.
func (c *call) eachHotel(d *jsonpath.Document, yield func(id []byte, hotel jsonpath.Value)) {
	var spare [4]jsonpath.Value
	hotels := spare[:0]
	d.Enter(jsonpath.Root)
	for _, root := range c.roots {
		root.Each(d, func(v jsonpath.Value) bool {
			if d.Kind(v) >= jsonpath.Array {
				hotels = append(hotels, v)
			}
			return true
		})
	}
	for _, v := range hotels {
		var id []byte
		if c.id != nil {
			d.Enter(v)
			id = d.Text(c.id.First(d))
		}
		yield(id, v)
	}
}

// isGone reports whether a hotel in a reply meets the call's gone.
func (c *call) isGone(d *jsonpath.Document, hotel jsonpath.Value) bool {
	if c.gone == nil {
		return false
	}
	d.Enter(hotel)
	return c.gone(d)
}

// findHotels fills r.hotels with those that were asked for. A reply for many may leave some out.
func (c *call) findHotels(r *reply) string {
	r.hotels = append(r.spare[:0], make([]jsonpath.Value, len(r.ids))...)
	found := false
	c.eachHotel(r.document, func(named []byte, hotel jsonpath.Value) {
		for i, id := range r.ids {
			if r.hotels[i] == 0 && (c.id == nil || id == string(named)) {
				r.hotels[i], found = hotel, true
			}
		}
	})
	if !found {
		return notNamed
	}
	return ""
}
