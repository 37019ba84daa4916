package store_test

import (
	"strings"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/store"
)

const photoFlags = `SELECT position, url, id, hidden FROM hotel_images ORDER BY 1`

func TestTheUsersColumnsFollowTheirRow(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		for _, merge := range []bool{false, true} {
			s := newModelSite(t, mode, `
				ALTER TABLE hotel_images ADD id integer GENERATED ALWAYS AS IDENTITY UNIQUE, ADD hidden boolean NOT NULL DEFAULT false, ADD CHECK (position > 0);
				ALTER TABLE hotel_rooms ADD extras jsonb DEFAULT '[]'`, model.Spec{Tables: []model.TableSpec{{Name: "hotel_images", Merge: merge}}})
			s.sync(s.record("a", "hotels|Inn", "hotel_images|x", "hotel_images|y", "hotel_images|y", "hotel_images|z", "hotel_rooms|r|Twin", "hotel_rooms|s"))
			s.exec(`UPDATE hotel_images SET hidden = position IN (1, 3); UPDATE hotel_rooms SET extras = CASE room_id WHEN 'r' THEN 'null'::jsonb END`)
			fresh := s.record("a", "hotels|Inn", "hotel_images|new", "hotel_images|y", "hotel_images|x|captioned", "hotel_images|y",
				"hotel_rooms|q", "hotel_rooms|r|Double", "hotel_rooms|s")
			s.sync(fresh)
			s.shows(photoFlags, `(1,new,5,f)`, `(2,y,2,f)`, `(3,x,1,t)`, `(4,y,3,t)`)
			s.shows(`SELECT room_id, extras FROM hotel_rooms ORDER BY 1`, `(q,[])`, `(r,null)`, `(s,)`)
			equal(t, "a second night", s.sync(fresh), nil)
		}
	}, everyMode...)
}

// withPhotos builds a hotel with photos written as "url=caption".
func (s *modelSite) withPhotos(photos string) *hotel.Builder {
	rows := []string{"hotels|Inn"}
	for photo := range strings.FieldsSeq(photos) {
		rows = append(rows, "hotel_images|"+strings.Replace(photo, "=", "|", 1))
	}
	return s.builder("a", rows...)
}

const captions = `SELECT url, t.caption, note FROM hotel_images_translations t LEFT JOIN hotel_images USING (hotel_id, position) ORDER BY position`

func translatedSite(t *testing.T, mode store.Mode) *modelSite {
	s := newModelSite(t, mode, ``, model.Spec{Translated: true})
	b := s.withPhotos("x=X y=Y z=Z")
	b.Translate("de", s.withPhotos("x=Ix y=Ypsilon z=Zett"), s.model.Table("hotel_images").Set())
	s.sync(s.finish(b))
	s.exec(`ALTER TABLE hotel_images_translations ADD note text; UPDATE hotel_images_translations SET note = 'on ' || caption`)
	return s
}

func TestTranslationsFollowTheirRowsWhileTheirLanguageFailsOrIsOff(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		s := translatedSite(t, mode)
		failing := s.withPhotos("new=N z=Z y=changed x=X")
		failing.Translate("de", s.withPhotos(""), 0)
		s.sync(s.finish(failing))
		s.shows(captions, `(z,Zett,"on Zett")`, `(y,Ypsilon,"on Ypsilon")`, `(x,Ix,"on Ix")`)

		s.grow(model.Spec{})
		off := s.finish(s.withPhotos("x=X y=again"))
		s.sync(off)
		s.shows(captions, `(x,Ix,"on Ix")`)
		equal(t, "a second night", s.sync(off), nil)
		s.remove("a")
		s.shows(captions)
	}, everyMode...)
}

func TestALanguagesOwnPassFindsItsRowsByIdentity(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		s := translatedSite(t, mode)
		english := s.withPhotos("new=N z=Z x=X")
		english.Translate("de", s.withPhotos(""), 0)
		const germanPhotos = "x=Ix other=Anderes new=Neu"
		german := s.withPhotos(germanPhotos)
		german.Translate("de", s.withPhotos(germanPhotos), s.model.Table("hotel_images").Set())
		s.run(store.NewBatch([]*hotel.Record{s.finish(english)}), store.NewBatch([]*hotel.Record{german.Translations()}))
		s.shows(captions, `(new,Neu,)`, `(x,Ix,"on Ix")`)
	}, everyMode...)
}

func TestAHotelThatATableRefusesGetsNoTranslationsThere(t *testing.T) {
	t.Parallel()
	s := translatedSite(t, store.PerTable)
	s.exec(`ALTER TABLE hotel_images ADD CHECK (caption <> 'bad')`)
	b := s.withPhotos("x=bad")
	b.Translate("de", s.withPhotos("x=schlecht"), s.model.Table("hotel_images").Set())
	s.sync(s.finish(b))
	s.shows(captions, `(x,Ix,"on Ix")`, `(y,Ypsilon,"on Ypsilon")`, `(z,Zett,"on Zett")`)
}

func TestARowThatATriggerProtectsIsNeverDoubled(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, shopTables+`;
		CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$;
		CREATE TRIGGER locked BEFORE UPDATE ON shop.room FOR EACH ROW WHEN (old.note = 'locked') EXECUTE FUNCTION skip()`, shopModel(true))
	s.sync(s.property("1", "Inn", "shop.room|a|Twin"))
	s.exec(`UPDATE shop.room SET note = 'locked' WHERE id = 2`)
	for range 2 {
		batch := store.NewBatch([]*hotel.Record{s.property("1", "Inn", "shop.room|a|Double")})
		s.run(batch)
		s.shows(rooms, `(1,1,a,,)`, `(2,2,a,Twin,locked)`)
		equal(t, "overruled", batch.Items[0].Overruled, []string{"shop.room.title"})
	}

	s.exec(`ALTER TABLE shop.photo DROP CONSTRAINT photo_pkey; CREATE TRIGGER kept BEFORE DELETE ON shop.photo FOR EACH ROW EXECUTE FUNCTION skip()`)
	s.sync(s.property("1", "Inn", "shop.room|a|Twin", "shop.photo|x"))
	if result := s.sync(s.property("1", "Inn", "shop.room|a|Twin", "shop.photo|y")); !strings.Contains(result[0], "FAILED shop.photo") {
		t.Errorf("got %q", result)
	}
	s.shows(photos, `(1,1,theirs)`, `(2,1,x)`)
}

func TestAnEmptyValueForANotNullColumnPointsToTheWayOut(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, `ALTER TABLE hotels ALTER phone SET NOT NULL`, model.Spec{})
	if result := s.sync(s.record("a", "hotels|Inn")); !strings.Contains(result[0], `column phone is NOT NULL`) || !strings.Contains(result[0], `{value: ""}`) {
		t.Errorf("got %q", result)
	}
}

func TestLargeStoredRowsAreComparedAFewAtATime(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.Atomic, ``, model.Spec{})
	ids := []string{"a", "b", "c", "d", "e", "f"}
	s.exec(`INSERT INTO hotel_policies SELECT chr(n), 1, NULL, repeat('x', 3 << 20) FROM generate_series(97, 102) AS n`)
	s.options.MaxStoredBytes = store.MaxStoredBytes
	tables := store.New(s.db.Pool, s.db.Schema, s.options)
	var written [][]string
	s.check(store.InParts(ids, func(id string) string { return id }, func(part []string) error {
		batch := store.NewRemoval(s.model, part)
		if err := tables.Compare(t.Context(), batch); err != nil {
			return err
		}
		written = append(written, part)
		return tables.Write(t.Context(), batch)
	}))
	equal(t, "parts", written, [][]string{{"a", "b"}, {"c", "d"}, {"e", "f"}})
	s.shows(`SELECT hotel_id FROM hotel_policies`)
}
