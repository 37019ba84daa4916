package store_test

import (
	"encoding/json"
	"strings"
	"testing"

	"hotelsync/hotel"
	"hotelsync/store"
)

// withAmenities builds a hotel whose amenities are given as "code" or "code=name".
func withAmenities(number int, amenities string) *hotel.Record {
	rows := []row{{hotel.Hotels, []string{"Inn"}}}
	for amenity := range strings.FieldsSeq(amenities) {
		rows = append(rows, row{hotel.Amenities, strings.Split(amenity, "=")})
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
			was = show(hotel.Amenities, stored[i].Rows[hotel.Amenities])
		}
		equal(t, c.name+": differs", item.Differs.Has(hotel.Amenities), c.stored != c.supplied)
		equal(t, c.name+": changed", item.Changed, c.stored != c.supplied)
		equal(t, c.name+": stored", item.Stored[hotel.Amenities], len(strings.Fields(c.stored)))
		equal(t, c.name+": was", show(hotel.Amenities, item.Was[hotel.Amenities]), was)
		equal(t, c.name+": was, in an equal table", item.Was[hotel.Hotels], nil)
		equal(t, c.name+": the record", item.Record, withAmenities(len(cases)-i, c.supplied))
	}
	s.holds(hotel.All, stored...)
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
		differences, err := s.store().Differences(t.Context(), batch.Items[0], limit)
		s.check(err)
		got, err := json.Marshal(differences)
		s.check(err)
		equal(t, "differences, after the rows were overwritten", string(got), want)
	}

	item := s.compare(batch).Items[0]
	equal(t, "differs, in a second pass", item.Differs, 0)
	equal(t, "was, in a second pass", item.Was, [hotel.TableCount]hotel.Rows{})
	equal(t, "changed, in a second pass", item.Changed, true)
}

func TestKeysOfAnotherCollationAreComparedRightly(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.PerTable)
	s.exec(`ALTER TABLE hotel_amenities ALTER code TYPE text COLLATE "en-x-icu"`)
	s.load(withAmenities(1, "B a"))
	equal(t, "differs", s.compare(batchOf(withAmenities(1, "B a"))).Items[0].Differs, 0)
}
