package store_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/testkit/nine"
	"hotelsync/store"
)

// withAmenities builds a hotel whose amenities are given as "code" or "code=name".
func withAmenities(number int, amenities string) *hotel.Record {
	rows := []row{{nine.Hotels, []string{"Inn"}}}
	for amenity := range strings.FieldsSeq(amenities) {
		rows = append(rows, row{nine.Amenities, strings.Split(amenity, "=")})
	}
	return build(number, 0, rows...)
}

func TestCompareKeepsTheRowsThatWere(t *testing.T) {
	t.Parallel()
	cases := []struct{ name, stored, supplied string }{
		{"equal", "a b=1 c", "a b=1 c"},
		{"the first differs", "a=1 b c", "a=2 b c"},
		{"one in the middle differs", "a b=1 c", "a b=2 c"},
		{"the last differs", "a b c=1", "a b c"},
		{"more are stored", "a b c", "a b"},
		{"fewer are stored", "a b", "a b c"},
		{"none is stored", "", "a b"},
		{"none is supplied", "a b", ""},
		{"none on either side", "", ""},
	}
	var stored, supplied []*hotel.Record
	for i, c := range cases {
		number := len(cases) - i // a batch need not be in key order
		stored, supplied = append(stored, withAmenities(number, c.stored)), append(supplied, withAmenities(number, c.supplied))
	}
	s := newSite(t, store.PerTable)
	s.load(stored...)
	for i, item := range s.compare(batchOf(supplied...)).Items {
		c := cases[i]
		var was []string
		if c.stored != c.supplied {
			was = show(nine.Amenities, stored[i].Rows[nine.Amenities])
		}
		equal(t, c.name+": differs", item.Differs.Has(nine.Amenities.InModel()), c.stored != c.supplied)
		equal(t, c.name+": changed", item.Changed, c.stored != c.supplied)
		equal(t, c.name+": stored", item.Stored[nine.Amenities].Count(), len(strings.Fields(c.stored)))
		equal(t, c.name+": was", show(nine.Amenities, oldRows(item)[nine.Amenities]), was)
		equal(t, c.name+": was, in an equal table", oldRows(item)[nine.Hotels], nil)
		equal(t, c.name+": the record", item.Record, withAmenities(len(cases)-i, c.supplied))
	}
	s.holds(nine.All, stored...)
}

// Not parallel, as allocations are counted for the whole process.
func TestEqualRowsAreComparedWithoutAllocating(t *testing.T) {
	s, all := newSite(t, store.PerTable), records(1, 500, "old")
	s.load(all...)
	allocations := func(batch *store.Batch) float64 { return testing.AllocsPerRun(2, func() { s.compare(batch) }) }
	if few, many := allocations(batchOf(all[:5]...)), allocations(batchOf(all...)); many > few+200 {
		t.Errorf("%.0f allocations for 5 hotels, and %.0f for 500", few, many)
	}
}

func TestDifferencesExplainWhatCompareFound(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.PerTable)
	s.load(withAmenities(1, "a b=old c"))
	s.exec(`UPDATE hotels SET phone = ''`) // which is not NULL
	batch := s.compare(batchOf(withAmenities(1, "b=new c d")))
	s.check(s.store().Write(t.Context(), batch))
	for limit, want := range map[int]string{
		1: `[{"table":"hotels","column":"phone","stored":"","supplied":null},` +
			`{"table":"hotel_amenities","key":"b","column":"name","stored":"old","supplied":"new"}]`,
		3: `[{"table":"hotels","column":"phone","stored":"","supplied":null},` +
			`{"table":"hotel_amenities","key":"b","column":"name","stored":"old","supplied":"new"},` +
			`{"table":"hotel_amenities","key":"d","column":"","stored":null,"supplied":"row"},` +
			`{"table":"hotel_amenities","key":"a","column":"","stored":"row","supplied":null}]`,
	} {
		var differences []store.Difference
		for table := range model.Standard().Each(batch.Items[0].Differs) {
			differences = append(differences, store.Differences(table, batch.Items[0].Changes[table.Index], limit)...)
		}
		got, err := json.Marshal(differences)
		s.check(err)
		equal(t, "differences, after the rows were overwritten", string(got), want)
	}

	item := s.compare(batch).Items[0]
	equal(t, "differs, in a second pass", item.Differs, 0)
	equal(t, "was, in a second pass", oldRows(item), make([]model.Rows, nine.TableCount))
	equal(t, "changed, in a second pass", item.Changed, true)
}

func TestKeysOfAnotherCollationAreComparedRightly(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.PerTable)
	s.exec(`ALTER TABLE hotel_amenities ALTER code TYPE text COLLATE "en-x-icu"`)
	s.load(withAmenities(1, "B a"))
	equal(t, "differs", s.compare(batchOf(withAmenities(1, "B a"))).Items[0].Differs, 0)
}

func TestATableThatCannotBeReadFailsEveryHotel(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		old, fresh := records(1, 2, "old"), records(1, 2, "new")
		s.load(old...)
		s.start()
		s.exec(`ALTER TABLE hotel_rooms RENAME size_sqm TO area`)
		batch := s.write(batchOf(fresh...))
		s.exec(`ALTER TABLE hotel_rooms RENAME area TO size_sqm`)
		s.finish()
		equal(t, "failures", failures(batch), []string{"H0001 hotel_rooms", "H0002 hotel_rooms"})
		kept := s.keptAfterFailing(nine.Rooms)
		s.holds(kept, old...)
		s.holds(nine.All&^kept, fresh...)
	})
}

// A batch that scanned a table would make a night's work grow with the square of the catalogue.
func TestBatchesReadOnlyTheirOwnRowsWhateverTheStatistics(t *testing.T) {
	t.Parallel()
	const hotels, batchSize = 300, 20
	s := newSite(t, store.Atomic)
	var tables []string
	for table := range nine.Each(nine.All) {
		s.exec(`ALTER TABLE ` + table.String() + ` SET (autovacuum_enabled = off)`)
		tables = append(tables, table.String())
	}
	analyze := `VACUUM ANALYZE ` + strings.Join(tables, ", ")
	reportCounts := func() { // which a backend does as it exits
		s.db.Pool.Reset()
		s.await(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' HAVING count(*) = 1`)
	}
	for _, night := range []struct{ statistics, prepare string }{
		{"of empty tables", analyze},
		{"stale", `SELECT`},
		{"of full tables", analyze},
	} {
		s.exec(night.prepare)
		reportCounts()
		s.exec(`SELECT pg_stat_reset()`)
		for batch := range slices.Chunk(records(1, hotels, night.statistics), batchSize) {
			s.load(batch...)
		}
		reportCounts()
		equal(t, "rows counted as written", s.number(`SELECT n_tup_ins FROM pg_stat_user_tables WHERE relid = 'hotels'::regclass`), hotels)
		equal(t, "tables read many times over, with statistics "+night.statistics, s.texts(`
			SELECT relname::text FROM pg_stat_user_tables t
			WHERE schemaname = 'public' AND seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relid = t.relid) > $1`, 5*hotels), nil)
	}
}
