package model

import "slices"

// formFamilies groups the tables that point at each other. Families with a derived table come last.
func (c *compiler) formFamilies() {
	m := c.model
	for _, t := range m.Tables {
		if t.Parent != nil {
			t.Refers |= t.Parent.Set()
		}
		for _, name := range c.binding.Refers[t.Name] {
			if other := m.Table(name); other != nil && other != t {
				t.Refers |= other.Set()
			}
		}
	}
	var placed Set
	var derived [][]*Table
	for _, t := range m.Tables {
		if placed.Has(t) {
			continue
		}
		members := m.relatives(t)
		placed |= members
		if family := c.inOrder(members); slices.ContainsFunc(family, func(t *Table) bool { return t.Derived }) {
			derived = append(derived, family)
		} else {
			m.Families = append(m.Families, family)
		}
	}
	m.Families = append(m.Families, derived...)
}

func (m *Model) relatives(t *Table) Set {
	members := t.Set()
	for before := Set(0); before != members; {
		before = members
		for _, other := range m.Tables {
			if linked := other.Set() | other.Refers; linked&members != 0 {
				members |= linked
			}
		}
	}
	return members
}

// inOrder puts each table after those that it points at. Foreign keys that form a circle
// have no such order; they must be deferred, and the model's order holds.
func (c *compiler) inOrder(members Set) (family []*Table) {
	for members != 0 {
		rest := slices.Collect(c.model.Each(members))
		next := rest[max(0, slices.IndexFunc(rest, func(t *Table) bool { return t.Refers&members == 0 }))]
		family, members = append(family, next), members&^next.Set()
	}
	return family
}
