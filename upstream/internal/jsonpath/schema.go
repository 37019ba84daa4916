// Package jsonpath evaluates a subset of JSONPath. All the paths into one kind
// of reply are compiled into a Schema, so that a reply is scanned once and only
// the values that some path can reach are kept.
package jsonpath

import "slices"

// Schema is the part of a reply that its paths can reach.
type Schema struct {
	// MaxVisits bounds the items that paths may visit for one hotel, since a filter
	// can search one huge list for each item of another.
	MaxVisits int
	// LoneItems makes an object a list of one, where paths expect a list.
	LoneItems bool
	// XML says that the JSON was made from XML. A lone text is then a list of one too, and an object may have a TextMember.
	XML bool

	root   shape
	names  map[string]nameID
	grafts []graft
}

// nameID stands for a member's name. Zero is any name that no path spells out.
type nameID uint32

type shape struct {
	fields []*field
	byHash [32]*field // chains of the fields, to find one by its name
	items  *shape     // any element or member
	// mustBe is the kind that a list of rows must have. Any other would read as empty, and delete the stored rows.
	mustBe Kind
	label  string
	whole  bool // all that is within it is kept

	usedAsList, usedAsObject bool // by [*], [0] or a filter; by .*
}

type field struct {
	name  string
	id    nameID
	shape *shape
	next  *field // with the same hash
}

type graft struct{ onto, from *shape }

// Scope is where a path stands: the root, then the item of each enclosing list.
type Scope struct {
	schema *Schema
	shapes []*shape
}

// NewSchema returns an empty schema.
func NewSchema() *Schema { return &Schema{MaxVisits: 20_000_000, names: map[string]nameID{}} }

// Root returns the scope of the whole reply.
func (s *Schema) Root() Scope { return Scope{s, []*shape{&s.root}} }

// Within returns a scope whose root is whatever any of the paths finds.
func (s *Schema) Within(paths []*Path) Scope {
	shared := &shape{}
	for _, path := range paths {
		s.grafts = append(s.grafts, graft{path.end, shared})
	}
	return Scope{s, []*shape{shared}}
}

// Seal must be called after the last path is compiled and before the first scan.
func (s *Schema) Seal() {
	for _, g := range s.grafts {
		g.onto.absorb(g.from)
	}
	s.root.spreadItems()
	s.root.spreadWhole(false)
}

func (s *Schema) intern(name string) nameID {
	if s.names[name] == 0 {
		s.names[name] = nameID(len(s.names) + 1)
	}
	return s.names[name]
}

func (s Scope) push(item *shape) Scope {
	return Scope{s.schema, append(slices.Clip(s.shapes), item)}
}

func (s *shape) member(name string, id nameID) *shape {
	for _, f := range s.fields {
		if f.id == id {
			return f.shape
		}
	}
	chain := s.chain([]byte(name))
	*chain = &field{name, id, &shape{}, *chain}
	s.fields = append(s.fields, *chain)
	return (*chain).shape
}

func (s *shape) chain(name []byte) **field {
	hash := uint(len(name))
	if len(name) > 0 {
		hash += uint(name[0])*5 + uint(name[len(name)-1])*3
	}
	return &s.byHash[hash%uint(len(s.byHash))]
}

func (s *shape) field(name []byte) *field {
	f := *s.chain(name)
	for f != nil && f.name != string(name) {
		f = f.next
	}
	return f
}

func (s *shape) item() *shape {
	if s.items == nil {
		s.items = &shape{}
	}
	return s.items
}

func (s *shape) absorb(other *shape) {
	s.whole = s.whole || other.whole
	s.usedAsList, s.usedAsObject = s.usedAsList || other.usedAsList, s.usedAsObject || other.usedAsObject
	if other.mustBe != Missing {
		s.mustBe, s.label = other.mustBe, other.label
	}
	for _, f := range other.fields {
		s.member(f.name, f.id).absorb(f.shape)
	}
	if other.items != nil {
		s.item().absorb(other.items)
	}
}

// spreadItems copies what a wildcard keeps onto the named members beside it, which it matches too.
func (s *shape) spreadItems() {
	for _, f := range s.fields {
		if s.items != nil {
			f.shape.absorb(s.items)
		}
		f.shape.spreadItems()
	}
	if s.items != nil {
		s.items.spreadItems()
	}
}
