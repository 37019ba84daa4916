package profile

import (
	"slices"

	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/yamlnode"
)

const routeID, routeBulk = "id", "bulk"

// Bulk is a profile's source of whole hotels: pages, or a file.
type Bulk struct {
	Paged       bool
	Compression string
	// Sources has one for each language in use if the request holds {language}, and else one for all.
	Sources []*BulkSource
}

// BulkSource is the request for pages, a file or a file's link, in one language.
type BulkSource struct {
	*Listing
	Link       *jsonpath.Path // nil unless the reply links to a file
	ListPath   split.ListPath // the members that lead to a page's list
	Line, Item *EntryShape    // for a hotel by itself, and for one that is Wrapped; Item is nil without a root
	Layout     bulk.Layout    // of the file, or of one that stands in for the pages
}

// EntryShape is how hotels are read from a file's line, or from a page's item.
type EntryShape struct {
	*Call
	Whole  *mapping.Tables // all the tables in a further language's own reply, which number its rows
	IDOnly *Call           // for an entry with too many values
}

// HasListing reports whether the supplier lists ids.
func (p *Profile) HasListing() bool { return p.Listing != nil }

// HasCalls reports whether a hotel can be fetched by its id.
func (p *Profile) HasCalls() bool { return len(p.Calls) > 0 }

// HasBulk reports whether whole hotels come in pages or a file.
func (p *Profile) HasBulk() bool { return p.Bulk != nil }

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
	fileKeys := []string{"file", "format", "compression"}
	n.Only("key", slices.Concat(listingKeys, fileKeys, []string{"root", "for_each", "id", "gone", "tables"})...)
	b := &Bulk{Paged: !n.Get("file").Present() && !n.Get("format").Present(), Compression: n.Get("compression").Choice(bulk.Uncompressed, bulk.Gzipped, bulk.Zstandard, bulk.Zipped)}
	if b.Paged && n.Get("compression").Present() {
		n.Get("compression").Fail("goes only with file or format, which say that the source is a file")
	} else if b.Paged && !n.Get("root").Present() {
		n.Fail("needs root, the path to a page's hotels; or format, if the reply is a file; or file, the path to a file's link")
	}
	for _, key := range pagingKeys {
		if !b.Paged && n.Get(key).Present() {
			n.Get(key).Fail("is for pages, and cannot stand beside file or format")
		}
	}
	var calls []*Call
	for s.language = range p.Languages {
		source := compileBulkSource(n, s, b.Paged)
		b.Sources, calls = append(b.Sources, source), append(calls, source.Line.Call)
		if !source.Line.perLanguage() {
			break
		}
	}
	if first := calls[0].Tables[:1]; p.model != nil {
		mapping.CheckFed(n.Get("tables").Required(), p.model, first, first)
	}
	p.Bulk, p.BulkDictionaries = b, dictionariesOf(calls)
	for _, source := range b.Sources[1:] {
		p.BulkDictionaries = Union(p.BulkDictionaries, source.Line.Whole.Dictionaries())
	}
}

func compileBulkSource(n yamlnode.Node, s shared, paged bool) *BulkSource {
	label, forEach := "bulk request", n.Get("for_each")
	if s.language > 0 {
		label += " in " + s.languages[s.language].Name
	}
	var placeholders []string
	if forEach.Present() {
		placeholders = []string{"value"}
	}
	source := &BulkSource{}
	if paged {
		root := s.inLanguage(n.Get("root"))
		source.Listing = compilePages(n, s, label, "root", placeholders...)
		source.ListPath = compileListPath(root, source.Schema, source.items)
		source.Layout = bulk.Layout{Format: bulk.JSON, List: &source.ListPath, MayBeAtTop: true}
		if s.xml {
			source.Layout.Format = bulk.XML
		}
		source.Item, source.Line = compileEntryShape(n, s, source.Route, root.Text()), compileEntryShape(n, s, source.Route, "$")
	} else {
		source.compileFile(n, s, compileRoute(n, s, label, placeholders...))
	}
	source.compileForEach(forEach, s, "bulk's", "bulk's")
	return source
}

func compileEntryShape(n yamlnode.Node, s shared, of Route, root string) *EntryShape {
	naming := func() (*Call, jsonpath.Scope) {
		c := &Call{Route: Route{Request: of.Request, Schema: s.newSchema()}, Language: s.language}
		path, _ := c.Schema.Root().Path(root) // the page's own schema has checked it
		c.Roots = []*jsonpath.Path{path}
		scope := c.Schema.Within(c.Roots)
		c.ID = optionalPath(s.inLanguage(n.Get("id")).Required(), scope)
		return c, scope
	}
	c, scope := naming()
	c.gone = mapping.Condition(s.inLanguage(n.Get("gone")), scope)
	c.compileTables(n.Get("tables"), s, scope)
	shape := &EntryShape{Call: c}
	if s.language > 0 {
		shape.Whole = s.vocabulary.In(s.language).Compile(s.inLanguage(n.Get("tables")), c.Index, scope)
	}
	c.Schema.Seal()
	shape.IDOnly, _ = naming()
	shape.IDOnly.Schema.Seal()
	return shape
}

func (b *Bulk) translates() bool {
	return b != nil && slices.ContainsFunc(b.Sources, func(s *BulkSource) bool {
		return slices.ContainsFunc(s.Line.Tables[1:], func(t *mapping.Tables) bool { return t != nil && t.Feeds != 0 })
	})
}
