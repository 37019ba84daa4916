package jsonpath

import (
	"maps"
	"slices"
)

// Path finds values in a Document.
type Path struct {
	from  int // index into the scope
	steps []step
	end   *shape
	// separator, if set, has Each cut what it finds into pieces.
	separator []byte
}

type stepKind uint8

const (
	memberStep stepKind = iota
	indexStep
	keyStep
	itemsStep
)

type step struct {
	kind   stepKind
	name   nameID
	index  int
	filter Condition // nil takes every item
}

// Each calls yield with every value found, until it returns false. Meanwhile the
// items of the lists that the path went through are in scope.
func (p *Path) Each(d *Document, yield func(Value) bool) {
	if p.separator != nil {
		d.walk(d.scope[p.from], p.steps, func(found Value) bool { return d.eachPiece(found, p.separator, yield) })
		return
	}
	d.walk(d.scope[p.from], p.steps, yield)
}

// First returns the first value found, or the zero Value.
func (p *Path) First(d *Document) Value {
	v := d.scope[p.from]
	for i := range p.steps {
		if p.steps[i].kind != memberStep { // most paths have no other
			return d.first(v, p.steps[i:])
		}
		v = d.member(v, p.steps[i].name)
		if v == 0 {
			break
		}
	}
	return v
}

func (d *Document) first(v Value, steps []step) Value {
	v, rest := d.descend(v, steps)
	if v == 0 || len(rest) == 0 {
		return v
	}
	var first Value
	d.walk(v, rest, func(found Value) bool {
		first = found
		return false
	})
	return first
}

// Container returns the first list or object whose items the path goes through.
func (p *Path) Container(d *Document) Value {
	v, _ := d.descend(d.scope[p.from], p.steps)
	return v
}

// CountItems returns the size of the Container.
func (p *Path) CountItems(d *Document) int {
	count, v := 0, p.Container(d)
	for child, end := v+1, d.nodes[v&^keyOf].next; child < end; child = d.nodes[child].next {
		count++
	}
	return count
}

// Many reports whether the path can find more than one value.
func (p *Path) Many() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == itemsStep })
}

// descend takes the steps up to the first that goes through a list.
func (d *Document) descend(v Value, steps []step) (Value, []step) {
	for ; v != 0 && len(steps) > 0; steps = steps[1:] {
		switch s := &steps[0]; s.kind {
		case memberStep:
			v = d.member(v, s.name)
		case indexStep:
			v = d.element(v, s.index)
		case keyStep:
			v |= keyOf
		case itemsStep:
			return v, steps
		}
	}
	return v, steps
}

func (d *Document) walk(v Value, steps []step, yield func(Value) bool) bool {
	v, steps = d.descend(v, steps)
	if v == 0 {
		return true
	}
	if len(steps) == 0 {
		return yield(v)
	}
	depth, more := len(d.scope), true
	filter, rest := steps[0].filter, steps[1:]
	d.scope = append(d.scope, 0)
	for item, end := v+1, d.nodes[v].next; more && item < end; item = d.nodes[item].next {
		d.visits++
		d.scope[depth] = item
		switch {
		case filter != nil && !filter(d):
		case len(rest) == 0:
			more = yield(item)
		default:
			more = d.walk(item, rest, yield)
		}
		more = more && !d.Exhausted()
	}
	d.scope = d.scope[:depth]
	return more
}

// ListPath returns the names of the members that lead from the root to the path's Container.
// It is false if there is no container, or if anything but names lead there.
func (s *Schema) ListPath(p *Path) (names []string, ok bool) {
	for _, step := range p.steps {
		if step.kind != memberStep {
			return names, step.kind == itemsStep
		}
		for name, id := range s.names {
			if id == step.name {
				names = append(names, name)
			}
		}
	}
	return nil, false
}

// Names returns those that the schema's paths spell out, sorted.
func (s *Schema) Names() []string { return slices.Sorted(maps.Keys(s.names)) }

// IsName reports whether the path is a single name.
func (p *Path) IsName() bool { return len(p.steps) == 1 && p.steps[0].kind == memberStep }

// IsKeyed reports whether the path's Container is read as an object, with .*. The path must have a ListPath.
func (s *Schema) IsKeyed(p *Path) bool { return s.containerOf(p).usedAsObject }

func (s *Schema) containerOf(p *Path) *shape {
	at := &s.root
	names, _ := s.ListPath(p)
	for _, name := range names {
		at = at.field([]byte(name)).shape
	}
	return at
}
