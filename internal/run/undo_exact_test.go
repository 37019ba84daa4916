package run_test

import (
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

const shopTables = `CREATE SCHEMA shop;
	CREATE TABLE shop.property (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, supplier text NOT NULL, code text NOT NULL,
		title text NOT NULL, phone text, listed boolean NOT NULL, hidden boolean NOT NULL DEFAULT false, UNIQUE (supplier, code));
	CREATE TABLE shop.room (id serial PRIMARY KEY, property_id bigint NOT NULL REFERENCES shop.property, code text NOT NULL, note text, UNIQUE (property_id, code));
	CREATE TABLE shop.photo (property_id bigint REFERENCES shop.property, sort_order integer, url text NOT NULL, PRIMARY KEY (property_id, sort_order))`

// useShop gives the site the shop's model, after replacing parts of it by pairs of old and new.
func useShop(s *Site, pairs ...string) {
	s.UseProfile(func([]byte) []byte {
		return []byte(strings.NewReplacer(pairs...).Replace(`
name: acme
auth: {headers: {X-API-Key: "{key}"}}
model:
  standard: false
  tables:
    shop.property:
      hotel_id: code
      scope: {supplier: acme}
      write: merge
      on_remove: {listed: false}
      columns: {title: text not null, listed: boolean not null}
    shop.room: {parent: &parent {table: shop.property, column: property_id, references: id}, key: [code], write: merge, columns: {code: text}}
    shop.photo: {parent: *parent, position: sort_order, columns: {url: text not null}}
listing: {path: /v1/hotels, query: {cursor: "{cursor}"}, paging: cursor, ids: "hotels[*].id", next: next_cursor}
calls:
  - {name: hotel, path: "/v1/hotels/{id}", id: id, tables: {shop.property: {title: name, listed: {test: "type != 'closed'"}}}}
  - {name: content, path: "/v1/hotels/{id}/content", id: id, tables: {shop.room: {each: rooms, code: id}, shop.photo: {each: images, url: url}}}
`))
	})
}

func shopSite(t *testing.T, pairs ...string) *Site {
	s := BareSite(t, simulator.Options{Hotels: 3})
	s.Exec(shopTables)
	s.Sim.Edit(Rework("first"), IDs(1, 3)...)
	useShop(s, pairs...)
	return s
}

func shopRows(s *Site) []string {
	return Column[string](s, `SELECT t::text FROM shop.property t UNION ALL SELECT t::text FROM shop.room t UNION ALL SELECT t::text FROM shop.photo t ORDER BY 1`)
}

func TestUndoOfARelistingKeepsTheRoomsThatWereThere(t *testing.T) {
	s := shopSite(t)
	s.Sim.Edit(func(h *simulator.Hotel) { h.Type = "closed" }, IDs(1, 2)...)
	s.Load()
	before := shopRows(s)
	s.Sim.Edit(func(h *simulator.Hotel) { h.Type = "hotel" }, IDs(1, 2)...)
	s.Run(ledger.Succeeded, Undo(s.Run(ledger.Succeeded, Sync()).RunID))
	Equal(t, "rows", shopRows(s), before)

	s.Sim.Mark(simulator.Gone, simulator.ID(1))
	s.Run(ledger.Succeeded, Sync())
	Equal(t, "rooms once an unlisted hotel has left", s.Number(`SELECT count(*) FROM shop.room JOIN shop.property p ON p.id = property_id WHERE p.code = $1`, simulator.ID(1)), 0)
}

func TestUndoOfAReturnGivesBackTheOldSummary(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 4}, func(t *testing.T, s *Site) {
		s.Run(ledger.Succeeded, Remove(simulator.ID(1)))
		before := s.Contents(Nine)
		s.Sim.Edit(Rework("bad"), simulator.ID(1))
		s.Run(ledger.Succeeded, Undo(s.Run(ledger.Succeeded, Sync()).RunID))
		Equal(t, "rows", s.Contents(Nine), before)
	})
}

func TestUndoBringsADeletedRowBackWhole(t *testing.T) {
	s := shopSite(t, "      on_remove: {listed: false}\n", "")
	s.Load()
	s.Exec(`UPDATE shop.property SET hidden = true; UPDATE shop.room SET note = 'ours'`)
	before := shopRows(s)
	s.Sim.Mark(simulator.Gone, simulator.ID(1))
	bad := s.Run(ledger.Succeeded, Sync())
	s.Sim.Mark(simulator.Unmarked, simulator.ID(1))
	s.Run(ledger.Succeeded, Sync())
	s.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "rows", shopRows(s), before)

	s.Exec(`UPDATE shop.room SET note = 'edited since'`)
	before = shopRows(s)
	s.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "rows after the same undo again", shopRows(s), before)
}

func TestUndoRestoresWhatWasWrittenWhateverTheModelHasBecome(t *testing.T) {
	withPhone := []string{"{title: text not null,", "{title: text not null, phone: text,", "{title: name,", "{title: name, phone: {value: theirs},"}
	s := shopSite(t)
	s.Load()
	s.Exec(`UPDATE shop.property SET phone = 'ours'`)
	before := shopRows(s)
	s.Sim.Edit(Rework("bad"), IDs(1, 3)...)
	bad := s.Run(ledger.Succeeded, Sync())
	useShop(s, withPhone...)
	s.Run(ledger.Succeeded, Sync(simulator.ID(1)))
	s.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "rows after a column was mapped", shopRows(s), before)

	bad = s.Run(ledger.Succeeded, Sync())
	useShop(s)
	s.Run(ledger.Succeeded, Sync())
	s.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "rows after it was taken out again", shopRows(s), before)
}

func TestUndoWritesToTheScopeThatWasWrittenTo(t *testing.T) {
	s := shopSite(t, "supplier: acme", "supplier: globex")
	s.Exec(`INSERT INTO shop.property (supplier, code, title, listed) SELECT 'globex', unnest($1::text[]), 'Theirs', true`, IDs(1, 3))
	before := shopRows(s)
	bad := s.Run(ledger.Succeeded, Sync())
	useShop(s)
	s.Run(ledger.Succeeded, Sync())
	s.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "our hotels", Column[string](s, `DELETE FROM shop.property WHERE supplier = 'acme' RETURNING title || ' ' || listed`),
		[]string{"first false", "first false", "first false"})
	Equal(t, "theirs", shopRows(s), before)
}

func TestUndoIsRefusedWhereAPartOfARunKeptNoHistory(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 8})
	s.Config.ChangeGuard = guard.Off
	s.Config.Mode, s.Config.BatchSize, s.Config.Fetchers = store.Swap, 1, 1
	s.Sim.Edit(Rework("new"), IDs(1, 8)...)
	release := s.HoldAfter(8)
	begun := s.With(func(c *run.Config) { c.History = 0 }).Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.staged`)
	begun.Interrupt()
	release()
	s.Start(Undo(s.Run(ledger.Succeeded, Sync()).RunID)).Fails("history does not reach")
	s.InStep()
}

func TestATriggerThatOverrulesAWriteIsNamed(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 3})
	s.Exec(`CREATE FUNCTION lower_name() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN new.name = lower(new.name); RETURN new; END $$;
		CREATE TRIGGER lower_name BEFORE INSERT ON hotels FOR EACH ROW EXECUTE FUNCTION lower_name()`)
	warnings := s.Run(ledger.Succeeded, Sync()).Warnings
	Equal(t, "warnings", len(warnings), 1)
	Contains(t, strings.Join(warnings, ""), "trigger", "hotels.name", "for 3 of the hotels")
}

func TestUndoLeavesRowsAddedByHandWhereTheRunFoundNone(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 3}, func(t *testing.T, s *Site) {
		bare, added := simulator.ID(1), simulator.ID(2)
		s.Run(ledger.Succeeded, Remove(added))
		s.Exec(`DELETE FROM hotel_rooms WHERE hotel_id = $1`, bare)
		s.Sim.Edit(Rework("new"), bare, added)
		filled := s.Run(ledger.Succeeded, Sync())
		const rooms = `SELECT hotel_id || ' ' || room_id FROM hotel_rooms WHERE hotel_id IN ($1, $2) ORDER BY 1`
		Equal(t, "hotels that got rooms", s.Number(`SELECT count(DISTINCT hotel_id) FROM hotel_rooms WHERE hotel_id IN ($1, $2)`, bare, added), 2)
		s.Exec(`UPDATE hotel_rooms SET name = 'edited'`)
		s.Exec(`INSERT INTO hotel_rooms (hotel_id, room_id, name) VALUES ($1, 'ours', 'Attic'), ($2, 'ours', 'Attic')`, bare, added)
		s.Run(ledger.Succeeded, Undo(filled.RunID))
		Equal(t, "rooms", Column[string](s, rooms, bare, added), []string{bare + " ours", added + " ours"})
	})
}

func TestUndoOfAFirstLoadLeavesRowsAddedByHand(t *testing.T) {
	const byHand = `INSERT INTO shop.photo SELECT min(id), 90, 'ours' FROM shop.property`
	s := shopSite(t)
	first := s.Run(ledger.Succeeded, Sync())
	s.Exec(byHand)
	s.Exec(`ALTER TABLE shop.photo ALTER sort_order TYPE bigint`)
	s.Start(Undo(first.RunID)).Fails("sort_order in another type")
	s.Exec(`ALTER TABLE shop.photo ALTER sort_order TYPE integer`)
	s.Run(ledger.Succeeded, Undo(first.RunID))
	Equal(t, "photos", Column[string](s, `SELECT url FROM shop.photo`), []string{"ours"})

	t.Run("and the hotel that they need", func(t *testing.T) {
		s := shopSite(t, "      on_remove: {listed: false}\n", "")
		first := s.Run(ledger.Succeeded, Sync())
		s.Exec(byHand)
		s.Run(ledger.Partial, Undo(first.RunID))
		Equal(t, "our photos", s.Number(`SELECT count(*) FROM shop.photo WHERE url = 'ours'`), 1)
		Equal(t, "hotels", s.Number(`SELECT count(*) FROM shop.property`), 1)
		Contains(t, s.Failures()[0].Error, "delete or move them")
		s.Exec(`DELETE FROM shop.photo WHERE url = 'ours'`)
		s.Run(ledger.Succeeded, Undo(first.RunID))
		Equal(t, "rows once ours is gone", len(shopRows(s)), 0)
	})
}
