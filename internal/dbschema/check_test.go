package dbschema_test

import (
	"slices"
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

func TestBindGivesTheDatabasesTypes(t *testing.T) {
	db := open(t, shopTables)
	for _, declared := range []string{"varchar(200)", "shop.title"} {
		spec := shopSpec()
		spec.Tables[0].Columns[0].Type = declared
		m, err := dbschema.Bind(t.Context(), db.Conn, spec)
		db.check(err)
		property, photo := m.Table("shop.property"), m.Table("shop.photo")
		got := []string{property.HotelID.Type.SQL, property.Columns[0].Type.SQL, photo.HotelID.Type.SQL, photo.Columns[0].Type.SQL}
		if want := []string{"integer", "shop.title", "integer", "smallint"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", declared, got, want)
		}
	}
}

func TestBindNamesEveryMismatch(t *testing.T) {
	db := open(t, shopTables+`CREATE TABLE shop.room_translations (property_id bigint, code text, language char(2), title varchar(50))`)
	spec := shopSpec()
	spec.Translated, spec.Tables[1].Translate = true, []string{"title"}
	_, err := dbschema.Bind(t.Context(), db.Conn, spec)
	db.check(err)
	for change, sayings := range map[string][]string{
		`DROP TABLE shop.photo; ALTER TABLE shop.property DROP lat`:                               {"no column lat of type numeric(9,6)", "shop.photo does not exist"},
		`ALTER TABLE shop.property ALTER lat TYPE numeric(9,5)`:                                   {"but one of type numeric(9,5)"},
		`ALTER TABLE shop.photo ALTER url TYPE varchar`:                                           {"no column url of type text"},
		`ALTER TABLE shop.photo DROP url, ADD url text GENERATED ALWAYS AS ('x') STORED`:          {"url of table shop.photo is generated"},
		`ALTER TABLE shop.property ALTER code TYPE money`:                                         {`"money" is not supported`},
		`ALTER TABLE shop.property ALTER code TYPE real`:                                          {"a hotel's id needs text"},
		`ALTER TABLE shop.property RENAME id TO number`:                                           {"id, which the parent of shop.room", "id, which the parent of shop.photo"},
		`ALTER TABLE shop.photo DROP property_id, ADD property_id uuid`:                           {"cannot hold id of shop.property"},
		`ALTER TABLE shop.property DROP supplier`:                                                 {"no column supplier that can hold its scope"},
		`ALTER TYPE shop.source RENAME VALUE 'acme' TO 'ACME'`:                                    {`cannot take the scope's value "acme"`},
		`ALTER TABLE shop.room_translations ALTER property_id TYPE integer, ALTER code TYPE char`: {"integer, and in shop.room of type bigint", "character(1), and in shop.room"},
	} {
		db.after(change, func(conn pg.Conn) {
			_, err := dbschema.Bind(t.Context(), conn, spec)
			wantProblems(t, change, err, sayings...)
		})
	}
}

func TestAScopeThatWasLeftAsDraftedIsRefused(t *testing.T) {
	spec := shopSpec()
	spec.Tables[0].Scope[0].Value = "CHANGE_ME"
	_, err := dbschema.Bind(t.Context(), open(t, shopTables).Conn, spec)
	wantProblems(t, "the draft", err, "still has CHANGE_ME")
}

func TestCheckRefusesOnlyTheUsesThatAreAffected(t *testing.T) {
	db := open(t, shopTables)
	role := db.newRole()
	db.exec(`GRANT USAGE ON SCHEMA shop TO ` + role + `; GRANT ALL ON ALL TABLES IN SCHEMA shop TO ` + role + `; GRANT USAGE ON shop.room_id_seq TO ` + role)
	m, err := dbschema.Bind(t.Context(), db.Conn, shopSpec())
	db.check(err)
	const never, noIndex = dbschema.Swap, `ALTER TABLE shop.photo DROP CONSTRAINT ordered;`
	for _, c := range []struct {
		change  string
		refused dbschema.Use
		saying  string
	}{
		{noIndex + `CREATE INDEX ON shop.photo (url, property_id); CREATE INDEX ON shop.photo (property_id) WHERE url > ''`,
			dbschema.Read, "CREATE INDEX CONCURRENTLY ON shop.photo (property_id)"},
		{noIndex + `CREATE INDEX ON shop.photo USING hash (property_id)`, never, ""},
		{noIndex + `ALTER TABLE shop.photo ADD PRIMARY KEY (property_id)`, dbschema.Sync, "rows need (property_id, sort_order)"},
		{`DROP TABLE shop.room; CREATE TABLE shop.room (property_id bigint, code text COLLATE "C", title text, PRIMARY KEY (property_id, code));
			GRANT ALL ON shop.room TO PUBLIC`, never, ""},
		{`ALTER TABLE shop.room ADD beds integer NOT NULL`, dbschema.Sync, "beds of table shop.room is NOT NULL and nothing fills it"},
		{`ALTER TABLE shop.room ADD beds integer NOT NULL; CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.beds = 1; RETURN NEW; END';
			CREATE TRIGGER fill BEFORE INSERT ON shop.room FOR EACH ROW EXECUTE FUNCTION fill()`, never, ""},
		{`REVOKE ALL ON shop.room_id_seq FROM ` + role, dbschema.Sync, "GRANT USAGE ON SEQUENCE shop.room_id_seq"},
		{`REVOKE UPDATE ON shop.room FROM ` + role, dbschema.Remove, "GRANT UPDATE ON shop.room"},
		{`REVOKE DELETE ON shop.property FROM ` + role, never, ""},
		{`CREATE TABLE booking (room integer REFERENCES shop.room ON DELETE CASCADE)`, never, ""},
		{`ALTER TABLE shop.property ADD best_room integer REFERENCES shop.room`, never, ""},
		{`CREATE UNIQUE INDEX ON shop.room (title); ALTER TABLE shop.property ADD FOREIGN KEY (title) REFERENCES shop.room (title)`, dbschema.Sync, "written later"},
		{`CREATE TABLE vote (a integer, b smallint, FOREIGN KEY (a, b) REFERENCES shop.photo (property_id, sort_order))`, dbschema.Sync, "give shop.photo write: merge"},
		{`ALTER TABLE shop.photo ENABLE ROW LEVEL SECURITY; CREATE POLICY open ON shop.photo USING (true)`, never, ""},
	} {
		db.after(c.change+`; SET LOCAL ROLE `+role, func(conn pg.Conn) {
			if c.refused != never {
				wantProblems(t, c.change, dbschema.Check(t.Context(), conn, m, c.refused), c.saying)
			}
			if c.refused > dbschema.Read {
				if err := dbschema.Check(t.Context(), conn, m, c.refused-1); err != nil {
					t.Errorf("%s stops a run that it does not affect: %v", c.change, err)
				}
			}
		})
	}
	wantProblems(t, "swap", dbschema.Check(t.Context(), db.Conn, m, dbschema.Swap), "replace table shop.property", "replace table shop.room", "replace table shop.photo")

	shared := shopSpec()
	shared.Tables[2].Parent = &model.ParentSpec{Table: "shop.property", Column: "property_id", References: "code"}
	m, err = dbschema.Bind(t.Context(), db.Conn, shared)
	db.check(err)
	wantProblems(t, "a code that two suppliers share", dbschema.Check(t.Context(), db.Conn, m, dbschema.Read), "column code of shop.property, which is not unique")
}

func TestKeysAmongTheNineMakeAFamilyOnceTheTargetMerges(t *testing.T) {
	db := open(t, ``)
	db.check(store.Migrate(t.Context(), db.Pool, db.Schema))
	db.exec(`ALTER TABLE hotel_rooms ADD FOREIGN KEY (hotel_id) REFERENCES hotels ON DELETE CASCADE; ALTER TABLE hotels ALTER name TYPE varchar(80)`)
	wantProblems(t, "replace", dbschema.Check(t.Context(), db.Conn, model.Standard(), dbschema.Sync), "give hotels write: merge")
	m, err := dbschema.Bind(t.Context(), db.Conn, model.Spec{Tables: []model.TableSpec{{Name: "hotels", Merge: true}}})
	db.check(err)
	db.check(dbschema.Check(t.Context(), db.Conn, m, dbschema.Sync))
	if want := []*model.Table{m.Table("hotels"), m.Table("hotel_rooms")}; !slices.Equal(m.Families[0], want) {
		t.Errorf("the families are %v", m.Families)
	}
}
