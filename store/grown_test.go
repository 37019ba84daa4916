package store_test

import (
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/store"
)

var everyMode = []store.Mode{store.PerTable, store.Atomic, store.Swap}

func TestTheNineWithMoreColumnsAndTables(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		const odd = `Beds "; --`
		s := newModelSite(t, mode, `ALTER TABLE hotels ADD hidden boolean`, model.Spec{Tables: []model.TableSpec{
			{Name: "hotels", Merge: true, Columns: columns("giata_id bigint")},
			{Name: odd, HotelID: "{sync}", Key: []string{"room", "kind"}, Columns: columns("room text; kind text; count integer not null")},
			{Name: "runs", Merge: true, Columns: columns("note text")}, // a name of the bookkeeping's too
		}})
		s.sync(s.record("a", "hotels|Inn||||||7", odd+"|r|sofa|1", odd+"|r|king|2"), s.record("b", "hotels|Lodge", odd+"|r|twin|2"))
		s.exec(`UPDATE hotels SET hidden = true`)
		fresh := s.record("a", "hotels|Inn||||||8", odd+"|r|king|3")
		equal(t, "changed", s.sync(fresh), []string{"a hotels " + odd})
		equal(t, "a second night", s.sync(fresh), nil)
		s.shows(`SELECT hotel_id, giata_id, hidden FROM hotels ORDER BY 1`, `(a,8,t)`, `(b,,t)`)
		const beds = `SELECT U&"\007Bsync}", kind, count FROM "Beds ""; --" ORDER BY 1`
		s.shows(beds, `(a,king,3)`, `(b,twin,2)`)
		s.remove("a")
		s.shows(beds, `(b,twin,2)`)
		s.shows(store.StoredIDs(s.model), `(b)`, `(b)`)
	}, everyMode...)
}

func TestALanguageThatARecordLacksKeepsItsRows(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		s := newModelSite(t, mode, ``, model.Spec{Translated: true})
		speaking := func(names map[string]string) *hotel.Record {
			b := s.builder("a", "hotels|Inn", "hotel_rooms|r|Twin")
			for language, name := range names {
				b.Translate(language, s.builder("a", "hotels|"+name, "hotel_rooms|r|"+name, "hotel_rooms|untranslated"), s.model.All())
			}
			return s.finish(b)
		}
		s.sync(speaking(map[string]string{"de": "Gasthof", "zh": "旅馆", "fr": "Auberge"}))
		fewer := speaking(map[string]string{"zh": "客栈", "fr": ""})
		equal(t, "changed", s.sync(fewer), []string{"a hotels_translations hotel_rooms_translations"})
		equal(t, "a second night", s.sync(fewer), nil)
		s.shows(`SELECT room_id, language, name FROM hotel_rooms_translations ORDER BY 2`, `(r,de,Gasthof)`, `(r,zh,客栈)`)
		s.shows(`SELECT room_count FROM hotel_summaries`, `(1)`)
		s.remove("a")
		s.shows(`TABLE hotels_translations`)
	}, everyMode...)
}

func TestANewHotelIsWrittenLessWhatAFailedCallFeeds(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		s := newModelSite(t, mode, ``, model.Spec{})
		lacking := func(id, name string) *hotel.Record {
			return s.finish(s.builder(id, "hotels|"+name, "hotel_amenities|pool"), "hotels", "hotel_images", "hotel_ratings")
		}
		s.sync(s.record("old", "hotels|Old||||123", "hotel_images|x"), s.record("back", "hotels|Back", "hotel_ratings|5"))
		s.remove("back")
		s.sync(lacking("old", "Renamed"), lacking("new", "New"), lacking("back", "Back"))
		s.shows(`SELECT hotel_id, h.name, phone, image_count, active, review_count
			FROM hotels h JOIN hotel_summaries USING (hotel_id) LEFT JOIN hotel_ratings USING (hotel_id) ORDER BY 1`,
			`(back,Back,,0,t,5)`, `(new,New,,0,t,)`, `(old,Old,123,1,t,0)`)
	}, everyMode...)
}
