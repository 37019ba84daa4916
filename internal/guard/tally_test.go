package guard

import "testing"

var lostPhone = Sign{Kind: Lost, Subject: Subject{Table: "property", Column: "phone"}}

func TestWhichHotelsMakeAStreak(t *testing.T) {
	bare := sample()
	bare.phone = ""
	hit, miss := sightingOf(func(p *property) { p.phone = "" }), sightingOf(func(*property) {})
	neither := Look(shop, diffOf(bare.rows(), bare.rows()))
	for name, c := range map[string]struct {
		hits       func(hotel int) bool
		other      Sighting
		changed    bool
		partitions int
		want       bool
	}{
		"the last hundred":                   {func(h int) bool { return h >= 2900 }, miss, false, 1, true},
		"99 in a row, now and then":          {func(h int) bool { return h%1000 < 99 }, miss, false, 1, false},
		"every second":                       {func(h int) bool { return h%2 == 0 }, miss, false, 1, true},
		"every second of those that changed": {func(h int) bool { return h%2 == 0 }, miss, true, 1, false},
		"one in six":                         {func(h int) bool { return h%6 == 0 }, miss, false, 1, false},
		"one in six, and no other could":     {func(h int) bool { return h%6 == 0 }, neither, false, 1, true},
		"one of six partitions":              {func(h int) bool { return h%6 == 0 }, miss, false, 6, true},
		"a hundred over six partitions":      {func(h int) bool { return h >= 2900 }, miss, false, 6, true},
	} {
		tally := NewTally()
		for h := range 3000 {
			seen := Seen{c.other, c.changed}
			if c.hits(h) {
				seen.Sighting = hit
			}
			tally.Add(1+h%c.partitions, []Seen{seen})
		}
		if got := tally.InARow[lostPhone]; got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestOnlyHotelsWithAValueCouldLoseIt(t *testing.T) {
	pass, all := NewTally(), NewTally()
	pass.Add(1, []Seen{{sightingOf(func(p *property) { p.phone = "" }), true}, {sightingOf(func(p *property) { p.fax = "1" }), false}})
	all.Merge(pass)
	all.Merge(pass)
	phone, fax := all.Could[Sign{Subject: lostPhone.Subject}], all.Could[Sign{Subject: Subject{Table: "property", Column: "fax"}}]
	if phone != (Could{4, 2}) || fax != (Could{}) || all.Hits[lostPhone] != 2 {
		t.Errorf("got %+v", all)
	}
}
