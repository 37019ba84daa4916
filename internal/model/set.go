package model

import (
	"iter"
	"math/bits"
)

// MaxTables is the most that a model has, tables of translations included.
const MaxTables = 63

// Set is a set of a model's tables, by their Index.
type Set uint64

// Has reports whether t is in the set.
func (s Set) Has(t *Table) bool { return s&t.Set() != 0 }

// Each yields the model's tables that are in the set, in the model's order.
func (m *Model) Each(s Set) iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		for rest := s & m.All(); rest != 0; rest &= rest - 1 {
			if !yield(m.Tables[bits.TrailingZeros64(uint64(rest))]) {
				return
			}
		}
	}
}

// All returns the set of all the model's tables.
func (m *Model) All() Set { return 1<<len(m.Tables) - 1 }

// Where returns the set of the tables that meet the condition.
func (m *Model) Where(meets func(*Table) bool) (s Set) {
	for _, t := range m.Tables {
		if meets(t) {
			s |= t.Set()
		}
	}
	return s
}

// Names returns the names of the set's tables.
func (m *Model) Names(s Set) (names []string) {
	for t := range m.Each(s) {
		names = append(names, t.Name)
	}
	return names
}
