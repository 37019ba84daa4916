package hotel_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/testkit/nine"
)

// row is what a supplier sent for one row, by the names of the table's inputs.
type row map[string]string

func add(b *nine.Builder, table nine.Table, rows ...row) {
	for _, sent := range rows {
		var values [][]byte
		for _, input := range table.Inputs() {
			values = append(values, []byte(sent[input.Name]))
		}
		b.Add(table, values)
	}
}

func namedHotel() *nine.Builder {
	b := new(nine.Builder)
	b.Reset("H1")
	add(b, nine.Hotels, row{"name": "Ritz"})
	return b
}

func finish(t *testing.T, b *nine.Builder) *hotel.Record {
	t.Helper()
	record, err := b.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

// lines writes each row with | between its fields.
func lines(record *hotel.Record, table nine.Table) (all []string) {
	for fields := range record.Rows[table].Each() {
		var cells []string
		for i, column := range table.Columns() {
			cell := "NULL"
			if text := column.Format(fields[i]); text != nil {
				cell = *text
			}
			cells = append(cells, cell)
		}
		all = append(all, strings.Join(cells, "|"))
	}
	return all
}

func wantRows(t *testing.T, record *hotel.Record, table nine.Table, want ...string) {
	t.Helper()
	if got := lines(record, table); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", table, got, want)
	}
}

func TestHotelWithOnlyANameHasARowInEachOneRowTable(t *testing.T) {
	record := finish(t, namedHotel())
	wantRows(t, record, nine.Hotels, "H1|Ritz|NULL|NULL|NULL|NULL|NULL")
	wantRows(t, record, nine.Locations, "H1|NULL|NULL|NULL|NULL|NULL|NULL|NULL")
	wantRows(t, record, nine.Summaries, "H1|Ritz|NULL|NULL|0|0|0|NULL|true")
	wantRows(t, record, nine.Ratings, "H1|0|NULL")
	for table := range nine.Each(nine.All) {
		if table.Many() {
			wantRows(t, record, table)
		}
	}
	if len(record.Dropped) > 0 {
		t.Errorf("absent values were counted as dropped: %v", record.Dropped)
	}
}

func TestHotelWithoutANameFails(t *testing.T) {
	for _, name := range []string{"", "\x00"} {
		var b nine.Builder
		b.Reset("H1")
		add(&b, nine.Hotels, row{"name": name, "chain": "Ritz"})
		if _, err := b.Record(0); !errors.Is(err, hotel.ErrNoName) {
			t.Errorf("name %q: got %v", name, err)
		}
	}
}

func TestFirstRowWinsWhereAHotelHasOne(t *testing.T) {
	b := namedHotel()
	add(b, nine.Hotels, row{"name": "Savoy"})
	wantRows(t, finish(t, b), nine.Hotels, "H1|Ritz|NULL|NULL|NULL|NULL|NULL")
}

func TestRowWithoutItsRequiredValueIsSkippedAndLeavesNoGap(t *testing.T) {
	b := namedHotel()
	add(b, nine.Policies, row{"body": "z"}, row{"kind": "pets"}, row{"body": "z"}, row{"kind": "pets", "body": "a"})
	record := finish(t, b)
	wantRows(t, record, nine.Policies, "H1|1|NULL|z", "H1|2|NULL|z", "H1|3|pets|a")
	want := []hotel.Drop{{Table: "hotel_policies", Column: "body", Reason: "row skipped: required value missing"}}
	if !slices.Equal(record.Dropped, want) {
		t.Errorf("dropped %v, want %v", record.Dropped, want)
	}
}

func TestKeyedRowsAreInByteOrderAndTheFirstOfARepeatedKeyWins(t *testing.T) {
	b := namedHotel()
	add(b, nine.Amenities, row{"code": "é"}, row{"code": "a", "name": "first"}, row{"code": "9"}, row{"code": "B"}, row{"code": "10"})
	// Enough repeats for an unstable sort to reorder them. Without its NUL, this key is the same.
	for range 50 {
		add(b, nine.Amenities, row{"code": "a\x00", "name": "later"})
	}
	wantRows(t, finish(t, b), nine.Amenities, "H1|10|NULL", "H1|9|NULL", "H1|B|NULL", "H1|a|first", "H1|é|NULL")
}

func TestRecordOutlivesTheBuildersNextHotel(t *testing.T) {
	b := namedHotel()
	add(b, nine.Rooms, row{"room_id": "R1", "size_sqm": "big"})
	add(b, nine.Ratings, row{"count": "5", "score": "8", "scale": "10"})
	first := finish(t, b)

	b.Reset("H2")
	add(b, nine.Hotels, row{"name": "Savoy"})
	add(b, nine.Rooms, row{"room_id": "R2", "max_occupancy": "many"})
	second := finish(t, b)

	wantRows(t, first, nine.Rooms, "H1|R1|NULL|NULL|NULL|NULL")
	wantRows(t, first, nine.Ratings, "H1|5|8")
	wantRows(t, second, nine.Rooms, "H2|R2|NULL|NULL|NULL|NULL")
	wantRows(t, second, nine.Ratings, "H2|0|NULL")
	if len(first.Dropped) != 1 || first.Dropped[0].Value != "big" || len(second.Dropped) != 1 {
		t.Errorf("dropped %v, then %v", first.Dropped, second.Dropped)
	}
}

func TestUnknownTableHoldsBackTheSummaryThatDescribesIt(t *testing.T) {
	for unknown, want := range map[nine.Table]model.Set{
		nine.Rooms:    nine.Rooms.Set() | nine.Summaries.Set(),
		nine.Policies: nine.Policies.Set(),
		nine.Ratings:  nine.Ratings.Set(),
	} {
		b := namedHotel()
		add(b, nine.Rooms, row{"room_id": "R1"})
		record, err := b.Record(unknown.Set())
		if err != nil {
			t.Fatal(err)
		}
		if record.Unknown != want {
			t.Errorf("without %s: unknown is %09b, want %09b", unknown, record.Unknown, want)
		}
	}
}
