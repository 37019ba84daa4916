package mapping

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/yamlnode"
)

// sortValue is one of the values that order a source's rows.
type sortValue struct {
	kind   sortKind
	number float64
	text   []byte
}

type sortKind uint8

const (
	numbersFirst sortKind = iota
	thenText
	absentLast
)

// heldRow waits until all of its source's rows are known.
type heldRow struct {
	by     []sortValue
	values [][]byte
	item   item
}

func (v *Vocabulary) compileSort(n yamlnode.Node, s *source, scope jsonpath.Scope) {
	if n.Present() && s.each == nil {
		n.Fail("needs each, the list whose rows it orders")
	}
	by := *v
	by.used = new([]DictionaryID)
	for _, item := range n.Items() {
		s.sort = append(s.sort, by.value(item, scope))
	}
	s.sortDictionaries = *by.used
}

func newSortValue(text []byte) sortValue {
	if len(text) == 0 {
		return sortValue{kind: absentLast}
	}
	if c := text[0]; c <= '9' { // spares most text the cost of an error, and keeps "NaN" text
		if number, err := strconv.ParseFloat(string(text), 64); err == nil {
			return sortValue{numbersFirst, number, text}
		}
	}
	return sortValue{kind: thenText, text: text}
}

func (a sortValue) compare(b sortValue) int {
	const exactUpTo = 1 << 53 // longer ids can differ in digits that a float lacks
	if order := cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.number, b.number)); order != 0 || a.kind == numbersFirst && math.Abs(a.number) < exactUpTo {
		return order
	}
	return bytes.Compare(a.text, b.text)
}

func compareHeld(a, b heldRow) int { return slices.CompareFunc(a.by, b.by, sortValue.compare) }

func (m *mapper) addSorted(s *source) {
	held := m.hold(s)
	slices.SortStableFunc(held, compareHeld)
	if s.table.Positioned && m.paired.Has(s.table) {
		m.matchLanguages(s, held)
	}
	for _, row := range held {
		if !merged(s.table) {
			m.place(s, row.item, row.values)
			continue
		}
		for i, value := range m.mergedRows[s.table.Index] {
			if len(value) == 0 && isGiven(row.values[i]) {
				m.mergedRows[s.table.Index][i] = row.values[i]
			}
		}
	}
}

// hold works out the source's rows, and what they are sorted by.
func (m *mapper) hold(s *source) (held []heldRow) {
	var by []sortValue
	var values [][]byte
	s.each.Each(m.document, func(found jsonpath.Value) bool {
		if s.where != nil && !s.where(m.document) {
			return true
		}
		unknown := len(m.unknownCodes)
		for _, value := range s.sort {
			by = append(by, newSortValue(value(m)))
		}
		m.unknownCodes = m.unknownCodes[:unknown] // no column lost them
		values = append(values, make([][]byte, len(s.columns))...)
		row := heldRow{by: by[len(by)-len(s.sort):], values: values[len(values)-len(s.columns):]}
		m.fill(row.values, s)
		if !m.isOnlyStandIns(found, row.values) {
			row.item = m.identify(s, row.values)
			held = append(held, row)
		}
		return m.size <= maxRecordBytes
	})
	return held
}

// matchLanguages pairs items of equal identity by their sorted order, so that each language's reply may
// come shuffled. Where the sort's values differ, as translated ones do, their places in the replies pair them.
func (m *mapper) matchLanguages(s *source, held []heldRow) {
	if m.into != &m.further {
		m.sorted[s.id] = held
		return
	}
	first := byIdentity(m.sorted[s.id])
	for identity, rows := range byIdentity(held) {
		if slices.EqualFunc(first[identity], rows, func(a, b *heldRow) bool { return compareHeld(*a, *b) == 0 }) {
			for i, row := range rows {
				row.item = first[identity][i].item
			}
		}
	}
}

func byIdentity(held []heldRow) map[string][]*heldRow {
	groups := map[string][]*heldRow{}
	for i, row := range held {
		groups[row.item.identity] = append(groups[row.item.identity], &held[i])
	}
	return groups
}
