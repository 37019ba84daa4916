package mapping

import (
	"slices"

	"hotelsync/internal/model"
)

// Translation is a hotel's replies in a further language.
type Translation struct {
	Language string
	Parts    []Part
	// Tables are those whose translations the replies speak for.
	Tables model.Set
}

// InFurtherLanguage returns what of the tables has translations: the keys and translated columns of
// the sources that depend on the language, or of all if the reply is that language's own.
func (t *Tables) InFurtherLanguage(ownReply bool) *Tables {
	further := &Tables{}
	for _, s := range t.sources {
		translations := s.table.Translations
		if translations == nil || !ownReply && !s.namesLanguage && !s.translatesByDictionary() {
			continue
		}
		translates := false
		s.columns = slices.Clone(s.columns)
		for i, input := range s.table.Inputs {
			if at := translations.ColumnIndex(input.Name); at < 0 {
				s.columns[i] = nil
			} else if at >= translations.KeyColumns && s.columns[i] != nil {
				translates = true
			}
		}
		if translates {
			further.sources, further.Feeds = append(further.sources, s), further.Feeds|s.table.Set()
		}
	}
	return further
}

// item is one of the items that a source found, counted from 0 among those with its key.
type item struct {
	source  sourceID
	key     string
	ordinal int
}

// addTranslated gives a numbered row the number that the same item got in the first language,
// so that an item that lacks a text in one language does not shift the others. Any item
// that got none there is numbered after the last.
func (m *mapper) addTranslated(s *source, row [][]byte) {
	position, known := m.positions[item{s.id, m.key, m.ordinal}]
	if !known {
		m.extras[s.table.Index]++
		position = m.builder.Count(s.table) + m.extras[s.table.Index]
	}
	m.further.AddTranslated(s.table, position, row)
}

func (m *mapper) translate(id string, t Translation) error {
	m.further.Reset(m.model, id)
	m.into, m.extras = &m.further, [model.MaxTables]int{}
	if err := m.addParts(t.Parts); err != nil {
		return err
	}
	for table := range m.model.Each(t.Tables) {
		if merged(table) {
			m.further.AddTranslated(table, 0, m.mergedRows[table.Index])
		}
	}
	m.builder.Translate(t.Language, &m.further, t.Tables)
	return nil
}
