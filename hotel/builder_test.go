package hotel_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"hotelsync/hotel"
)

// row is what a supplier sent for one row, by the names of the table's inputs.
type row map[string]string

func add(b *hotel.Builder, table hotel.Table, rows ...row) {
	for _, sent := range rows {
		var values [][]byte
		for _, input := range table.Inputs() {
			values = append(values, []byte(sent[input.Name]))
		}
		b.Add(table, values)
	}
}

func namedHotel() *hotel.Builder {
	b := new(hotel.Builder)
	b.Reset("H1")
	add(b, hotel.Hotels, row{"name": "Ritz"})
	return b
}

func finish(t *testing.T, b *hotel.Builder) *hotel.Record {
	t.Helper()
	record, err := b.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

// lines writes each row with | between its fields.
func lines(record *hotel.Record, table hotel.Table) (all []string) {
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

func wantRows(t *testing.T, record *hotel.Record, table hotel.Table, want ...string) {
	t.Helper()
	if got := lines(record, table); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", table, got, want)
	}
}

func TestHotelWithOnlyANameHasARowInEachOneRowTable(t *testing.T) {
	record := finish(t, namedHotel())
	wantRows(t, record, hotel.Hotels, "H1|Ritz|NULL|NULL|NULL|NULL|NULL")
	wantRows(t, record, hotel.Locations, "H1|NULL|NULL|NULL|NULL|NULL|NULL|NULL")
	wantRows(t, record, hotel.Summaries, "H1|Ritz|NULL|NULL|0|0|0|NULL|true")
	wantRows(t, record, hotel.Ratings, "H1|0|NULL")
	for table := range hotel.All.Each() {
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
		var b hotel.Builder
		b.Reset("H1")
		add(&b, hotel.Hotels, row{"name": name, "chain": "Ritz"})
		if _, err := b.Record(0); !errors.Is(err, hotel.ErrNoName) {
			t.Errorf("name %q: got %v", name, err)
		}
	}
}

func TestFirstRowWinsWhereAHotelHasOne(t *testing.T) {
	b := namedHotel()
	add(b, hotel.Hotels, row{"name": "Savoy"})
	wantRows(t, finish(t, b), hotel.Hotels, "H1|Ritz|NULL|NULL|NULL|NULL|NULL")
}

func TestRowWithoutItsRequiredValueIsSkippedAndLeavesNoGap(t *testing.T) {
	b := namedHotel()
	add(b, hotel.Policies, row{"body": "z"}, row{"kind": "pets"}, row{"body": "z"}, row{"kind": "pets", "body": "a"})
	record := finish(t, b)
	wantRows(t, record, hotel.Policies, "H1|1|NULL|z", "H1|2|NULL|z", "H1|3|pets|a")
	want := []hotel.Drop{{Table: "hotel_policies", Column: "body", Reason: "row skipped: required value missing"}}
	if !slices.Equal(record.Dropped, want) {
		t.Errorf("dropped %v, want %v", record.Dropped, want)
	}
}

func TestKeyedRowsAreInByteOrderAndTheFirstOfARepeatedKeyWins(t *testing.T) {
	b := namedHotel()
	add(b, hotel.Amenities, row{"code": "é"}, row{"code": "a", "name": "first"}, row{"code": "9"}, row{"code": "B"}, row{"code": "10"})
	// Enough repeats for an unstable sort to reorder them. Without its NUL, this key is the same.
	for range 50 {
		add(b, hotel.Amenities, row{"code": "a\x00", "name": "later"})
	}
	wantRows(t, finish(t, b), hotel.Amenities, "H1|10|NULL", "H1|9|NULL", "H1|B|NULL", "H1|a|first", "H1|é|NULL")
}

func TestRecordOutlivesTheBuildersNextHotel(t *testing.T) {
	b := namedHotel()
	add(b, hotel.Rooms, row{"room_id": "R1", "size_sqm": "big"})
	add(b, hotel.Ratings, row{"count": "5", "score": "8", "scale": "10"})
	first := finish(t, b)

	b.Reset("H2")
	add(b, hotel.Hotels, row{"name": "Savoy"})
	add(b, hotel.Rooms, row{"room_id": "R2", "max_occupancy": "many"})
	second := finish(t, b)

	wantRows(t, first, hotel.Rooms, "H1|R1|NULL|NULL|NULL|NULL")
	wantRows(t, first, hotel.Ratings, "H1|5|8")
	wantRows(t, second, hotel.Rooms, "H2|R2|NULL|NULL|NULL|NULL")
	wantRows(t, second, hotel.Ratings, "H2|0|NULL")
	if len(first.Dropped) != 1 || first.Dropped[0].Value != "big" || len(second.Dropped) != 1 {
		t.Errorf("dropped %v, then %v", first.Dropped, second.Dropped)
	}
}

func TestUnknownTableHasNoRowsAndHoldsBackTheSummaryThatDescribesIt(t *testing.T) {
	for unknown, want := range map[hotel.Table]hotel.Tables{
		hotel.Rooms:    hotel.Rooms.Set() | hotel.Summaries.Set(),
		hotel.Policies: hotel.Policies.Set(),
		hotel.Ratings:  hotel.Ratings.Set(),
	} {
		b := namedHotel()
		add(b, hotel.Rooms, row{"room_id": "R1"})
		record, err := b.Record(unknown.Set())
		if err != nil {
			t.Fatal(err)
		}
		if record.Unknown != want {
			t.Errorf("without %s: unknown is %09b, want %09b", unknown, record.Unknown, want)
		}
		for table := range want.Each() {
			wantRows(t, record, table)
		}
	}
}

func TestChangingTheColumnsThatATableReturnsChangesNoTable(t *testing.T) {
	for table := range hotel.All.Each() {
		for name, columns := range map[string]func() []hotel.Column{"Inputs": table.Inputs, "Columns": table.Columns} {
			want := slices.Clone(columns())
			clear(columns())
			if got := columns(); !slices.Equal(got, want) {
				t.Errorf("%s of %s became %v", name, table, got)
			}
		}
	}
}
