package store_test

import (
	"strings"
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/testkit/nine"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func (s *site) fit(use dbschema.Use) error {
	return dbschema.Check(s.t.Context(), s.db.Conn, model.Standard(), use)
}

// newWriter returns the site as seen by a role that may write the tables, and owns none.
func (s *site) newWriter() (name string, as *site) {
	name, as = s.newRole()
	s.exec(`GRANT USAGE ON SCHEMA {sync} TO ` + name + `; GRANT ALL ON ALL TABLES IN SCHEMA {live}, {sync} TO ` + name)
	return name, as
}

func TestNoForeignKeyCarriesADeleteToAUsersRows(t *testing.T) {
	t.Parallel()
	admin := newSite(t, store.Atomic)
	_, s := admin.newWriter() // it cannot read the bookings
	for _, action := range []string{"CASCADE", "SET NULL", "SET DEFAULT", "CASCADE DEFERRABLE INITIALLY DEFERRED"} {
		for _, partitions := range []string{"", " PARTITION BY HASH (hotel_id); CREATE TABLE part PARTITION OF bookings FOR VALUES WITH (MODULUS 1, REMAINDER 0)"} {
			s.load(records(1, 4, "old")...)
			changed := s.compare(batchOf(records(1, 4, "new")...))
			admin.exec(`CREATE TABLE bookings (hotel_id text COLLATE "C" CONSTRAINT booked REFERENCES hotels ON DELETE ` + action + `)` + partitions +
				`; INSERT INTO bookings VALUES ('H0002')`)
			s.check(s.store().Write(t.Context(), changed))
			equal(t, action+": failures of a sync", failures(changed), []string{"H0002 hotels"})
			removal := removalOf(id(1), id(2))
			equal(t, action+": failures of a removal", s.run(removal), []string{"H0002 hotels"})
			if cause := removal.Items[1].Failures[0].Cause; !strings.Contains(cause, "foreign key booked of") {
				t.Errorf("%s: the cause is %q", action, cause)
			}
			equal(t, action+": bookings", admin.texts(`SELECT coalesce(hotel_id, 'NULL') FROM bookings`), []string{id(2)})
			s.holds(nine.All, record(2, "old"), record(3, "new"))
			admin.exec(`DROP TABLE bookings`)
		}
	}
}

func TestTheKeysThatTheCheckAdvisesWork(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.PerTable)
	s.load(record(1, "old"))
	s.exec(`CREATE TABLE bookings (a text COLLATE "C" REFERENCES hotels DEFERRABLE INITIALLY DEFERRED, b text COLLATE "C" REFERENCES hotel_summaries ON DELETE CASCADE);
		INSERT INTO bookings VALUES ('H0001', 'H0001'); ALTER TABLE hotel_rooms ADD FOREIGN KEY (hotel_id) REFERENCES hotels DEFERRABLE INITIALLY DEFERRED`)
	s.check(s.fit(dbschema.Sync))
	s.load(records(1, 2, "new")...)
	equal(t, "failures of a removal", s.run(removalOf(id(1), id(2))), []string{"H0001 hotels"})
	equal(t, "bookings", s.number(`SELECT count(*) FROM bookings`), 1)
}

func TestWhatWouldSpoilARunIsRefusedByName(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.Atomic)
	role, _ := s.newWriter()
	const bookings = `CREATE TABLE bookings (id text COLLATE "C" CONSTRAINT booked REFERENCES `
	for _, c := range []struct {
		change  string
		refused dbschema.Use // and every use after it
		saying  string
	}{
		{bookings + `hotels ON DELETE CASCADE)`, dbschema.Sync, "booked of public.bookings refers to public.hotels"},
		{bookings + `hotels ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED)`, dbschema.Sync, "SET NULL would change"},
		{bookings + `hotels ON DELETE SET DEFAULT)`, dbschema.Sync, "SET DEFAULT would change"},
		{bookings + `hotels DEFERRABLE)`, dbschema.Sync, "NO ACTION would fail"},
		{bookings + `hotels ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED)`, dbschema.Sync, "RESTRICT would fail"},
		{`ALTER TABLE hotels RENAME TO old; CREATE TABLE hotels (LIKE old INCLUDING ALL) PARTITION BY HASH (hotel_id);
			CREATE TABLE part PARTITION OF hotels FOR VALUES WITH (MODULUS 1, REMAINDER 0); GRANT ALL ON hotels TO PUBLIC;` +
			bookings + `part ON DELETE CASCADE)`, dbschema.Sync, "CASCADE would delete"},
		{`ALTER TABLE hotel_rooms ADD FOREIGN KEY (hotel_id) REFERENCES hotels ON DELETE CASCADE`, dbschema.Sync, "of public.hotel_rooms"},
		{`DROP TABLE hotel_images`, dbschema.Read, "public.hotel_images does not exist"},
		{`ALTER TABLE hotels DROP phone`, dbschema.Read, "no column phone of type text"},
		{`ALTER TABLE hotels ALTER stars TYPE numeric`, dbschema.Read, "no column stars of type real"},
		{`ALTER TABLE hotels RENAME TO old; CREATE VIEW hotels AS TABLE old; GRANT ALL ON hotels TO PUBLIC`, dbschema.Remove, "public.hotels is a view"},
		{`ALTER TABLE hotels ENABLE ROW LEVEL SECURITY; CREATE POLICY open ON hotels USING (true)`, dbschema.Remove, "row-level security on table public.hotels"},
		{`ALTER TABLE hotel_ratings ENABLE ROW LEVEL SECURITY`, dbschema.Read, "row-level security on table public.hotel_ratings"},
		{`REVOKE DELETE, INSERT ON hotels FROM ` + role, dbschema.Remove, "GRANT INSERT, DELETE ON public.hotels TO " + role},
		{`REVOKE UPDATE ON hotel_summaries FROM ` + role, dbschema.Remove, "GRANT UPDATE ON public.hotel_summaries"},
		{`REVOKE SELECT ON hotels FROM ` + role, dbschema.Read, "GRANT SELECT ON public.hotels"},
		{`REVOKE USAGE ON SCHEMA public FROM PUBLIC`, dbschema.Read, "GRANT USAGE ON SCHEMA public"},
		{`REVOKE TEMP ON DATABASE ` + strings.TrimPrefix(role, "role_of_") + ` FROM PUBLIC`, dbschema.Read, "GRANT TEMP"},
		{`CREATE PUBLICATION everything FOR ALL TABLES; ALTER TABLE hotels REPLICA IDENTITY NOTHING`, dbschema.Remove, "no replica identity"},
	} {
		tx, err := s.db.Pool.Begin(t.Context())
		s.check(err)
		conn := s.db.Conn
		conn.Querier = tx
		if err := conn.Exec(t.Context(), c.change+`; SET LOCAL ROLE `+role); err != nil {
			t.Errorf("%s: %v", c.change, err)
		}
		wantError(t, dbschema.Check(t.Context(), conn, model.Standard(), c.refused), c.saying)
		if c.refused > dbschema.Read {
			if err := dbschema.Check(t.Context(), conn, model.Standard(), c.refused-1); err != nil {
				t.Errorf("%s stops a run that it does not affect: %v", c.change, err)
			}
		}
		s.check(tx.Rollback(t.Context()))
	}
}

func TestABrokenTableDoesNotStopTheMigrationThatCancelAndServeBeginWith(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.Atomic)
	_, writer := s.newWriter()
	s.exec(`ALTER TABLE hotels DROP phone; DROP TABLE hotel_rooms; REVOKE USAGE ON SCHEMA public FROM PUBLIC`)
	migrate(t, s.db)
	migrate(t, writer.db)
}

func TestEveryTableCanBePublished(t *testing.T) {
	t.Parallel()
	s := siteAt(t, pgtest.URL(t), store.Atomic)
	s.exec(`CREATE PUBLICATION everything FOR ALL TABLES`)
	migrate(t, s.db)
	s.check(s.fit(dbschema.Sync))
	s.load(record(1, "old"))
	s.load(record(1, "new"))
	equal(t, "tables that log whole rows", s.texts(`SELECT relname::text FROM pg_class WHERE relreplident = 'f'`), nil)
	tables := s.texts(`SELECT format('%I.%I', schemaname, tablename) FROM pg_publication_tables`)
	if len(tables) <= nine.TableCount {
		t.Fatalf("only %q are published", tables)
	}
	for _, table := range tables {
		if err := s.db.Exec(t.Context(), `DELETE FROM `+table+` WHERE false`); err != nil {
			t.Error(err)
		}
	}
}

func TestAPublishedTableOutOfTheRolesReachDoesNotStopASwap(t *testing.T) {
	t.Parallel()
	admin := siteAt(t, pgtest.URL(t), store.Swap)
	role, s := admin.newRole()
	admin.exec(`ALTER DATABASE ` + strings.TrimPrefix(role, "role_of_") + ` OWNER TO ` + role + `;
		CREATE SCHEMA private; CREATE TABLE private.pay (id integer PRIMARY KEY); CREATE PUBLICATION pay FOR TABLE private.pay`)
	migrate(t, s.db)
	s.load(record(1, "new"))
	s.holds(nine.All, record(1, "new"))
	admin.exec(`ALTER PUBLICATION pay ADD TABLE hotels`)
	wantError(t, s.store().CreateShadow(t.Context()), "publication pay")
}

func TestThePropertiesOfTablesAndIndexesSurviveASwap(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	space := "space_of_" + n.texts(`SELECT current_database()::text`)[0] // tablespaces belong to the whole server
	conn, err := n.db.Pool.Acquire(t.Context())
	n.check(err)
	defer conn.Release()
	for _, statement := range []string{`SET allow_in_place_tablespaces = on`, `CREATE TABLESPACE ` + space + ` LOCATION ''`} {
		_, err := conn.Exec(t.Context(), statement)
		n.check(err)
	}
	n.exec(`ALTER TABLE hotels SET TABLESPACE ` + space + `; ALTER INDEX hotel_rooms_pkey SET TABLESPACE ` + space + `;
		CREATE INDEX "By Name" ON hotels (lower(name)) TABLESPACE ` + space + `; CREATE UNIQUE INDEX named ON hotels (hotel_id, name);
		ALTER TABLE hotels REPLICA IDENTITY USING INDEX named, CLUSTER ON "By Name", ALTER name SET STATISTICS 500, ALTER chain SET (n_distinct = 40),
			SET (fillfactor = 80, toast.autovacuum_enabled = false);
		ALTER TABLE hotel_images REPLICA IDENTITY FULL; ALTER TABLE hotel_rooms REPLICA IDENTITY NOTHING;
		ALTER INDEX "By Name" ALTER 1 SET STATISTICS 300; ALTER INDEX hotels_pkey SET (fillfactor = 70);
		COMMENT ON INDEX "By Name" IS 'it''s ours'; COMMENT ON CONSTRAINT hotels_pkey ON hotels IS 'the key'`)
	n.stage()
	n.exec(`ALTER TABLE hotel_policies SET TABLESPACE ` + space + `; COMMENT ON COLUMN hotels.name IS 'added during the run'`)
	const properties = `
		SELECT concat_ws(' ', relname, reltablespace, relreplident, reloptions, (SELECT reloptions FROM pg_class WHERE oid = c.reltoastrelid),
			obj_description(c.oid, 'pg_class'), indisclustered, indisreplident,
			array(SELECT obj_description(oid, 'pg_constraint') FROM pg_constraint WHERE conrelid = c.oid ORDER BY conname),
			array(SELECT concat_ws(' ', attstattarget, substring(attoptions::text FROM 'n_distinct=\d+'), col_description(attrelid, attnum))
				FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 ORDER BY attnum))
		FROM pg_class c LEFT JOIN pg_index ON indexrelid = c.oid WHERE relnamespace = 'public'::regnamespace ORDER BY 1`
	before := n.texts(properties)
	n.finish()
	n.isDone()
	equal(t, "properties", n.texts(properties), before)
}
