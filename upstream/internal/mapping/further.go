package mapping

import "hotelsync/internal/model"

// Translations builds a record of one further language alone. With no first language at hand,
// the rows get the numbers that whole, the same hotel under all its tables, gives them.
func Translations(of *model.Model, id string, whole Part, t Translation) (*model.Record, error) {
	m := mappers.Get().(*mapper)
	defer m.release()
	m.builder.Reset(of, id)
	m.model, m.into, m.idSize = of, &m.builder, len(id)
	if err := m.addParts([]Part{whole}); err != nil {
		return nil, err
	}
	if err := m.translate(id, t); err != nil {
		return nil, err
	}
	m.builder.Reset(of, id)
	m.builder.Translate(t.Language, &m.further, t.Tables)
	return m.builder.Translations(), nil
}
