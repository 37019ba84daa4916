package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simulator"
)

// badNight leaves run 2, which changed hotel 1, removed hotel 2, gave hotel 3 its first review and added hotel 4.
func badNight(s *site) {
	s.sim.Edit(small("good"), id(1), id(2), id(3))
	s.sim.Edit(func(h *simulator.Hotel) { small("good")(h); h.Reviews = nil }, id(3))
	s.run(0, "sync")
	s.noteRows()
	s.spoil()
}

// badShopNight is badNight in a shop's tables. Hotel 3 was stored as unlisted, and run 2 lists it.
func badShopNight(s *site) {
	must(s.conn.Exec(ctx, shopTables))
	s.useShop("acme")
	s.sim.Edit(small("good"), id(1), id(2))
	s.sim.Edit(func(h *simulator.Hotel) { small("good")(h); h.Type = "closed" }, id(3))
	s.run(0, "sync")
	s.noteRows()
	s.spoil()
}

func (s *site) spoil() {
	s.sim.Update(func(o *simulator.Options) { o.Hotels++ })
	s.sim.Edit(small("bad"), id(1), id(4))
	s.sim.Edit(small("good"), id(3))
	s.sim.Mark(simulator.Gone, id(2))
	s.run(0, "sync", "--allow-removals")
}

// correctedScope leaves run 1 over another supplier's rows, and runs 2 and 3 in the right scope.
func correctedScope(s *site) {
	must(s.conn.Exec(ctx, shopTables))
	must(s.conn.Exec(ctx, `INSERT INTO shop.property (supplier, code, title, listed) VALUES ('globex', $1, 'Theirs', true)`, id(1)))
	s.sim.Edit(small("good"), id(1), id(2))
	s.useShop("globex")
	s.run(0, "sync")
	s.useShop("acme")
	s.run(0, "sync")
	s.noteRows()
	s.sim.Edit(small("bad"), id(1), id(2))
	s.run(0, "sync")
}

// swapHalfKept leaves run 2, which kept no history until it paused, and kept it once resumed.
func swapHalfKept(s *site) {
	s.sim.Edit(small("good"), id(1), id(2), id(3), id(4))
	s.run(0, "sync")
	s.sim.Edit(small("bad"), id(1), id(2), id(3), id(4))
	usual := s.environment
	s.environment = append(usual, "HOTELSYNC_HISTORY=0")
	s.pause(3, "sync")
	s.environment = usual
	s.run(0, "sync")
}

// small leaves a hotel one row in each table.
func small(mark string) func(*simulator.Hotel) {
	return func(h *simulator.Hotel) {
		h.Name, h.Type, h.Address.City = mark, "hotel", mark
		h.Descriptions = []simulator.Description{{Language: "en", Text: mark}}
		h.Policies = []simulator.Policy{{Kind: "pets", Text: mark}}
		h.Amenities = []simulator.Amenity{{Code: mark, Name: mark}}
		h.Rooms = []simulator.Room{{ID: mark, Name: mark}}
		h.Images = []simulator.Image{{URL: "https://example.com/" + mark}}
		h.Reviews = []simulator.Review{{Source: mark, Score: 8, Scale: 10, Count: 1}}
	}
}

func (s *site) noteRows() {
	query := must(os.ReadFile(filepath.Join(os.Args[2], "rows.sql")))
	s.before = must(pgx.CollectRows(must(s.conn.Query(ctx, string(query))), pgx.RowTo[string]))
}

func (s *site) useShop(scope string) {
	check(os.WriteFile("shop.yaml", []byte(strings.Replace(shopProfile, "SCOPE", scope, 1)), 0o644))
	s.environment = append(s.environment, "HOTELSYNC_SUPPLIER=./shop.yaml")
}

const shopTables = `CREATE SCHEMA shop;
	CREATE TABLE shop.property (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, supplier text NOT NULL, code text NOT NULL,
		title text NOT NULL, listed boolean NOT NULL, UNIQUE (supplier, code));
	CREATE TABLE shop.room (property_id bigint REFERENCES shop.property, code text, PRIMARY KEY (property_id, code));
	CREATE TABLE shop.photo (property_id bigint REFERENCES shop.property, sort_order integer, url text NOT NULL, PRIMARY KEY (property_id, sort_order))`

const shopProfile = `
name: acme
auth: {headers: {X-API-Key: "{key}"}}
model:
  standard: false
  tables:
    shop.property:
      hotel_id: code
      scope: {supplier: SCOPE}
      write: merge
      on_remove: {listed: false}
      columns: {title: text not null, listed: boolean not null}
    shop.room: {parent: &parent {table: shop.property, column: property_id, references: id}, key: [code], write: merge, columns: {code: text}}
    shop.photo: {parent: *parent, position: sort_order, columns: {url: text not null}}
listing: {path: /v1/hotels, query: {cursor: "{cursor}"}, paging: cursor, ids: "hotels[*].id", next: next_cursor}
calls:
  - {name: hotel, path: "/v1/hotels/{id}", id: id, tables: {shop.property: {title: name, listed: {test: "type != 'closed'"}}}}
  - {name: content, path: "/v1/hotels/{id}/content", id: id, tables: {shop.room: {each: rooms, code: id}, shop.photo: {each: images, url: url}}}
`
