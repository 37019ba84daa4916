package mapping

import (
	"errors"
	"slices"
	"sync"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/upstream/internal/jsonpath"
)

// ErrTooLarge is returned for a hotel whose rows would take too much memory or time.
var ErrTooLarge = errors.New("the hotel's rows are too large")

const (
	// maxRecordBytes bounds what a long parent's field, repeated in many rows, can take.
	maxRecordBytes = 64 << 20
	maxPooledBytes = 1 << 20
	rowOverhead    = 64
)

// Part is one hotel within one call's reply. The zero Part gives no rows.
type Part struct {
	Tables       *Tables
	Document     *jsonpath.Document
	Hotel        jsonpath.Value
	Dictionaries Dictionaries
}

type mapper struct {
	model            *model.Model
	builder, further hotel.Builder
	into             *hotel.Builder // further, while a further language is read
	document         *jsonpath.Document
	scratch          []byte
	size             int
	idSize           int
	lastRead         []byte        // the document's latest text, before any edit
	unreadable       jsonpath.Kind // the most complex kind met while reading a column
	row              [][]byte
	mergedRows       [model.MaxTables][][]byte

	dictionaries Dictionaries
	askErr       error
	unknownCodes []unknownCode // until it is known that no later source fills their column

	paired    model.Set              // the tables whose translations are to be paired with their rows
	ownPass   bool                   // the rows in builder are a further language's own
	positions map[item]int           // the numbers of builder's rows in the paired tables
	counts    map[item]int           // how many equal items the current language has had, under ordinal 0
	sorted    map[sourceID][]heldRow // the first language's rows, where they are sorted and paired

	firstOnly []firstOnly
}

var mappers = sync.Pool{New: func() any {
	return &mapper{positions: map[item]int{}, counts: map[item]int{}, sorted: map[sourceID][]heldRow{}}
}}

// Record builds a hotel from the replies to its calls. Unknown names the tables
// that a failed optional call would have fed.
func Record(of *model.Model, id string, parts []Part, unknown model.Set, translations ...Translation) (*hotel.Record, error) {
	m := mappers.Get().(*mapper)
	defer m.release()
	if err := m.build(of, id, parts, translations); err != nil {
		return nil, err
	}
	return m.builder.Record(unknown)
}

func (m *mapper) build(of *model.Model, id string, parts []Part, translations []Translation) error {
	m.builder.Reset(of, id)
	m.model, m.into, m.idSize = of, &m.builder, len(id)
	for _, t := range translations {
		m.paired |= t.Tables
	}
	if err := m.addParts(parts); err != nil {
		return err
	}
	for _, t := range of.Tables {
		if merged(t) && m.hasMergedRow(t) {
			m.builder.Add(t, m.mergedRows[t.Index])
		}
	}
	for _, t := range translations {
		if err := m.translate(id, t); err != nil {
			return err
		}
	}
	return nil
}

// hasMergedRow takes a row without any value for absent, not dropped, unless the hotel has the row in any case.
func (m *mapper) hasMergedRow(t *model.Table) bool {
	row := m.mergedRows[t.Index]
	return t == m.model.Main || m.model.IsStandard(t) || hasAny(row) || hasEmptyText(row) && !t.RequiresValues()
}

func (m *mapper) release() {
	if m.size > maxPooledBytes {
		return
	}
	m.document, m.lastRead, m.scratch, m.size = nil, nil, m.scratch[:0], 0
	clear(m.row[:cap(m.row)])
	m.paired, m.ownPass = 0, false
	clear(m.positions)
	clear(m.sorted)
	m.dictionaries, m.askErr = Dictionaries{}, nil
	m.unknownCodes = slices.Delete(m.unknownCodes, 0, len(m.unknownCodes))
	for _, row := range m.mergedRows[:len(m.model.Tables)] {
		clear(row)
	}
	mappers.Put(m)
}

func (m *mapper) addParts(parts []Part) error {
	for _, t := range m.model.Tables {
		if merged(t) {
			m.mergedRows[t.Index] = emptyRow(m.mergedRows[t.Index], t)
		}
	}
	m.noteFirstOnly(parts)
	clear(m.counts)
	for _, part := range parts {
		if part.Document == nil {
			continue
		}
		m.document, m.dictionaries = part.Document, part.Dictionaries
		m.document.Enter(part.Hotel)
		for i := range part.Tables.sources {
			m.addRows(&part.Tables.sources[i])
		}
		if m.size > maxRecordBytes || m.document.Exhausted() {
			return ErrTooLarge
		}
	}
	m.dropUnknownCodes()
	return m.askErr
}

func emptyRow(buffer [][]byte, t *model.Table) [][]byte {
	row := slices.Grow(buffer[:0], len(t.Inputs))[:len(t.Inputs)]
	clear(row)
	return row
}

// hasAny does not count an empty text, which only stands in for a value.
func hasAny(row [][]byte) bool {
	return slices.ContainsFunc(row, func(value []byte) bool { return len(value) > 0 })
}

func hasEmptyText(row [][]byte) bool { return slices.ContainsFunc(row, model.IsEmptyText) }

func (m *mapper) addRows(s *source) {
	switch {
	case s.each == nil:
		m.addRow(s, jsonpath.Root)
	case s.sort != nil:
		m.addSorted(s)
	default:
		s.each.Each(m.document, func(found jsonpath.Value) bool {
			m.addRow(s, found)
			return m.size <= maxRecordBytes
		})
	}
}

func (m *mapper) addRow(s *source, found jsonpath.Value) {
	if s.where != nil && !s.where(m.document) {
		return
	}
	t := s.table
	if merged(t) {
		m.fill(m.mergedRows[t.Index], s)
		return
	}
	m.row = emptyRow(m.row, t)
	m.fill(m.row, s)
	if !m.isOnlyStandIns(found, m.row) {
		m.place(s, m.identify(s, m.row), m.row)
	}
}

// isOnlyStandIns reports whether a row has nothing but empty texts, and comes from a null in a list.
func (m *mapper) isOnlyStandIns(found jsonpath.Value, row [][]byte) bool {
	return m.document.Kind(found) <= jsonpath.Null && hasEmptyText(row) && !hasAny(row)
}

// place adds a row to a table in which a hotel can have several.
func (m *mapper) place(s *source, it item, row [][]byte) {
	switch t := s.table; {
	case m.into == &m.further:
		m.addTranslated(t, it, row)
	case s.each == nil && !isWhole(t, row):
		// A source without "each" describes an optional row, so its absence is no dropped row.
	case m.paired.Has(t):
		before := m.builder.Count(t)
		m.add(t, row)
		if m.builder.Count(t) > before {
			m.positions[it] = before + 1
		}
	default:
		m.add(t, row)
	}
}

// isWhole reports whether a row has its required values, and any at all.
func isWhole(t *model.Table, row [][]byte) bool {
	for i := range row {
		if !isGiven(row[i]) && t.Inputs[i].Required {
			return false
		}
	}
	return hasAny(row)
}

// fill works out the columns of row that are still empty. An empty text gives way to a later source's value.
func (m *mapper) fill(row [][]byte, s *source) {
	m.size += rowOverhead + m.idSize
	for i, column := range s.columns {
		if column == nil || len(row[i]) > 0 {
			continue
		}
		m.unreadable = jsonpath.Missing
		earlier := len(m.unknownCodes)
		if text := column(m); isGiven(text) {
			row[i] = m.withDecimalPoint(text, &s.table.Inputs[i].Type)
		}
		if len(m.unknownCodes) > 0 {
			m.placeUnknownCodes(earlier, s.table, i, len(row[i]) > 0)
		}
		m.size += len(row[i])
		if len(row[i]) == 0 && m.unreadable >= jsonpath.Array {
			shown := "{…}"
			if m.unreadable == jsonpath.Array {
				shown = "[…]"
			}
			m.into.Unreadable(s.table, s.table.Inputs[i].Name, []byte(shown))
		}
	}
}

// concat returns the pieces as one text that lasts until the record is built.
func (m *mapper) concat(pieces ...[]byte) []byte {
	start := len(m.scratch)
	for _, piece := range pieces {
		m.scratch = append(m.scratch, piece...)
	}
	m.size += len(m.scratch) - start
	return m.scratch[start:len(m.scratch):len(m.scratch)]
}
