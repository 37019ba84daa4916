package store_test

import (
	"testing"

	"hotelsync/internal/model"
	"hotelsync/store"
)

const offeredColumns = `; ALTER TABLE shop.room ADD offered boolean; ALTER TABLE shop.photo ADD offered boolean, ADD id serial`

func retiringShop(keepsRemoved bool) model.Spec {
	spec := shopModel(keepsRemoved)
	for i := 1; i < len(spec.Tables); i++ {
		t := &spec.Tables[i]
		t.Merge, t.OnDrop = true, []model.Constant{{Column: "offered", Value: "false"}}
		t.Columns = append(t.Columns, columns("offered boolean")...)
	}
	return spec
}

func TestADroppedRowIsRetiredAndComesBackAsItself(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		const rooms = `SELECT id, code, offered FROM shop.room WHERE property_id = 2 ORDER BY id`
		const photos = `SELECT id, sort_order, url, offered FROM shop.photo WHERE property_id = 2 ORDER BY id`
		s := newModelSite(t, mode, shopTables+offeredColumns, retiringShop(true))
		whole := s.property("1", "Inn", "shop.room|a||true", "shop.room|b||true", "shop.photo|x|true", "shop.photo|y|true")
		s.sync(whole)
		s.exec(`INSERT INTO shop.booking VALUES (2); INSERT INTO shop.room (property_id, code) VALUES (2, NULL)`)

		less := s.property("1", "New Inn", "shop.room|b||true", "shop.photo|y|true")
		equal(t, "dropped", s.sync(less), []string{"1 shop.property shop.room shop.photo"})
		equal(t, "the next night", s.sync(less), nil)
		s.shows(rooms, `(2,a,f)`, `(3,b,t)`)
		s.shows(photos, `(2,2,x,f)`, `(3,1,y,t)`)

		equal(t, "removed", s.remove("1"), []string{"1 shop.property shop.room shop.photo"})
		s.shows(rooms, `(2,a,f)`, `(3,b,f)`)

		s.sync(whole)
		s.shows(rooms, `(2,a,t)`, `(3,b,t)`)
		s.shows(photos, `(2,1,x,t)`, `(3,2,y,t)`)
		s.shows(`TABLE shop.booking`, `(2)`)
	}, store.PerTable, store.Atomic)
}

func TestRetiredRowsGoWithAParentThatIsDeleted(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, shopTables+offeredColumns, retiringShop(false))
	s.sync(s.property("1", "Inn", "shop.photo|x|true"))
	equal(t, "removed", s.remove("1"), []string{"1 shop.property shop.photo"})
	s.shows(`SELECT url FROM shop.photo`, `(theirs)`)
}
