package store_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// sealedTables have no foreign keys, so that a hand is free to do anything to them.
const sealedTables = `
	CREATE TYPE grade AS ENUM ('good', 'poor');
	CREATE TABLE inn (id serial PRIMARY KEY, code text NOT NULL, title text, grade grade, note text);
	CREATE TABLE room (inn_id integer NOT NULL, code text, title text, note text);
	CREATE TABLE photo (inn_id integer NOT NULL, sort_order integer, title text);
	CREATE TABLE tag (inn_code text NOT NULL, code text, title text);
	CREATE INDEX ON inn (code); CREATE INDEX ON room (inn_id); CREATE INDEX ON photo (inn_id); CREATE INDEX ON tag (inn_code)`

// sealedSite has a table of each kind: merged or replaced, with a parent or without.
type sealedSite struct {
	*modelSite
	// titles are the supplier's, by hotel. Every row of a hotel shows its title.
	titles map[string]string
}

// newSealedSite has had its first load. One transaction wrote all of a table, so its rows' versions are alike.
func newSealedSite(t *testing.T, mode store.Mode) *sealedSite {
	parent := &model.ParentSpec{Table: "public.inn", Column: "inn_id", References: "id"}
	s := &sealedSite{titles: map[string]string{"A": "a", "B": "b", "C": "c"}}
	s.modelSite = newModelSite(t, mode, sealedTables, model.Spec{WithoutStandard: true, Tables: []model.TableSpec{
		{Name: "public.inn", HotelID: "code", Merge: true, Columns: columns("title text; grade grade")},
		{Name: "public.room", Parent: parent, Key: []string{"code"}, Merge: true, Columns: columns("code text; title text")},
		{Name: "public.photo", Parent: parent, Position: "sort_order", Columns: columns("title text")},
		{Name: "public.tag", HotelID: "inn_code", Key: []string{"code"}, Columns: columns("code text; title text")},
	}})
	s.night()
	return s
}

func (s *sealedSite) supplied() (records []*hotel.Record) {
	for _, id := range []string{"A", "B", "C"} {
		title := s.titles[id]
		records = append(records, s.record(id, "public.inn|"+title+"|good", "public.room|1|"+title, "public.room|2|"+title,
			"public.photo|"+title, "public.photo|"+title, "public.tag|1|"+title, "public.tag|2|"+title))
		records[len(records)-1].Source = xxhash.Sum64String(id + title)
	}
	return records
}

// audited begins a full sync.
func (s *sealedSite) audited() *store.Store {
	s.t.Helper()
	s.check(s.db.Tx(s.t.Context(), func(tx pg.Tx) error { return store.ForgetAudit(s.t.Context(), tx) }))
	s.options.RunID++
	options := s.options
	options.Audit = &store.Audit{}
	tables := store.New(s.db.Pool, s.db.Schema, options)
	s.check(tables.Audit(s.t.Context(), 1))
	return tables
}

// unrecalled returns the records that a pass would have to map.
func (s *sealedSite) unrecalled(tables *store.Store) []*hotel.Record {
	s.t.Helper()
	return slices.DeleteFunc(s.supplied(), func(record *hotel.Record) bool {
		found, err := tables.Recall(s.t.Context(), []uint64{record.Source})
		s.check(err)
		return found[record.Source].ID == record.ID && string(found[record.Source].Memo) == "of "+record.ID
	})
}

func (s *sealedSite) compared(tables *store.Store, records []*hotel.Record) *store.Batch {
	s.t.Helper()
	batch := store.NewBatch(records)
	for _, item := range batch.Items {
		item.Memo = []byte("of " + item.Record.ID)
	}
	s.check(tables.Compare(s.t.Context(), batch))
	equal(s.t, "failures of the comparison", failures(batch), nil)
	return batch
}

// nightWith is a full sync, in which meanwhile comes between the comparison and the write.
func (s *sealedSite) nightWith(meanwhile func()) {
	s.t.Helper()
	tables := s.audited()
	batch := s.compared(tables, s.unrecalled(tables))
	meanwhile()
	s.check(tables.Write(s.t.Context(), batch))
	equal(s.t, "failures", failures(batch), nil)
}

func (s *sealedSite) night() {
	s.t.Helper()
	s.nightWith(func() {})
}

// differing compares, and returns "hotel table" for each difference.
func (s *sealedSite) differing(tables *store.Store) (found []string) {
	s.t.Helper()
	for _, item := range s.compared(tables, s.supplied()).Items {
		for t := range s.model.Each(item.Differs) {
			found = append(found, item.Record.ID+" "+t.Relation)
		}
	}
	return found
}

// unaudited is a store such as verify has.
func (s *sealedSite) unaudited() *store.Store { return store.New(s.db.Pool, s.db.Schema, s.options) }

func (s *sealedSite) wrong() []string {
	s.t.Helper()
	return s.differing(s.unaudited())
}

const spoilEveryRow = `UPDATE inn SET title = '?'; UPDATE room SET title = '?'; UPDATE photo SET title = '?'; UPDATE tag SET title = '?'`

// nextNightReads spoils every row once the audit is over, so that just those which are read differ.
func (s *sealedSite) nextNightReads(want ...string) {
	s.t.Helper()
	tables := s.audited()
	s.exec(spoilEveryRow)
	equal(s.t, "read", s.differing(tables), want)
}

func (s *sealedSite) nextNightHeals() {
	s.t.Helper()
	if len(s.wrong()) == 0 {
		s.t.Fatal("there is nothing to heal")
	}
	s.night()
	equal(s.t, "wrong after a night", s.wrong(), nil)
}

// begin takes a transaction id now. The edit is made by the first function, and committed by the second.
func (s *sealedSite) begin() (edit func(sql string), commit func()) {
	tx, err := s.db.Pool.Begin(s.t.Context())
	s.check(err)
	s.t.Cleanup(func() { _ = tx.Rollback(s.t.Context()) })
	edit = func(sql string) {
		_, err := tx.Exec(s.t.Context(), sql)
		s.check(err)
	}
	edit(`SELECT pg_current_xact_id()`)
	return edit, func() { s.check(tx.Commit(s.t.Context())) }
}

func onSealedSites(t *testing.T, cases map[string]func(*sealedSite), modes ...store.Mode) {
	inModes(t, func(t *testing.T, mode store.Mode) {
		for name, test := range cases {
			t.Run(name, func(t *testing.T) { test(newSealedSite(t, mode)) })
		}
	}, modes...)
}

func TestSealedRowsAreNotRead(t *testing.T) {
	const editOwnColumn = `UPDATE room SET note = 'mine' WHERE title = 'b' AND code = '1'; UPDATE inn SET note = 'mine' WHERE code = 'C'`
	onSealedSites(t, map[string]func(*sealedSite){
		"after a first load": func(s *sealedSite) { s.nextNightReads() },
		"after a changed night, but for a merged list": func(s *sealedSite) {
			s.titles["B"] = "new"
			s.night()
			s.nextNightReads("B room")
		},
		"after a changed night and a quiet one": func(s *sealedSite) {
			s.titles["B"] = "new"
			s.night()
			s.night()
			s.nextNightReads()
		},
		"after they were frozen": func(s *sealedSite) {
			s.exec(`VACUUM FREEZE inn, room, photo, tag`)
			s.nextNightReads()
		},
		"but for those of an editor": func(s *sealedSite) {
			s.exec(editOwnColumn)
			s.nextNightReads("B room", "C inn")
		},
		"on the second night after an editor": func(s *sealedSite) {
			s.exec(editOwnColumn)
			s.night()
			s.nextNightReads()
		},
	}, store.PerTable, store.Atomic)
}

func TestAHotelIsRecalledOnlyWhileItsSourceAndItsRowsStayAsTheyWere(t *testing.T) {
	t.Parallel()
	s := newSealedSite(t, store.PerTable)
	nextNightMaps := func(when string, want ...string) {
		var mapped []string
		for _, record := range s.unrecalled(s.audited()) {
			mapped = append(mapped, record.ID)
		}
		equal(t, "mapped "+when, mapped, want)
		s.night()
	}
	nextNightMaps("after a first load")
	s.exec(`UPDATE room SET note = 'mine' WHERE title = 'b'`)
	nextNightMaps("after an editor", "B")
	nextNightMaps("a night later")

	s.titles["A"] = "new"
	s.check(s.unaudited().Write(t.Context(), s.compared(s.unaudited(), s.supplied())))
	s.titles["A"] = "a"
	nextNightMaps("once another kind of run has written", "A")

	s.night()
	s.titles["C"] = "new"
	tables, batch := s.audited(), store.NewBatch(s.supplied()) // as by id, which leaves no memo
	for range 2 {
		s.check(tables.Compare(t.Context(), batch))
		s.check(tables.Write(t.Context(), batch))
	}
	s.titles["C"] = "c"
	nextNightMaps("once other rows have been sealed", "C")

	s.night()
	tables = s.audited()
	s.check(s.db.Tx(t.Context(), func(tx pg.Tx) error { return store.ForgetAudit(t.Context(), tx) }))
	equal(t, "mapped once the audit is forgotten", len(s.unrecalled(tables)), 3)
}

func TestSealsAreNotTrustedWithoutAnAudit(t *testing.T) {
	t.Parallel()
	s := newSealedSite(t, store.Atomic)
	tables := s.audited()
	s.exec(spoilEveryRow)
	equal(t, "found by a store that has none", len(s.wrong()), 12)
	s.check(s.db.Tx(t.Context(), func(tx pg.Tx) error { return store.ForgetAudit(t.Context(), tx) }))
	equal(t, "found once it is forgotten", len(s.differing(tables)), 12)
}

// A grant on some columns does not cover xmin.
func TestSealsSpareATableWhoseVersionsTheRoleCannotRead(t *testing.T) {
	t.Parallel()
	s := newSealedSite(t, store.Atomic)
	role, as := (&site{t: t, url: s.db.Pool.Config().ConnString(), db: s.db}).newRole()
	s.exec(`GRANT USAGE ON SCHEMA public_sync TO ` + role + `; GRANT ALL ON ALL TABLES IN SCHEMA public, public_sync TO ` + role + `;
		GRANT ALL ON ALL SEQUENCES IN SCHEMA public, public_sync TO ` + role + `;
		REVOKE SELECT ON tag FROM ` + role + `; GRANT SELECT (inn_code, code, title) ON tag TO ` + role)
	s.db = as.db
	s.exec(`UPDATE tag SET title = 'x' WHERE inn_code = 'A'`)
	s.nextNightHeals()
	s.nextNightReads("A tag", "B tag", "C tag")
}

func TestSealsLetEveryHandEditHeal(t *testing.T) {
	t.Parallel()
	s := newSealedSite(t, store.PerTable)
	edits := []string{
		`UPDATE inn SET title = 'x' WHERE code = 'A'`,
		`UPDATE tag SET inn_code = 'B', code = '3' WHERE inn_code = 'A' AND code = '1'`,
		`UPDATE tag SET inn_code = translate(inn_code, 'AB', 'BA')`,
		`UPDATE room SET inn_id = 3 - inn_id WHERE inn_id < 3`,
		`UPDATE inn SET code = translate(code, 'AB', 'BA')`, // which moves the children, and touches none
		`INSERT INTO tag VALUES ('A', '3', 'x')`,
		`INSERT INTO room VALUES (1, '3', 'x')`,
		`INSERT INTO photo VALUES (1, 3, 'x')`,
		`ALTER TYPE grade RENAME VALUE 'good' TO 'was'; ALTER TYPE grade RENAME VALUE 'poor' TO 'good'`,
		`ALTER TABLE room RENAME title TO was; ALTER TABLE room RENAME note TO title; ALTER TABLE room RENAME was TO note`,
		`ALTER TABLE tag ALTER title TYPE text USING 'x'`,
		`DELETE FROM inn WHERE code = 'C'`,
		`TRUNCATE inn, room, photo, tag`,
	}
	for _, table := range []string{"room", "photo", "tag"} {
		for _, edit := range []string{
			`UPDATE %[1]s SET title = 'x' WHERE ctid = (SELECT min(ctid) FROM %[1]s)`,
			`DELETE FROM %[1]s WHERE ctid = (SELECT min(ctid) FROM %[1]s)`,
			`TRUNCATE %[1]s`,
			`CREATE TEMP TABLE copy ON COMMIT DROP AS TABLE %[1]s; UPDATE copy SET title = 'old'; TRUNCATE %[1]s; INSERT INTO %[1]s TABLE copy`,
			`ALTER TABLE %[1]s DROP title; ALTER TABLE %[1]s ADD title text DEFAULT 'x'`,
		} {
			edits = append(edits, fmt.Sprintf(edit, table))
		}
	}
	for _, edit := range edits {
		// A load into empty tables gives all rows one version again, which is the hardest case.
		s.exec(`TRUNCATE inn, room, photo, tag RESTART IDENTITY`)
		s.night()
		s.exec(edit)
		if len(s.wrong()) == 0 {
			t.Errorf("nothing to heal after %s", edit)
		}
		s.night()
		equal(t, "wrong a night after "+edit, s.wrong(), nil)
	}
}

func TestSealsLetWellTimedEditsHeal(t *testing.T) {
	const spoilTag = `UPDATE tag SET title = 'x' WHERE inn_code = 'A' AND code = '1'`
	onSealedSites(t, map[string]func(*sealedSite){
		"a table exchanged for one of the same transaction": func(s *sealedSite) {
			s.exec(`CREATE TABLE twin (LIKE tag INCLUDING ALL); INSERT INTO twin SELECT inn_code, code, 'x' FROM tag; UPDATE tag SET title = title`)
			s.night()
			s.exec(`ALTER TABLE tag RENAME TO former; ALTER TABLE twin RENAME TO tag`)
			s.nextNightHeals()
		},
		"open during the audit": func(s *sealedSite) {
			edit, commit := s.begin()
			edit(spoilTag)
			s.night()
			commit()
			s.nextNightHeals()
		},
		"between the audit and the comparison": func(s *sealedSite) {
			s.titles["A"] = "new"
			tables := s.audited()
			s.exec(`UPDATE inn SET code = translate(code, 'BC', 'CB')`)
			s.check(tables.Write(s.t.Context(), s.compared(tables, s.supplied())))
			s.nextNightHeals()
		},
		"between the comparison and the write": func(s *sealedSite) {
			s.exec(`UPDATE room SET title = 'x' WHERE code = '1'; UPDATE tag SET title = title; DELETE FROM photo`)
			s.nightWith(func() {
				s.exec(`UPDATE room SET title = 'x' WHERE code = '2'; INSERT INTO photo VALUES (1, 3, 'x');` + spoilTag)
			})
			s.nextNightHeals()
		},
		"rows added before the write, which then take the place of those written": func(s *sealedSite) {
			s.exec(`DELETE FROM tag WHERE inn_code = 'A'`)
			s.nightWith(func() { s.exec(`INSERT INTO tag VALUES ('A', '8', 'x'), ('A', '9', 'x')`) })
			s.exec(`DELETE FROM tag WHERE title = 'a'`)
			s.nextNightHeals()
		},
		"a row deleted, beside one of the same version that has no seal": func(s *sealedSite) {
			s.exec(`DELETE FROM public_sync.seals WHERE hotel_id = 'A'; DELETE FROM tag WHERE inn_code = 'B'`)
			s.nextNightHeals()
		},
		"by a transaction whose id is the mean of the rows'": func(s *sealedSite) {
			// Other tests draw ids from the same server, so it may take some tries.
			for isMean := false; !isMean; {
				s.exec(`UPDATE tag SET title = 'a' WHERE inn_code = 'A' AND code = '1'`)
				edit, commit := s.begin()
				s.exec(`UPDATE tag SET title = 'a' WHERE inn_code = 'A' AND code = '2'`)
				const sum = `SELECT sum(xmin::text::bigint)::bigint FROM tag WHERE inn_code = 'A'`
				before, err := pg.Values[int64](s.db.Query(s.t.Context(), sum))
				s.check(err)
				s.night()
				edit(`UPDATE tag SET title = 'x' WHERE inn_code = 'A'`)
				commit()
				after, err := pg.Values[int64](s.db.Query(s.t.Context(), sum))
				s.check(err)
				isMean = slices.Equal(before, after)
			}
			s.nextNightHeals()
		},
	}, store.Atomic)
}

func TestSealsLetATriggersChangeToAnotherTableHeal(t *testing.T) {
	triggerOn := func(table string) func(*sealedSite) {
		return func(s *sealedSite) {
			s.exec(`CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN UPDATE photo SET title = 'x'; RETURN NULL; END $$;
				CREATE CONSTRAINT TRIGGER spoil AFTER INSERT OR UPDATE ON ` + table + ` INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION spoil()`)
			s.titles["A"] = "new"
			s.night()
			s.exec(`DROP FUNCTION spoil CASCADE`)
			s.nextNightHeals()
		}
	}
	onSealedSites(t, map[string]func(*sealedSite){
		"of its family":     triggerOn("inn"),
		"of another family": triggerOn("tag"),
		"from a partition": func(s *sealedSite) {
			s.exec(`ALTER TABLE tag RENAME TO all_tags; CREATE TABLE tag (LIKE all_tags) PARTITION BY LIST (inn_code); ALTER TABLE tag ATTACH PARTITION all_tags DEFAULT`)
			triggerOn("all_tags")(s)
		},
	}, store.PerTable, store.Atomic)
}
