package mapping

import (
	"errors"
	"sync"

	"hotelsync/hotel"
	"hotelsync/upstream/internal/jsonpath"
)

// ErrTooLarge is returned for a hotel whose rows would take too much memory or time.
var ErrTooLarge = errors.New("the hotel's rows are too large")

const (
	// maxRecordBytes bounds what a long parent's field, repeated in many rows, can take.
	maxRecordBytes = 64 << 20
	maxPooledBytes = 1 << 20
	maxColumns     = 7
	rowOverhead    = 64
)

// Part is one hotel within one call's reply. The zero Part gives no rows.
type Part struct {
	Tables   *Tables
	Document *jsonpath.Document
	Hotel    jsonpath.Value
}

type mapper struct {
	builder    hotel.Builder
	document   *jsonpath.Document
	scratch    []byte
	size       int
	idSize     int
	unreadable jsonpath.Kind // the most complex kind met while reading a column
	row        [maxColumns][]byte
	mergedRows [hotel.Locations + 1][maxColumns][]byte
}

var mappers = sync.Pool{New: func() any { return new(mapper) }}

// Record builds a hotel from the replies to its calls. Unknown names the tables
// that a failed optional call would have fed.
func Record(id string, parts []Part, unknown hotel.Tables) (*hotel.Record, error) {
	m := mappers.Get().(*mapper)
	defer m.release()
	m.builder.Reset(id)
	m.idSize = len(id)
	for _, part := range parts {
		if part.Document == nil {
			continue
		}
		m.document = part.Document
		m.document.Enter(part.Hotel)
		for i := range part.Tables.sources {
			m.addRows(&part.Tables.sources[i])
		}
		if m.size > maxRecordBytes || m.document.Exhausted() {
			return nil, ErrTooLarge
		}
	}
	m.builder.Add(hotel.Hotels, m.mergedRows[hotel.Hotels][:])
	m.builder.Add(hotel.Locations, m.mergedRows[hotel.Locations][:])
	return m.builder.Record(unknown)
}

func (m *mapper) release() {
	if m.size > maxPooledBytes {
		return
	}
	m.document, m.scratch, m.size = nil, m.scratch[:0], 0
	clear(m.row[:])
	clear(m.mergedRows[:])
	mappers.Put(m)
}

func (m *mapper) addRows(s *source) {
	if s.each == nil {
		m.addRow(s)
		return
	}
	s.each.Each(m.document, func(jsonpath.Value) bool {
		m.addRow(s)
		return m.size <= maxRecordBytes
	})
}

func (m *mapper) addRow(s *source) {
	if s.where != nil && !s.where(m.document) {
		return
	}
	if merged(s.table) {
		m.fill(&m.mergedRows[s.table], s)
		return
	}
	clear(m.row[:])
	m.fill(&m.row, s)
	// A source without "each" describes an optional row, so its absence is no dropped row.
	if s.each != nil || len(m.row[s.required]) > 0 {
		m.builder.Add(s.table, m.row[:len(s.columns)])
	}
}

// fill works out the columns of row that are still empty.
func (m *mapper) fill(row *[maxColumns][]byte, s *source) {
	m.size += rowOverhead + m.idSize
	for i, column := range s.columns {
		if column == nil || len(row[i]) > 0 {
			continue
		}
		m.unreadable = jsonpath.Missing
		row[i] = column(m)
		m.size += len(row[i])
		if len(row[i]) == 0 && m.unreadable >= jsonpath.Array {
			shown := "{…}"
			if m.unreadable == jsonpath.Array {
				shown = "[…]"
			}
			m.builder.Unreadable(s.table, s.inputs[i].Name, []byte(shown))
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
