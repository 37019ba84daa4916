package hotel_test

import (
	"slices"
	"strings"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/testkit/nine"
)

const replaced = "stored with replaced characters"

func TestValues(t *testing.T) {
	const unreadable, outOfRange = "unreadable", "out of range"
	for _, c := range []struct {
		table                       nine.Table
		column, sent, want, dropped string
	}{
		{nine.Hotels, "chain", " <b>Hôtel</b> 北京\t\n", " <b>Hôtel</b> 北京\t\n", ""},
		{nine.Hotels, "chain", "a\x00b", "ab", ""},
		{nine.Hotels, "chain", `a\u0000b`, `a\u0000b`, ""},
		{nine.Hotels, "chain", "a\xed\xa0\xbdb", "a\uFFFDb", replaced},
		{nine.Hotels, "chain", "\xc3\x00\xa9", "\uFFFD\uFFFD", replaced},
		{nine.Hotels, "chain", "", "NULL", ""},
		{nine.Hotels, "chain", "\x00", "NULL", ""},
		{nine.Locations, "postal_code", "00100", "00100", ""},

		{nine.Hotels, "stars", " 4.5 ", "4.5", ""},
		{nine.Hotels, "stars", "0", "0", ""},
		{nine.Hotels, "stars", "7", "7", ""},
		{nine.Hotels, "stars", " ", "NULL", ""},
		{nine.Hotels, "stars", "7.01", "NULL", outOfRange},
		{nine.Hotels, "stars", "7.00000001", "NULL", outOfRange},
		{nine.Hotels, "stars", "-1", "NULL", outOfRange},
		{nine.Hotels, "stars", "Infinity", "NULL", outOfRange},
		{nine.Hotels, "stars", "NaN", "NULL", unreadable},
		{nine.Hotels, "stars", "4,5", "NULL", unreadable},
		{nine.Hotels, "stars", "0x1p2", "NULL", unreadable},
		{nine.Locations, "latitude", "-38.123456789012", "-38.123456789012", ""},
		{nine.Locations, "latitude", "90.0001", "NULL", outOfRange},
		{nine.Locations, "longitude", "-180", "-180", ""},
		{nine.Locations, "longitude", "180.0001", "NULL", outOfRange},
		{nine.Rooms, "max_occupancy", "2.0", "2", ""},
		{nine.Rooms, "max_occupancy", "1e2", "100", ""},
		{nine.Rooms, "max_occupancy", "2147483647", "2147483647", ""},
		{nine.Rooms, "max_occupancy", "2147483648", "NULL", outOfRange},
		{nine.Rooms, "max_occupancy", "2.5", "NULL", unreadable},
		{nine.Rooms, "max_occupancy", "1_0", "NULL", unreadable},
		{nine.Rooms, "size_sqm", "1e39", "NULL", outOfRange},

		{nine.Locations, "country", " pt ", "PT", ""},
		{nine.Locations, "country", "PRT", "NULL", unreadable},
		{nine.Locations, "country", "é", "NULL", unreadable},
		{nine.Locations, "country", "12", "NULL", unreadable},

		{nine.Images, "is_cover", "true", "true", ""},
		{nine.Images, "is_cover", "1", "true", ""},
		{nine.Images, "is_cover", "FALSE", "false", ""},
		{nine.Images, "is_cover", "", "false", ""},
		{nine.Images, "is_cover", "maybe", "false", unreadable},
	} {
		t.Run(c.column+"="+c.sent, func(t *testing.T) {
			var b nine.Builder
			b.Reset("H1")
			add(&b, c.table, row{"name": "Ritz", "room_id": "R1", "url": "u", c.column: c.sent})
			add(&b, nine.Hotels, row{"name": "Ritz"})
			record := finish(t, &b)

			at := slices.IndexFunc(c.table.Columns(), func(column nine.Column) bool { return column.Name == c.column })
			if got := strings.Split(lines(record, c.table)[0], "|")[at]; got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			var want []hotel.Drop
			if c.dropped == replaced {
				want = []hotel.Drop{{Table: c.table.String(), Column: c.column, Value: c.want, Reason: replaced}}
			} else if c.dropped != "" {
				want = []hotel.Drop{{Table: c.table.String(), Column: c.column, Value: c.sent, Reason: c.dropped}}
			}
			if !slices.Equal(record.Dropped, want) {
				t.Errorf("dropped %v, want %v", record.Dropped, want)
			}
		})
	}
}

func TestDroppedValueIsKeptShortAndStorable(t *testing.T) {
	b := namedHotel()
	b.Unreadable(nine.Hotels.InModel(), "phone", []byte("\x00"+strings.Repeat("é", 1000)))
	if got, want := finish(t, b).Dropped[0].Value, strings.Repeat("é", 39)+"\uFFFD"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckID(t *testing.T) {
	for id, usable := range map[string]bool{
		"9007199254740993": true, "a/b?c 北京": true, strings.Repeat("x", 512): true,
		"": false, "a\x00b": false, "caf\xe9": false, strings.Repeat("x", 513): false,
	} {
		if err := model.CheckID(id); (err == nil) != usable {
			t.Errorf("%.20q: got %v", id, err)
		}
	}
}
