package profile

import (
	"slices"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// Call is a request that is made for every hotel.
type Call struct {
	Route
	Optional bool
	MaxIDs   int
	Roots    []*jsonpath.Path   // where hotels stand in a reply
	ID       *jsonpath.Path     // nil if replies do not name their hotel
	gone     jsonpath.Condition // on a hotel; nil if not given
	// Tables has what the reply feeds in each language in use, or nil.
	Tables   []*mapping.Tables
	Language int // the one that the request is in
}

const NotNamed = "the reply does not name the hotel"

// compileCall reads the profile's index-th call, in one language.
func compileCall(n yamlnode.Node, s shared, index int) *Call {
	n.Only("key", slices.Concat(routeKeys, []string{"name", "optional", "max_ids", "root", "id", "gone", "tables"})...)
	c := &Call{Optional: n.Get("optional").Bool(), MaxIDs: n.Get("max_ids").Count(1), Language: s.language}
	c.Route = compileRoute(n, s, compileName(n.Get("name"))+" call", "id", "ids")
	c.Index, c.canBeGone, c.check = index, index == 0 || c.Optional, c.findHotels
	if s.language > 0 {
		c.Label += " in " + s.languages[s.language].Name
		c.canBeGone, c.canBeEmpty = true, true
	}

	scope := c.Schema.Root()
	for _, root := range s.inLanguage(n.Get("root")).Items() {
		path, err := scope.Path(root.Text())
		root.Check(err)
		c.Roots = append(c.Roots, path)
	}
	if c.Roots == nil {
		whole, _ := scope.Path("$")
		c.Roots = append(c.Roots, whole)
	}
	scope = c.Schema.Within(c.Roots)
	c.ID = optionalPath(s.inLanguage(n.Get("id")), scope)
	c.gone = mapping.Condition(s.inLanguage(n.Get("gone")), scope)
	c.compileTables(n.Get("tables"), s, scope)
	c.Schema.Seal()
	if s.language == 0 {
		c.validate(n, index == 0)
	}
	return c
}

// perLanguage reports whether each language has a request of its own. If not, one reply serves them all.
func (c *Call) perLanguage() bool { return c.Request.Uses("language") }

func (c *Call) compileTables(n yamlnode.Node, s shared, scope jsonpath.Scope) {
	c.Tables = make([]*mapping.Tables, len(s.languages))
	for i, language := range s.languages {
		if i != c.Language && c.perLanguage() {
			continue
		}
		c.Tables[i] = s.vocabulary.In(i).Compile(language.in(n), c.Index, scope)
		if i > 0 {
			c.Tables[i] = c.Tables[i].InFurtherLanguage(c.perLanguage())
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

func (c *Call) validate(n yamlnode.Node, first bool) {
	switch one, many := c.Request.Uses("id"), c.Request.Uses("ids"); {
	case one == many:
		n.Get("path").Fail("the path, query or body must hold either {id} or {ids}")
	case many && !n.Get("max_ids").Present():
		n.Fail("{ids} needs max_ids, the most that one request takes")
	case one && c.MaxIDs > 1:
		n.Get("max_ids").Fail("needs {ids} in place of {id}")
	case many && c.ID == nil:
		n.Fail("a reply for many hotels needs id, the path to each one's id")
	}
	if root := n.Get("root"); root.Holds(request.LanguagePlaceholder) && !c.perLanguage() {
		root.Fail("can hold {language} only if the request does; put it in the tables' paths")
	}
	if first && c.Optional {
		n.Get("optional").Fail("the first call says whether a hotel is gone, so it cannot be optional")
	}
	if len(n.Get("tables").Entries()) == 0 {
		n.Fail("a call without tables only costs quota; give it tables or remove it")
	}
	if c.ID == nil && c.expect == nil && !n.Get("root").Present() && !c.Tables[0].ProvesHotel {
		n.Fail("needs id, root or expect, or an error sent with status 200 would pass for a hotel with no rows")
	}
}

// EachHotel yields the hotels in a reply, each with its id if it has one.
func (c *Call) EachHotel(d *jsonpath.Document, yield func(id []byte, hotel jsonpath.Value)) {
	var spare [4]jsonpath.Value
	hotels := spare[:0]
	d.Enter(jsonpath.Root)
	for _, root := range c.Roots {
		root.Each(d, func(v jsonpath.Value) bool {
			if d.HasParts(v) {
				hotels = append(hotels, v)
			}
			return true
		})
	}
	for _, v := range hotels {
		var id []byte
		if c.ID != nil {
			d.Enter(v)
			id = d.Text(c.ID.First(d))
		}
		yield(id, v)
	}
}

// IsGone reports whether a hotel in a reply meets the call's gone.
func (c *Call) IsGone(d *jsonpath.Document, hotel jsonpath.Value) bool {
	if c.gone == nil {
		return false
	}
	d.Enter(hotel)
	return c.gone(d)
}

// findHotels fills r.Hotels with those that were asked for. A reply for many may leave some out,
// and in a further language all.
func (c *Call) findHotels(r *Reply) string {
	r.Hotels = append(r.spare[:0], make([]jsonpath.Value, len(r.IDs))...)
	found := false
	c.EachHotel(r.Document, func(named []byte, hotel jsonpath.Value) {
		for i, id := range r.IDs {
			if r.Hotels[i] == 0 && (c.ID == nil || id == string(named)) {
				r.Hotels[i], found = hotel, true
			}
		}
	})
	if found || c.Language > 0 && c.holdsEmptyList(r.Document) {
		return ""
	}
	return NotNamed
}

func (c *Call) holdsEmptyList(d *jsonpath.Document) bool {
	d.Enter(jsonpath.Root)
	return slices.ContainsFunc(c.Roots, func(root *jsonpath.Path) bool {
		return root.Many() && d.Kind(root.Container(d)) >= jsonpath.Array && root.CountItems(d) == 0
	})
}
