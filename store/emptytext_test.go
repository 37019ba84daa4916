package store_test

import (
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/store"
)

func TestAnEmptyTextIsStoredAndIsNoChangeTheNextNight(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		declared := columns("caption text not null; credit varchar(9) not null; grade char(2) not null")
		s := newModelSite(t, mode, ``, model.Spec{Tables: []model.TableSpec{
			{Name: "replaced", Position: "n", Columns: declared},
			{Name: "merged", Position: "n", Columns: declared, Merge: true},
		}})
		with := func(text []byte) *hotel.Record {
			b := s.builder("a", "hotels|Inn")
			b.Add(s.model.Table("replaced"), [][]byte{text, text, text})
			b.Add(s.model.Table("merged"), [][]byte{text, text, text})
			return s.finish(b)
		}
		s.sync(with([]byte("x")))
		equal(t, "changed", s.sync(with(model.EmptyText())), []string{"a replaced merged"})
		equal(t, "a second night", s.sync(with(model.EmptyText())), nil)
		s.shows(`SELECT caption, credit, grade FROM replaced UNION ALL SELECT caption, credit, grade FROM merged`, `("","","  ")`, `("","","  ")`)
	}, everyMode...)
}
