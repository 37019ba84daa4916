package dbschema_test

import (
	"strings"
	"testing"

	"hotelsync/internal/dbschema"
)

func (db database) guesses(want string, tables ...string) {
	db.t.Helper()
	draft, err := dbschema.Guess(db.t.Context(), db.Conn, tables)
	db.check(err)
	if _, got, _ := strings.Cut(draft.YAML(), "  tables:"); got != want {
		db.t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestGuessFindsParentsKeysAndScopes(t *testing.T) {
	db := open(t, shopTables+`ALTER TABLE shop.property ADD best_room integer REFERENCES shop.room, ADD spot point`)
	db.guesses(`
    shop.property:
      # id is left out: the database gives it its value.
      # spot is left out: hotelsync cannot write the type point.
      hotel_id: code
      scope: # the values that mark this supplier's rows
        supplier: CHANGE_ME
      write: merge
      columns:
        title: shop.title not null
        lat: "numeric(9,6)"
        listed: boolean not null
        best_room: integer
    shop.photo:
      parent: {table: shop.property, column: property_id, references: id}
      position: sort_order
      columns:
        url: text not null
    shop.room:
      # id is left out: the database gives it its value.
      # Others refer to these rows. To keep one that the supplier drops, add a column such as active, and on_drop: {active: false}.
      parent: {table: shop.property, column: property_id, references: id}
      key: [code]
      write: merge
      columns:
        code: text not null
        title: text
`, "shop.photo", "shop.room", "shop.property", "shop.room")
}

func TestGuessSaysWhereItHasNothingToGoBy(t *testing.T) {
	db := open(t, `CREATE TABLE inn (name text, ref text PRIMARY KEY); CREATE TABLE tag (inn text REFERENCES inn, label text); CREATE TABLE price (sum real)`)
	db.guesses(`
    public.inn:
      hotel_id: ref
      write: merge
      columns:
        name: text
    public.tag:
      # No unique index tells a hotel's rows apart. Check the key or position, or delete it if a hotel has one row.
      hotel_id: inn
      key: [label]
      columns:
        label: text
`, "tag", "inn")
	db.guesses(`
    public.price:
      # No column seems to hold the supplier's id. Name the one that does, or add one.
      hotel_id: supplier_hotel_id
      columns:
        sum: real
`, "price")
}

func TestGuessLeavesOutASharedTableAndProposesOnDrop(t *testing.T) {
	db := open(t, `CREATE TABLE city (id serial PRIMARY KEY, name text UNIQUE);
		CREATE TABLE inn (guid uuid PRIMARY KEY, city integer REFERENCES city);
		CREATE TABLE room (inn uuid REFERENCES inn, name text UNIQUE, active boolean, UNIQUE (inn, name));
		CREATE TABLE booking (room text REFERENCES room (name));
		CREATE TABLE photo (owner integer, sort_order integer, PRIMARY KEY (sort_order, owner))`)
	db.guesses(`
    public.inn:
      # The table public.city is left out: its rows seem to be no one hotel's. Fill it with after_write.
      hotel_id: guid
      write: merge
      columns:
        city: integer
    public.room:
      hotel_id: inn
      key: [name]
      write: merge
      on_drop: {active: false} # others refer to these rows, so one that the supplier drops stays
      columns:
        name: text
        active: boolean
    public.photo:
      # No column seems to hold the supplier's id. Name the one that does, or add one.
      # No unique index tells a hotel's rows apart. Check the key or position, or delete it if a hotel has one row.
      hotel_id: supplier_hotel_id
      position: sort_order
      columns:
        owner: integer not null
`, "city", "inn", "room", "photo")
}
