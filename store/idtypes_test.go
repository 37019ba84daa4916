package store_test

import (
	"strings"
	"testing"

	"hotelsync/internal/model"
	"hotelsync/store"
)

func TestIDsOfEachTypeHaveAQuietSecondNight(t *testing.T) {
	t.Parallel()
	const guid = "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"
	for declared, c := range map[string]struct{ id, stored, refused string }{
		"uuid":          {guid, strings.ToLower(guid), "{" + guid + "}"},
		"numeric(12,2)": {"120", "120", "0120"},
		"char(8)":       {"H1", "H1", "H1 "},
		"ext.citext":    {"Ab", "Ab", ""},
	} {
		t.Run(declared, func(t *testing.T) {
			s := newModelSite(t, store.Atomic, `CREATE SCHEMA ext; CREATE EXTENSION citext SCHEMA ext; CREATE SCHEMA shop;
				CREATE TABLE shop.inn (id serial PRIMARY KEY, code `+declared+` UNIQUE, mail ext.citext);
				CREATE TABLE shop.tag (code `+declared+`, tag text, PRIMARY KEY (code, tag));
				CREATE TABLE shop.room (id serial, inn integer REFERENCES shop.inn, name ext.citext, open boolean, UNIQUE (inn, name))`,
				model.Spec{WithoutStandard: true, Tables: []model.TableSpec{
					{Name: "shop.inn", HotelID: "code", Merge: true, Columns: columns("mail ext.citext")},
					{Name: "shop.tag", HotelID: "code", Key: []string{"tag"}, Columns: columns("tag text")},
					{
						Name: "shop.room", Parent: &model.ParentSpec{Table: "shop.inn", Column: "inn", References: "id"}, Key: []string{"name"},
						Merge: true, OnDrop: []model.Constant{{Column: "open", Value: "false"}}, Columns: columns("name ext.citext; open boolean"),
					},
				}})
			for _, text := range []string{"twin", "TWIN"} {
				inn := s.record(c.id, "shop.inn|"+text, "shop.tag|"+text, "shop.room|"+text+"|true")
				equal(t, text, s.sync(inn), []string{c.id + " shop.inn shop.tag shop.room"})
				equal(t, "the next night", s.sync(inn), nil)
			}
			s.shows(`SELECT id, name, open FROM shop.room`, `(1,TWIN,t)`)
			s.shows(store.StoredIDs(s.model), "("+c.stored+")")
			if _, err := s.builder(c.refused, "shop.inn|x").Record(0); err == nil {
				t.Errorf("the id %q was taken", c.refused)
			}
			equal(t, "removed", len(s.remove(strings.ToUpper(c.id), "no such id")), 1)
			s.shows(`TABLE shop.inn`)
		})
	}
}
