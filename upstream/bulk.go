package upstream

import (
	"slices"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/yamlnode"
)

const routeID, routeBulk = "id", "bulk"

// bulk is a profile's source of whole hotels: pages, or a file of JSON Lines.
type bulk struct {
	paged       bool
	compression string
	// sources has one for each language in use if the request holds {language}, and else one for all.
	sources []*bulkSource
}

// bulkSource is the request for pages, or for a file's link, in one language.
type bulkSource struct {
	*listing
	link       *jsonpath.Path // nil for pages
	lead       split.Lead     // the members that lead to a page's list
	line, item *entryShape    // item is nil for a file
}

// entryShape is how hotels are read from a file's line, or from a page's item.
type entryShape struct {
	*call
	whole  *mapping.Tables // all the tables in a further language's own reply, which number its rows
	idOnly *call           // for an entry with too many values
}

// HasListing reports whether the supplier lists ids.
func (p *Profile) HasListing() bool { return p.listing != nil }

// HasCalls reports whether a hotel can be fetched by its id.
func (p *Profile) HasCalls() bool { return len(p.calls) > 0 }

// HasBulk reports whether whole hotels come in pages or a file.
func (p *Profile) HasBulk() bool { return p.bulk != nil }

// Route returns how a full sync goes unless it is told otherwise: "id" or "bulk".
func (p *Profile) Route() string { return p.route }

// chooseRoute also checks which of listing, calls and bulk stand together.
func chooseRoute(n yamlnode.Node, mappingOnly bool) string {
	listing, calls, whole, route := n.Get("listing"), n.Get("calls"), n.Get("bulk"), n.Get("route")
	chosen := route.Choice(routeID, routeBulk)
	switch {
	case !whole.Present() && !listing.Present() && !calls.Present():
		n.Fail("needs listing and calls, or bulk")
	case !whole.Present() && !listing.Present() && mappingOnly:
	case !whole.Present() && !listing.Present():
		listing.Fail("is required, unless the profile has bulk")
	case listing.Present() && !calls.Present():
		calls.Fail("is required beside listing, which gives only ids")
	case route.Text() == routeBulk && !whole.Present():
		route.Fail("the route bulk needs the key bulk")
	case route.Text() == routeID && !listing.Present():
		route.Fail("the route id needs listing and calls")
	case !listing.Present():
		return routeBulk
	}
	return chosen
}

func (p *Profile) compileBulk(n yamlnode.Node, s shared) {
	if !n.Present() {
		return
	}
	pageKeys, fileKeys := append([]string{"root"}, pagingKeys...), []string{"file", "compression"}
	n.Only("key", slices.Concat(listingKeys, fileKeys, []string{"root", "for_each", "id", "gone", "tables"})...)
	b := &bulk{paged: !n.Get("file").Present(), compression: n.Get("compression").Choice(uncompressed, gzipped, zstandard)}
	if b.paged && n.Get("compression").Present() {
		n.Get("compression").Fail("goes only with file, the path to the file's link in the reply")
	} else if b.paged && !n.Get("root").Present() {
		n.Fail("needs root, the path to a page's hotels, or file, the path to a file's link")
	}
	for _, key := range pageKeys {
		if !b.paged && n.Get(key).Present() {
			n.Get(key).Fail("is for pages, and cannot stand beside file")
		}
	}
	var calls []*call
	for s.language = range p.languages {
		source := compileBulkSource(n, s, b.paged)
		if b.sources, calls = append(b.sources, source), append(calls, source.line.call); !source.line.perLanguage() {
			break
		}
	}
	if first := calls[0].tables[:1]; p.model != nil {
		mapping.CheckFed(n.Get("tables").Required(), p.model, first, first)
	}
	p.bulk, p.bulkDictionaries = b, dictionariesOf(calls)
	for _, source := range b.sources[1:] {
		p.bulkDictionaries = union(p.bulkDictionaries, source.line.whole.Dictionaries())
	}
}

func compileBulkSource(n yamlnode.Node, s shared, paged bool) *bulkSource {
	label, forEach := "bulk request", n.Get("for_each")
	if s.language > 0 {
		label += " in " + s.languages[s.language].name
	}
	var placeholders []string
	if forEach.Present() {
		placeholders = []string{"value"}
	}
	source := &bulkSource{}
	if root := s.inLanguage(n.Get("root")); paged {
		source.listing = compilePages(n, s, label, "root", placeholders...)
		var ok bool
		if source.lead.Names, ok = source.schema.Lead(source.items); !ok {
			root.Fail("must reach a list by names alone, as in data.hotels[*]")
		}
		source.lead.Lone = ok && source.schema.TakesLone(source.items)
		source.item = compileEntryShape(n, s, source.route, root.Text())
	} else {
		source.listing = &listing{route: compileRoute(n, s, label, placeholders...)}
		source.link = optionalPath(s.inLanguage(n.Get("file")), source.schema.Root())
		source.check, source.givesLink = source.checkLink, true
		source.schema.Seal()
	}
	source.line = compileEntryShape(n, s, source.route, "$")
	if forEach.Present() && s.language == 0 {
		forEach.Only("key", slices.Concat(listingKeys, []string{"values"})...)
		source.forEach = compilePages(forEach, s, "bulk's for_each call", "values")
		if !source.request.Uses("value") {
			forEach.Fail("bulk's path, query or body must hold {value}")
		}
	}
	return source
}

func compileEntryShape(n yamlnode.Node, s shared, of route, root string) *entryShape {
	naming := func() (*call, jsonpath.Scope) {
		c := &call{route: route{request: of.request, schema: s.newSchema()}, language: s.language}
		path, _ := c.schema.Root().Path(root) // the page's own schema has checked it
		c.roots = []*jsonpath.Path{path}
		scope := c.schema.Within(c.roots)
		c.id = optionalPath(s.inLanguage(n.Get("id")).Required(), scope)
		return c, scope
	}
	c, scope := naming()
	c.gone = mapping.Condition(s.inLanguage(n.Get("gone")), scope)
	c.compileTables(n.Get("tables"), s, scope)
	shape := &entryShape{call: c}
	if s.language > 0 {
		shape.whole = s.vocabulary.In(s.language).Compile(s.inLanguage(n.Get("tables")), c.Index, scope)
	}
	c.schema.Seal()
	shape.idOnly, _ = naming()
	shape.idOnly.schema.Seal()
	return shape
}

func (b *bulk) translates() bool {
	return b != nil && slices.ContainsFunc(b.sources, func(s *bulkSource) bool {
		return slices.ContainsFunc(s.line.tables[1:], func(t *mapping.Tables) bool { return t != nil && t.Feeds != 0 })
	})
}

func (s *bulkSource) checkLink(r *reply) string {
	if len(r.document.Text(s.link.First(r.document))) == 0 {
		return "the reply has no link where bulk's file points"
	}
	return ""
}
