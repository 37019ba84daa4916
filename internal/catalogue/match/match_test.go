package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func weighed(hotels []Hotel) *Corpus {
	c := new(Corpus)
	for _, h := range hotels {
		c.Add(h)
	}
	c.Weigh()
	return c
}

type fataler interface{ Fatal(...any) }

func pairsOf(t fataler, c *Corpus, changed func(int32) bool, kept []Link) (pairs []Pair) {
	err := c.Pairs(context.Background(), changed, kept, func(p Pair) error {
		pairs = append(pairs, p)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

func membersOf(hotels []Hotel) (members []Member) {
	for i, h := range hotels {
		members = append(members, Member{fmt.Sprintf("%06d", i), h.Supplier, h.GiataID})
	}
	return members
}

func groupingOf(t fataler, hotels []Hotel, kept ...Link) Grouping {
	return Group(membersOf(hotels), pairsOf(t, weighed(hotels), nil, kept), nil, kept)
}

// invent reads "name|address|city|postcode", and then any of country=, phone=, giata= and north= (metres).
func invent(supplier int, text string) Hotel {
	fields := append(strings.Split(text, "|"), "", "", "")
	h := Hotel{Supplier: supplier, Name: fields[0], Address: fields[1], City: fields[2], PostalCode: fields[3]}
	for _, field := range fields[4:] {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "country":
			h.Country = value
		case "phone":
			h.Phone = value
		case "giata":
			h.GiataID = value
		case "north":
			metres, _ := strconv.ParseFloat(value, 64)
			h.Latitude, h.Longitude, h.HasPosition = 47+metres/111_200, 11, true
		}
	}
	return h
}

const (
	linked = "linked"
	asked  = "asked"
	apart  = "apart"
)

func bandOf(g Grouping) string {
	switch {
	case g.Group[0] == g.Group[1]:
		return linked
	case slices.ContainsFunc(g.Candidates, func(p Pair) bool { return p.A == 0 && p.B == 1 }):
		return asked
	}
	return apart
}

func TestHardKinds(t *testing.T) {
	const here = "|4 Tarn Road|Orby|5120"
	for _, c := range []struct{ kind, one, other, want, reason string }{
		{"joined words", "Silver Fern Lodge" + here, "Silverfern Lodge" + here, linked, "same name"},
		{"joined and misspelt", "Kalim Pasha Inn" + here, "Kalimpasa Inn" + here, linked, "same name"},
		{"word order", "Hotel Quillon|Tarn Rd 4|Orby", "Quillon Hotel|No. 4, Tarn Road|Orby", linked, "same address"},
		{"accents", "Hôtel Mühlbächli" + here, "HOTEL MUEHLBAECHLI" + here, linked, "same name"},
		{"Cyrillic", "Отель Берёзовка|ул. Ткацкая 4|Орбинск", "Hotel Berezovka|Tkatskaya 4|Orbinsk", linked, "same city"},
		{"Greek", "Θαλασσινό Κύμα||Orby|5120", "Thalassino Kyma||Orby|5120", linked, "same name"},
		{"Chinese and pinyin", "云杉湖" + here, "Yunshanhu Hotel" + here, linked, "same name"},
		{"Thai without spaces", "โรงแรมดาวเรืองริมธาร" + here, "ดาวเรือง ริมธาร" + here, linked, "same address"},
		{"Japanese without spaces", "ホテルつきみそう" + here, "つきみそう" + here, linked, "same address"},
		{"a compound street", "Pellam|Erlenbachstraße 12|Orby", "Pellam Hof|Erlenbach Str. 12|Orby", linked, "same address"},
		{"a chain's prefix", "Hotel Quillon" + here, "Starwick Premier Hotel Quillon" + here, linked, "same address"},
		{"a new brand", "Hotel Quillon" + here, "Starwick Inn" + here, asked, "different names"},
		{"the town in the name", "Hotel Quillon Orby||Orby", "Hotel Quillon||Orby", linked, "same city"},
		{"cities that disagree", "Quillon|4 Tarn Road|Orby", "Quillon|4 Tarn Road|Westmark", linked, "different towns"},
		{"a spreadsheet's postcode", "Quillon|||047311", "Quillon|||47311.0", linked, "same postcode"},
		{"a long postcode", "Quillon|||47311-2200", "Quillon|||47311", linked, "same postcode"},
		{"phone prefixes", "Quillon||||phone=+43 (0)5512 884-210", "Quillon||||phone=05512/884210, 884999", linked, "same phone"},
		{"country codes", "Quillon" + here + "|country=AT", "Quillon" + here + "|country=aut", linked, "same address"},
		{"a wrong position", "Quillon" + here + "|north=0", "Quillon" + here + "|north=19000", linked, "over 1 km apart"},
		{"a wrong position, no address", "Quillon||Orby||north=0", "Quillon||Orby||north=19000", linked, "over 1 km apart"},
		{"a missing position", "Quillon" + here + "|north=0", "Quillon" + here, linked, "same address"},
		{"only a position", "Hotel Quillon||||north=0", "Quillon||||north=40", linked, "within 100 m"},
		{"a boasted facility", "Quillon Inn" + here, "Quillon Inn & Restaurant" + here, linked, "same address"},
		{"B&B is no block", "Quillon B&B" + here, "Quillon Bed and Breakfast" + here, linked, "same address"},
		{"numerals", "Quillon II" + here, "Quillon 2" + here, linked, "same name"},
		{"equal GIATA ids", "Quillon||Orby||giata=77120", "Starwick||Marlby||giata=077120", linked, "same GIATA id"},
		{"different GIATA ids", "Quillon" + here + "|giata=1", "Quillon" + here + "|giata=2", apart, "different GIATA ids"},
		{"placeholder GIATA ids", "Quillon||Orby||giata=0", "Starwick||Marlby||giata=0", apart, ""},
		{"place alone", "Quillon" + here + "|north=0|phone=5512884210", "Starwick" + here + "|north=0|phone=5512884210", asked, "same phone"},
		{"no names", here + "|north=0", here + "|north=0", asked, "same address"},
		{"names that say nothing", "Apartment" + here, "Apartment" + here, asked, "the names share only words such as hotel"},
		{"name alone", "Hotel Quillon", "Hotel Quillon", asked, "same name"},
		{"one name in two towns", "Starwick Airport Inn|4 Tarn Road|Orby|5120", "Starwick Airport Inn|90 Weir Lane|Marlby|8800", apart, "different towns"},
		{"one name in two countries", "Quillon|4 Tarn Road|Orby||country=AT", "Quillon|4 Tarn Road|Marlby||country=NZ", apart, "different countries"},
		{"towns that share a word", "Quillon||San Orby", "Quillon||San Marlby", asked, "different towns"},
		{"a chain's two houses", "Starwick Quillon|4 Tarn Road|Orby|5120", "Starwick Pellam|9 Weir Lane|Orby|5120", apart, "each name has a word that the other lacks"},
		{"a sister next door", "Quillon Palace" + here + "|north=0", "Quillon Garden|6 Tarn Road|Orby|5120|north=30", asked, "different house numbers"},
		{"one door number in two towers", "Pellam Starwick Quillon Tower Family Apt 1202|Tarn Road 5|Orby|5120|north=0", "Dunlin Starwick Quillon Tower Family Apartment 1202|Tarn Road 14|Orby|5120|north=40", asked, "different house numbers"},
		{"a longer name in another street", "Quillon Pellam Dunlin|4 Tarn Road|Orby|5120", "Quillon Pellam Dunlin Club|9 Weir Lane|Orby|5120", asked, "different addresses"},
		{"blocks", "Quillon Block B" + here, "Quillon Block C" + here, apart, "the names differ in a number, letter or direction"},
		{"phases", "Quillon Phase 1" + here, "Quillon Phase II" + here, apart, "the names differ in a number, letter or direction"},
		{"directions", "Quillon North" + here, "Quillon South" + here, apart, "the names differ in a number, letter or direction"},
		{"blocks that the address names", "Quillon Block B|Block B, 4 Tarn Road|Orby", "Quillon Block C|Block C, 4 Tarn Road|Orby", apart, "the names differ in a number, letter or direction"},
		{"a second house", "Quillon" + here, "Quillon II" + here, asked, "one name ends in a number, letter or direction that the other lacks"},
		{"stars in the name", "Quillon 4*" + here, "Quillon" + here, linked, "same name"},
		{"a slip", "Hotel Quillon" + here, "Hotel Quillan" + here, linked, "similar names"},
		{"a near name in one postcode", "Casa Marta|4 Tarn Road|Orby|5120", "Casa Maria|9 Weir Lane|Orby|5120", asked, "different addresses"},
		{"an annex", "Hotel Quillon" + here, "Hotel Quillon Annex" + here, asked, "one may be a part of the other, such as its bar"},
		{"a hotel's bar", "Hotel Quillon" + here, "Hotel Quillon Bar" + here, asked, "one may be a part of the other, such as its bar"},
		{"something inside", "Hotel Quillon" + here, "Ember @ Hotel Quillon" + here, asked, "one may be a part of the other, such as its bar"},
	} {
		t.Run(c.kind, func(t *testing.T) {
			hotels := []Hotel{invent(0, c.one), invent(1, c.other)}
			p := pairsOf(t, weighed(hotels), nil, []Link{{0, 1}})[0]
			reasons := p.Evidence.Reasons()
			if got := bandOf(groupingOf(t, hotels)); got != c.want || c.reason != "" && !slices.Contains(reasons, c.reason) {
				t.Errorf("%s at %.2f for %q, want %s for %q", got, p.Score, reasons, c.want, c.reason)
			}
		})
	}
}

func TestGroupsOfSeveral(t *testing.T) {
	const here = "|4 Tarn Road|Orby|5120"
	for _, c := range []struct {
		kind   string
		hotels []Hotel
		want   []int32
	}{
		{"twice at one supplier", []Hotel{invent(0, "Hotel Quillon"+here), invent(0, "Quillon"+here), invent(1, "Quillon Hotel"+here)}, []int32{0, 0, 0}},
		{"two products of one supplier", []Hotel{invent(0, "Quillon"+here), invent(0, "Quillon Garden"+here), invent(1, "Quillon Garden"+here)}, []int32{0, 1, 1}},
		{"a hotel and its flats", []Hotel{invent(0, "Hotel Quillon"+here), invent(0, "Quillon Apartments"+here), invent(1, "Quillon Apartments"+here)}, []int32{0, 1, 1}},
		{"one name at two house numbers", []Hotel{invent(0, "Villa Quillon"+here+"|north=0"), invent(0, "Villa Quillon Apts|6 Tarn Road|Orby|5120|north=20")}, []int32{0, 1}},
		{"a vague name picks no sibling", []Hotel{invent(0, "Quillon Lake"+here), invent(0, "Quillon Hill"+here), invent(1, "Quillon"+here)}, []int32{0, 1, 2}},
		{"GIATA ids part through a third", []Hotel{invent(0, "Quillon"+here+"|giata=1"), invent(1, "Quillon Garden"+here+"|giata=2"), invent(2, "Quillon"+here)}, []int32{0, 1, 0}},
	} {
		if got := groupingOf(t, c.hotels).Group; !slices.Equal(got, c.want) {
			t.Errorf("%s: groups %v, want %v", c.kind, got, c.want)
		}
	}
}

func TestLinkIsDroppedOnlyOnClearEvidence(t *testing.T) {
	const hotel = "Quillon House 1|4 Tarn Road|Orby|5120|giata=5"
	for now, want := range map[string]LinkedBy{
		"Quillon House 1|4 Tarn Road|Orby|5120": ByScore,
		"Quillon House 1":                       ByKept,
		"":                                      ByKept,
		"Starwick Inn|4 Tarn Road|Orby|5120":    ByKept,
		"Quillon House 2|4 Tarn Road|Orby|5120": Alone,
		"Quillon House 1|4 Tarn Road|Orby|5120|giata=6": Alone,
		"Starwick Inn|90 Weir Lane|Orby|5120":           Alone,
		"Quillon House 1|90 Weir Lane|Marlby|8800":      Alone,
	} {
		g := groupingOf(t, []Hotel{invent(0, hotel), invent(1, now)}, Link{0, 1})
		if got := g.Ties[1].By; got != want || (len(g.Links) == 0) != (want == Alone) {
			t.Errorf("%q: linked by %q with links %v, want %q", now, got, g.Links, want)
		}
	}
}

func TestFarBetterPartnerReplacesALink(t *testing.T) {
	hotels := []Hotel{invent(0, "Quillon Garden|4 Tarn Road|Orby"), invent(1, "Quillon|Tarn Road|Orby")}
	kept := groupingOf(t, hotels).Links
	hotels = append(hotels, invent(1, "Quillon Garden|4 Tarn Road|Orby"))
	if got := groupingOf(t, hotels, kept...).Group; len(kept) != 1 || !slices.Equal(got, []int32{0, 1, 0}) {
		t.Errorf("groups %v after the links %v", got, kept)
	}
}

func TestCrowdsBoundTheWorkAndProveLittle(t *testing.T) {
	const flats = 5000
	var hotels []Hotel
	var all []int32
	for i := range 2 * flats {
		all = append(all, int32(i))
		hotels = append(hotels, invent(i%2, fmt.Sprintf("Sea View Flat %d|1 Tarn Road|Orby|5120|north=0|phone=5512884210|giata=99999", i/2)))
	}
	c := weighed(hotels)
	var index keyIndex
	var v view
	index.fill(c, all)
	for i := range c.size {
		c.load(i, &v)
		if compared := len(index.appendHotels(nil, v.usableKeys(nil))); compared > 100 {
			t.Fatalf("flat %d is compared with %d others", i, compared)
		}
	}
	g := Group(membersOf(hotels), pairsOf(t, c, nil, nil), nil, nil)
	for i, group := range g.Group {
		if int(group) != i-i%2 {
			t.Fatalf("hotel %d is with %d", i, group)
		}
	}
	if e := g.Ties[0].Evidence; !e.has(sharedPhone) || !e.has(sharedAddress) || e.has(samePhone) {
		t.Errorf("reasons %q do not say that phone and address are shared", e.Reasons())
	}
}

func TestOddValuesDoNoHarm(t *testing.T) {
	long := strings.Repeat("Ω9 verylong", 1000)
	hotels := []Hotel{
		{}, {},
		{Name: long, Address: long, City: long, PostalCode: long, Phone: long, Country: long},
		{Name: strings.Repeat("x", 5000), Address: "\xff\x00 000 0", Latitude: math.NaN(), HasPosition: true, Stars: math.Inf(1)},
		{Name: "😀", Latitude: 500, HasPosition: true},
	}
	if got := groupingOf(t, hotels).Group; !slices.Equal(got, []int32{0, 1, 2, 3, 4}) {
		t.Errorf("groups %v", got)
	}
	if pairs := pairsOf(t, weighed(nil), nil, nil); len(pairs) > 0 {
		t.Errorf("an empty corpus has the pairs %v", pairs)
	}
}

func TestPairsStopsAtTheFirstError(t *testing.T) {
	h := invent(0, "Quillon|4 Tarn Road|Orby")
	calls := 0
	err := weighed([]Hotel{h, h, h}).Pairs(t.Context(), nil, nil, func(Pair) error {
		calls++
		return io.ErrShortWrite
	})
	if !errors.Is(err, io.ErrShortWrite) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestEveryFactHasWords(t *testing.T) {
	for fact := Evidence(1); fact <= genericName; fact <<= 1 {
		if len(fact.Reasons()) != 1 {
			t.Errorf("fact %b reads %q", fact, fact.Reasons())
		}
	}
}
