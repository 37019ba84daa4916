package hotel_test

import (
	"testing"

	"hotelsync/internal/testkit/nine"
)

func TestSummaryCountsOnlyTheRowsThatAreStored(t *testing.T) {
	b := namedHotel()
	add(b, nine.Locations, row{"address": "Rua 1", "city": "Porto", "region": "Norte", "country": "pt"})
	add(b, nine.Rooms, row{"room_id": "R1"}, row{"room_id": "R1"}, row{"name": "no id"})
	add(b, nine.Images, row{"is_cover": "true"}, row{"url": "first"}, row{"url": "second"})
	add(b, nine.Amenities, row{"code": "a"}, row{"code": "b"}, row{"code": "c"}, row{"code": "a"})
	wantRows(t, finish(t, b), nine.Summaries, "H1|Ritz|Porto|PT|1|2|3|first|true")
}

func TestCoverIsTheFirstImageMarkedAsOne(t *testing.T) {
	b := namedHotel()
	add(b, nine.Images, row{"url": "a"}, row{"url": "b", "is_cover": "true"}, row{"url": "c", "is_cover": "true"})
	wantRows(t, finish(t, b), nine.Summaries, "H1|Ritz|NULL|NULL|0|3|0|b|true")
}

func TestRating(t *testing.T) {
	source := func(count, score, scale string) row { return row{"count": count, "score": score, "scale": scale} }
	good := source("30", "9", "10")
	for name, c := range map[string]struct {
		sources []row
		want    string
		dropped int
	}{
		"weighted over scales":   {[]row{good, source("10", "2.5", "5")}, "H1|40|8", 0},
		"a score of zero counts": {[]row{good, source("30", "0", "10")}, "H1|60|4.5", 0},
		"no reviews":             {[]row{source("0", "9", "10")}, "H1|0|NULL", 0},
		"no score":               {[]row{good, source("10", "", "10")}, "H1|40|9", 0},
		"no scale":               {[]row{good, source("10", "4", "")}, "H1|40|9", 1},
		"a scale of zero":        {[]row{good, source("10", "0", "0")}, "H1|40|9", 2},
		"score above its scale":  {[]row{good, source("10", "6", "5")}, "H1|40|9", 1},
		"no count":               {[]row{good, source("", "1", "10")}, "H1|30|9", 1},
		"sum past an integer":    {[]row{good, source("2147483647", "1", "10")}, "H1|30|9", 1},
	} {
		t.Run(name, func(t *testing.T) {
			b := namedHotel()
			add(b, nine.Ratings, c.sources...)
			record := finish(t, b)
			wantRows(t, record, nine.Ratings, c.want)
			if len(record.Dropped) != c.dropped {
				t.Errorf("dropped %v, want %d", record.Dropped, c.dropped)
			}
		})
	}
}
