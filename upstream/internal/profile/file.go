package profile

import (
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/yamlnode"
)

// compileFile reads the keys of a source that is a file: the reply itself, or what that links to.
func (source *BulkSource) compileFile(n yamlnode.Node, s shared, route Route) {
	source.Listing = &Listing{Route: route}
	source.GivesLink = true // also by a redirect
	source.Link = optionalPath(s.inLanguage(n.Get("file")), source.Schema.Root())
	source.check = source.checkLink
	if source.Link == nil {
		source.IsFile = true
		source.check = func(*Reply) string { return "the reply is not the file" }
		if n.Get("expect").Present() {
			n.Get("expect").Fail("cannot look into a file; it goes only with pages, or with file")
		}
	}
	source.Schema.Seal()

	source.Layout.Format = n.Get("format").Choice(bulk.JSON, bulk.CSV, bulk.XML)
	s.xml = source.Layout.Format == bulk.XML
	source.Line = compileEntryShape(n, s, source.Route, "$")
	root := s.inLanguage(n.Get("root"))
	switch {
	case source.Layout.Format == bulk.CSV && root.Present():
		root.Fail("cannot stand beside format: csv, whose rows are at the top")
	case source.Layout.Format == bulk.CSV:
		source.Layout.Columns = columnsOf(source.Line, n.Get("id"))
	case root.Present():
		source.compileFileRoot(n, s, root)
	}
}

func columnsOf(shape *EntryShape, id yamlnode.Node) split.Columns {
	if shape.ID == nil || !shape.ID.IsName() {
		id.Fail("in CSV, must be a column's heading, such as hotel_id or \"['Hotel no.']\"")
		return split.Columns{}
	}
	return split.Columns{ID: shape.IDOnly.Schema.Names()[0], Names: shape.Schema.Names()}
}

// compileFileRoot implies a final [*], as each does.
func (source *BulkSource) compileFileRoot(n yamlnode.Node, s shared, root yamlnode.Node) {
	schema, text := s.newSchema(), root.Text()
	items, err := schema.Root().List(text)
	if err == nil && !items.Many() {
		text += "[*]"
		items, err = schema.Root().List(text)
	}
	root.Check(err)
	schema.Seal()
	source.Layout.List = new(compileListPath(root, schema, items))
	source.Item = compileEntryShape(n, s, source.Route, text)
}

func compileListPath(root yamlnode.Node, schema *jsonpath.Schema, items *jsonpath.Path) split.ListPath {
	names, ok := schema.ListPath(items)
	if !ok {
		root.Fail("must reach a list by names alone, as in data.hotels[*]")
		return split.ListPath{}
	}
	list := split.ListPath{Names: names, Lone: schema.TakesLone(items), Keyed: schema.IsKeyed(items)}
	if schema.XML {
		list.XML = schema
		if len(names) == 0 || list.Keyed {
			root.Fail("in XML, must name the element of a hotel, as in hotels.hotel[*]")
		}
	}
	return list
}

func (source *BulkSource) checkLink(r *Reply) string {
	if len(r.Document.Text(source.Link.First(r.Document))) == 0 {
		return "the reply has no link where bulk's file points"
	}
	return ""
}
