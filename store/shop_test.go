package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

const shopTables = `CREATE SCHEMA shop;
	CREATE TABLE shop.property (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, supplier text NOT NULL, code integer NOT NULL,
		title varchar(20) NOT NULL, listed boolean NOT NULL, hidden boolean NOT NULL DEFAULT false, UNIQUE (supplier, code));
	CREATE TABLE shop.room (id serial PRIMARY KEY, property_id bigint NOT NULL REFERENCES shop.property ON DELETE CASCADE,
		code text, title text CHECK (title <> 'bad'), note text);
	CREATE INDEX ON shop.room (property_id);
	CREATE TABLE shop.photo (property_id bigint REFERENCES shop.property, sort_order smallint, url text NOT NULL, PRIMARY KEY (property_id, sort_order));
	CREATE TABLE shop.booking (room_id integer REFERENCES shop.room ON DELETE CASCADE);
	INSERT INTO shop.property (supplier, code, title, listed) VALUES ('other', 1, 'Not ours', true);
	INSERT INTO shop.room (property_id, code) VALUES (1, 'a');
	INSERT INTO shop.photo VALUES (1, 1, 'theirs')`

func shopModel(keepsRemoved bool) model.Spec {
	parent := &model.ParentSpec{Table: "shop.property", Column: "property_id", References: "id"}
	property := model.TableSpec{
		Name: "shop.property", HotelID: "code", Scope: []model.Constant{{Column: "supplier", Value: "o'{live}"}}, Merge: true,
		Columns: columns("title varchar(20) not null; listed boolean not null"),
	}
	if property.KeepsRemoved = keepsRemoved; keepsRemoved {
		property.OnRemove = []model.Constant{{Column: "listed", Value: "false"}}
	}
	return model.Spec{WithoutStandard: true, Tables: []model.TableSpec{
		property,
		{Name: "shop.room", Parent: parent, Key: []string{"code"}, Merge: true, Columns: columns("code text; title text")},
		{Name: "shop.photo", Parent: parent, Position: "sort_order", Columns: columns("url text not null")},
	}}
}

func (s *modelSite) property(id, title string, children ...string) *hotel.Record {
	return s.record(id, append([]string{"shop.property|" + title + "|true"}, children...)...)
}

const (
	properties = `SELECT id, code, title, listed, hidden FROM shop.property ORDER BY id`
	rooms      = `SELECT id, property_id, code, title, note FROM shop.room ORDER BY id`
	photos     = `SELECT * FROM shop.photo ORDER BY 1, 2`
)

func TestMergeKeepsIDsAndUsersColumnsAndSparesOtherSuppliers(t *testing.T) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		s := newModelSite(t, mode, shopTables, shopModel(true))
		s.sync(s.property("1", "Inn", "shop.room|a|Single", "shop.room|b|Double", "shop.photo|x", "shop.photo|y"), s.property("2", "Lodge"))
		s.exec(`UPDATE shop.property SET hidden = true WHERE id = 2; UPDATE shop.room SET note = 'mine' WHERE id = 2; INSERT INTO shop.booking VALUES (2)`)

		fresh := s.property("1", "New Inn", "shop.room|c|Suite", "shop.room|a|Twin", "shop.photo|y")
		equal(t, "changed", s.sync(fresh, s.property("2", "Lodge")), []string{"1 shop.property shop.room shop.photo"})
		equal(t, "a second night", s.sync(fresh), nil)
		s.shows(properties, `(1,1,"Not ours",t,f)`, `(2,1,"New Inn",t,t)`, `(3,2,Lodge,t,f)`)
		s.shows(rooms, `(1,1,a,,)`, `(2,2,a,Twin,mine)`, `(4,2,c,Suite,)`)
		s.shows(photos, `(1,1,theirs)`, `(2,1,y)`)
		s.shows(`TABLE shop.booking`, `(2)`)
		s.shows(`SELECT table_name, rows_deleted, rows_written FROM {sync}.change_log WHERE run_id = 2 ORDER BY id`,
			`(shop.property,0,1)`, `(shop.room,1,2)`, `(shop.photo,2,1)`)
	}, store.PerTable, store.Atomic)
}

func TestARefusedOrReferredRowCostsOnlyItsHotel(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, shopTables, shopModel(true))
	s.sync(s.property("1", "Booked", "shop.room|a"), s.property("2", "Old"), s.property("3", "Old"))
	s.exec(`INSERT INTO shop.booking VALUES (2)`)
	results := s.sync(s.property("1", "New"), s.property("2", "New", "shop.room|a|bad"), s.property("3", "New"))
	for i, want := range []string{"FAILED shop.room: foreign key booking_room_id_fkey", "FAILED shop.room: constraint room_title_check"} {
		if !strings.Contains(results[i], want) {
			t.Errorf("got %q, want %q", results[i], want)
		}
	}
	if !strings.Contains(results[0], "on_drop") || strings.Contains(results[1], "on_drop") {
		t.Errorf("only the first should name on_drop: %q", results)
	}
	s.shows(`SELECT title FROM shop.property WHERE id > 1 ORDER BY id`, `(Booked)`, `(Old)`, `(New)`)
	s.shows(`TABLE shop.booking`, `(2)`)
}

func TestRemovalMarksOrDeletesTheParentAfterItsChildren(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, shopTables, shopModel(true))
	inn := s.property("1", "Inn", "shop.room|a", "shop.photo|x")
	s.sync(inn, s.property("2", "Lodge"))
	equal(t, "removed", s.remove("1", "01", "no number"), []string{"1 shop.property shop.room shop.photo"})
	equal(t, "removed again", s.remove("1"), nil)
	s.shows(properties, `(1,1,"Not ours",t,f)`, `(2,1,Inn,f,f)`, `(3,2,Lodge,t,f)`)
	s.shows(store.StoredIDs(s.model), `(2)`)
	s.shows(store.SampledIDs(s.model, "public", 32), `(2)`)
	s.sync(inn)
	s.shows(`SELECT id, listed FROM shop.property WHERE title = 'Inn'`, `(2,t)`)

	s.grow(shopModel(false))
	s.remove("1", "2")
	s.shows(properties, `(1,1,"Not ours",t,f)`)
	s.shows(rooms, `(1,1,a,,)`)
	s.shows(photos, `(1,1,theirs)`)
}

func TestRepeatedAndNullKeysOfAUsersTableHeal(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, shopTables, shopModel(true))
	inn := s.property("1", "Inn", "shop.room|a|Twin", "shop.room|b|Suite")
	s.sync(inn)
	s.exec(`INSERT INTO shop.room (property_id, code, title) VALUES (2, 'a', 'Twin'), (2, NULL, 'Stray')`)
	s.sync(inn)
	s.shows(`SELECT code, title FROM shop.room WHERE property_id = 2 ORDER BY 1`, `(a,Twin)`, `(b,Suite)`)
}

func TestAnIDThatAnIntegerWouldChangeIsRefused(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, store.PerTable, shopTables, shopModel(true))
	for _, id := range []string{"007", "1.0", "H1", "3000000000"} {
		if _, err := s.builder(id, "shop.property|Inn|true").Record(0); err == nil || !strings.Contains(err.Error(), "shop.property.code") {
			t.Errorf("id %s: got %v", id, err)
		}
	}
}

// Without statistics the planner takes a scope for very selective, and would read all of it for every batch.
func TestABatchReadsOnlyItsOwnRowsOfTablesWithoutStatistics(t *testing.T) {
	t.Parallel()
	const stored = 3000
	s := newModelSite(t, store.Atomic, shopTables+fmt.Sprintf(`;
		INSERT INTO shop.property (supplier, code, title, listed) SELECT 'o''{live}', n, 'Old', true FROM generate_series(1, %d) AS n;
		INSERT INTO shop.room (property_id, code) SELECT id, 'old' FROM shop.property`, stored), shopModel(true))
	var records []*hotel.Record
	for id := stored - 9; id <= stored+10; id++ {
		records = append(records, s.property(fmt.Sprint(id), "New", "shop.room|a", "shop.photo|x"))
	}
	equal(t, "changed", len(s.sync(records...)), len(records))
	s.db.Pool.Reset() // a backend reports its counts as it ends
	const read = `SELECT sum(seq_tup_read + idx_tup_fetch) - %d FROM pg_stat_user_tables WHERE schemaname = 'shop' HAVING sum(n_tup_upd) = 10`
	for {
		if rows, err := pg.Values[int](s.db.Query(t.Context(), fmt.Sprintf(read, 2*stored))); err != nil || len(rows) > 0 {
			if s.check(err); rows[0] > stored/2 {
				t.Errorf("%d rows were read for %d hotels", rows[0], len(records))
			}
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}
