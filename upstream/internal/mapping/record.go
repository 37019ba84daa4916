package mapping

import (
	"errors"
	"slices"
	"sync"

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
	builder, further model.Builder
	into             *model.Builder // further, while a further language is read
	document         *jsonpath.Document
	scratch          []byte
	size             int
	idSize           int
	unreadable       jsonpath.Kind // the most complex kind met while reading a column
	row              [][]byte
	mergedRows       [model.MaxTables][][]byte

	dictionaries Dictionaries
	unknownCodes []unknownCode // until it is known that no later source fills their column

	key       string                 // of the item that the current source is at
	ordinal   int                    // of that item
	positions map[item]int           // the numbers of the first language's rows, where they have translations
	extras    [model.MaxTables]int   // a further language's items that the first lacks
	sorted    map[sourceID][]heldRow // the first language's rows, where they are sorted and have translations

	firstOnly []firstOnly
}

var mappers = sync.Pool{New: func() any { return &mapper{positions: map[item]int{}, sorted: map[sourceID][]heldRow{}} }}

// Record builds a hotel from the replies to its calls. Unknown names the tables
// that a failed optional call would have fed.
func Record(of *model.Model, id string, parts []Part, unknown model.Set, translations ...Translation) (*model.Record, error) {
	m := mappers.Get().(*mapper)
	defer m.release()
	m.builder.Reset(of, id)
	m.model, m.into, m.idSize = of, &m.builder, len(id)
	if err := m.addParts(parts); err != nil {
		return nil, err
	}
	for _, t := range of.Tables {
		// A row without any value is absent, not dropped, unless the hotel needs it.
		if row := m.mergedRows[t.Index]; merged(t) && (t == of.Main || of.IsStandard(t) || hasAny(row)) {
			m.builder.Add(t, row)
		}
	}
	for _, t := range translations {
		if err := m.translate(id, t); err != nil {
			return nil, err
		}
	}
	return m.builder.Record(unknown)
}

func (m *mapper) release() {
	if m.size > maxPooledBytes {
		return
	}
	m.document, m.scratch, m.size = nil, m.scratch[:0], 0
	clear(m.row[:cap(m.row)])
	clear(m.positions)
	clear(m.sorted)
	m.dictionaries, m.unknownCodes = nil, slices.Delete(m.unknownCodes, 0, len(m.unknownCodes))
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
	return nil
}

func emptyRow(buffer [][]byte, t *model.Table) [][]byte {
	row := slices.Grow(buffer[:0], len(t.Inputs))[:len(t.Inputs)]
	clear(row)
	return row
}

func hasAny(row [][]byte) bool {
	return slices.ContainsFunc(row, func(value []byte) bool { return len(value) > 0 })
}

func (m *mapper) addRows(s *source) {
	if m.key, m.ordinal = "", 0; s.each == nil {
		m.addRow(s)
		return
	}
	if s.sort != nil {
		m.addSorted(s)
		return
	}
	earlier := map[string]int{}
	s.each.Each(m.document, func(jsonpath.Value) bool {
		if s.key != nil {
			m.key = string(m.document.Text(s.key.First(m.document)))
			m.ordinal = earlier[m.key]
			earlier[m.key]++
		}
		m.addRow(s)
		return m.size <= maxRecordBytes
	})
}

func (m *mapper) addRow(s *source) {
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
	m.place(s, m.row)
}

// place adds a row to a table in which a hotel can have several.
func (m *mapper) place(s *source, row [][]byte) {
	switch t := s.table; {
	case m.into == &m.further:
		m.addTranslated(s, row)
	case s.each == nil && !isWhole(t, row):
		// A source without "each" describes an optional row, so its absence is no dropped row.
	case t.Positioned && t.Translations != nil:
		before := m.builder.Count(t)
		if m.add(t, row); m.builder.Count(t) > before {
			m.positions[item{s.id, m.key, m.ordinal}] = before + 1
		}
	default:
		m.add(t, row)
	}
	m.ordinal++
}

// isWhole reports whether a row has its required values, and any at all.
func isWhole(t *model.Table, row [][]byte) bool {
	for i := range row {
		if len(row[i]) == 0 && t.Inputs[i].Required {
			return false
		}
	}
	return hasAny(row)
}

// fill works out the columns of row that are still empty.
func (m *mapper) fill(row [][]byte, s *source) {
	m.size += rowOverhead + m.idSize
	for i, column := range s.columns {
		if column == nil || len(row[i]) > 0 {
			continue
		}
		m.unreadable = jsonpath.Missing
		earlier := len(m.unknownCodes)
		if row[i] = column(m); len(m.unknownCodes) > 0 {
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
