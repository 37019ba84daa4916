package mapping

import (
	"slices"

	"hotelsync/hotel"
	"hotelsync/internal/model"
)

// Translation is a hotel's replies in a further language.
type Translation struct {
	Language string
	Parts    []Part
	// Tables are those whose translations the replies speak for. With none, the language is only noted as in use.
	Tables model.Set
}

// InFurtherLanguage returns what of the tables has translations: the keys, identities and translated columns of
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
			if at := translations.ColumnIndex(input.Name); at < 0 && !slices.Contains(s.table.SharedIdentity, s.table.ColumnIndex(input.Name)) {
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

// item names a row alike in every language. In a table with a key, it has only table and identity.
type item struct {
	table     int
	identity  string
	source    sourceID
	objectKey string
	ordinal   int // among the items that are otherwise equal, from 0
}

// identify counts every item, so that one that lacks its text in one language does not shift its equals.
func (m *mapper) identify(s *source, row [][]byte) item {
	t := s.table
	if !m.paired.Has(t) {
		return item{}
	}
	it := item{table: t.Index, identity: m.builder.SharedKey(t, row)}
	if !t.Positioned {
		return it
	}
	it.source = s.id
	if s.key != nil {
		it.objectKey = string(m.document.Text(s.key.First(m.document)))
	}
	earlier := m.counts[it]
	m.counts[it]++
	it.ordinal = earlier
	return it
}

func (m *mapper) addTranslated(t *model.Table, it item, row [][]byte) {
	if m.paired.Has(t) {
		position, hasRow := m.positions[it]
		m.addOrDrop(t, hasRow, position, row)
	}
}

// addOrDrop keeps a translation that has a row. In a language's own pass, one that needs
// no number is kept in any case, since only the stored rows can tell whether it has one.
func (m *mapper) addOrDrop(t *model.Table, hasRow bool, position int, row [][]byte) {
	if hasRow || m.ownPass && !t.Positioned {
		m.further.AddTranslated(t, position, row)
		return
	}
	for i, input := range t.Inputs {
		if len(row[i]) > 0 && t.Translations.ColumnIndex(input.Name) >= t.Translations.KeyColumns {
			m.builder.Drop(t.Translations, input.Name, row[i], hotel.Unpaired)
		}
	}
}

func (m *mapper) translate(id string, t Translation) error {
	m.further.Reset(m.model, id)
	m.into = &m.further
	if err := m.addParts(t.Parts); err != nil {
		return err
	}
	for table := range m.model.Each(t.Tables) {
		if merged(table) {
			hasRow := m.builder.Count(table) > 0 || !table.RequiresValues()
			m.addOrDrop(table, hasRow, 0, m.mergedRows[table.Index])
		}
	}
	m.builder.Translate(t.Language, &m.further, t.Tables)
	return nil
}

// Translations builds the record of a further language's own pass. With no first language at hand, it also
// has the rows of whole, the same hotel under all its tables, and the translations have those rows' numbers.
func Translations(of *model.Model, id string, whole Part, translations ...Translation) (*hotel.Record, error) {
	m := mappers.Get().(*mapper)
	defer m.release()
	m.ownPass = true
	if err := m.build(of, id, []Part{whole}, translations); err != nil {
		return nil, err
	}
	record := m.builder.Translations()
	record.Dropped = nil // the first language's pass has counted the faults of the whole rows
	return record, nil
}
