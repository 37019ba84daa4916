package simulator

import (
	"strconv"
	"strings"
)

// realHotel is a hotel as it stands in the world, before a supplier spells it.
type realHotel struct {
	name                []string // its words
	chain, kind         string
	halfStars           int
	phone               int
	town                town
	street              string // without its kind, such as "Road"
	streetKind          int    // an index into the country's
	house, postalCode   int
	latitude, longitude int // in hundred-thousandths of a degree, about a metre
}

type town struct {
	name                string
	country             *country
	streets             int // in octaves, as skewed takes them
	firstPostalCode     int
	latitude, longitude int
}

// world makes up the real hotels that overlapping suppliers share.
type world struct {
	seed  uint64
	flats int
}

// The first keys of the world's dice. They are negative, because the positive ones are hotels' numbers.
const (
	realKey = -2 - iota
	townKey
	streetKey
	siblingKey
	stockKey
	spellingKey
)

const townOctaves = 12 // 32,760 towns, of which the largest have 1% of the hotels each

// hotel returns the real hotel with this number, from 1.
func (w world) hotel(number int) realHotel {
	if number <= w.flats {
		return w.flat(number)
	}
	d := newDice(w.seed, siblingKey, number)
	if number == w.flats+1 || !d.chance(2) {
		return w.unrelatedHotel(number)
	}
	// A second house of the same owner, next door and under nearly the same name.
	h := w.unrelatedHotel(number - 1)
	h.name = append(h.name, pick(&d, siblingWords))
	h.house += 2
	h.latitude += 20
	return h
}

func (w world) unrelatedHotel(number int) realHotel {
	d := newDice(w.seed, realKey, number)
	townRank := d.skewed(8, townOctaves)
	h := realHotel{town: w.town(townRank), kind: pick(&d, hotelTypes), halfStars: 2 + d.below(9), phone: 200_000_000 + d.below(700_000_000)}

	street := newDice(w.seed, streetKey, townRank, d.skewed(4, h.town.streets))
	h.street, h.streetKind = streetName(&street), street.below(len(h.town.country.streetKinds))
	district := street.below(h.town.streets * h.town.streets)
	h.postalCode = h.town.firstPostalCode + district
	h.house = 1 + d.skewed(32, 4)
	radius := 100 * h.town.streets * h.town.streets
	h.latitude = h.town.latitude + street.within(radius) + h.house*street.within(4) + d.within(15)
	h.longitude = h.town.longitude + street.within(radius) + h.house*street.within(4) + d.within(15)

	if d.chance(15) {
		brand := d.skewed(2, 8)
		h.chain = inventedWord(7*brand+3) + " " + brandEnds[brand%len(brandEnds)]
		h.name = strings.Fields(h.chain + " " + h.town.name + " " + pick(&d, []string{h.street, h.street, pick(&d, quarters)}))
		if d.chance(30) {
			h.phone = 800_000_000 + brand // the chain's booking line
		}
		return h
	}
	h.name = strings.Fields(independentName(&d, &h))
	return h
}

func independentName(d *dice, h *realHotel) string {
	own, common := inventedWord(d.skewed(16, 14)), commonWords[d.skewed(4, 4)]
	kind := lodgingWords[d.skewed(1, 4)]
	switch d.below(10) {
	case 0, 1, 2:
		return kind + " " + own
	case 3, 4:
		return own + " " + common + " " + kind
	case 5:
		return common + " " + commonWords[d.skewed(4, 4)] + " " + kind
	case 6:
		return kind + " " + common + " " + h.town.name
	case 7:
		return h.street + " " + common + " " + kind
	default:
		return kind + " " + own + " " + inventedWord(d.skewed(16, 14))
	}
}

func streetName(d *dice) string {
	if d.chance(30) {
		return commonWords[d.skewed(4, 4)]
	}
	return inventedWord(d.skewed(16, 12))
}

func (w world) town(rank int) town {
	d := newDice(w.seed, townKey, rank)
	t := town{name: inventedWord(5000 + 3*rank), country: pick(&d, countries), streets: 3, firstPostalCode: 10_000 + d.below(89_000)}
	for size := rank + 8; size < 1024; size *= 2 {
		t.streets++
	}
	t.latitude, t.longitude = t.country.latitude+d.within(400_000), t.country.longitude+d.within(400_000)
	return t
}

// flat is one of many in a few towers of one street, let by a few agencies.
func (w world) flat(number int) realHotel {
	const perTower = 500
	d := newDice(w.seed, realKey, number)
	tower, door := (number-1)/perTower, (number-1)%perTower
	h := realHotel{town: w.town(0), kind: "apartment", halfStars: 6, phone: 700_000_000 + d.skewed(1, 4), street: "Marina", house: 1 + tower}
	h.name = []string{inventedWord(900 + tower), "Tower", pick(&d, flatWords), "Apartment", strconv.Itoa(100*(1+door/20) + 1 + door%20)}
	h.postalCode = h.town.firstPostalCode
	h.latitude, h.longitude = h.town.latitude+40*(tower%5), h.town.longitude+40*(tower/5)
	return h
}

// inventedWord gives each number a word of its own: the higher the number, the longer the word.
func inventedWord(number int) string {
	word := make([]byte, 0, 16)
	for rest, previous := number+len(syllables), 0; rest > 0; rest /= len(syllables) {
		// Each syllable shifts the next, so that near numbers do not give near words.
		previous = (rest + 7*previous) % len(syllables)
		word = append(word, syllables[previous]...)
	}
	word[0] -= 'a' - 'A'
	return string(word)
}
