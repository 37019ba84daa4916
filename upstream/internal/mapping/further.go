package mapping

import (
	"hotelsync/hotel"
	"hotelsync/internal/model"
)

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
