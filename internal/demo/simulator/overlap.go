package simulator

import (
	"slices"
	"strconv"
	"strings"
)

// RealHotel returns the number of the real hotel behind an id, or 0 for an id that the supplier has never had.
// Overlapping suppliers with the same Seed and Flats give the same hotel the same number.
// Supplier 0 shares no hotel with them.
func (s *Simulator) RealHotel(id string) int {
	c, number := s.catalogue.Load(), numberOf(id)
	switch {
	case number < 1 || number > c.lastNumber():
		return 0
	case c.Supplier == 0:
		return -number
	}
	return c.realNumber(number)
}

// realNumber gives four hotels in five a real hotel that the other suppliers may have too.
func (c *catalogue) realNumber(number int) int {
	place := number
	if number <= c.Hotels {
		place = 1 + c.stockOrder.rank(number)
	}
	if place <= c.Flats {
		return place
	}
	d := newDice(c.supplierSeed, stockKey, place)
	switch {
	case place > 1 && d.chance(0.5):
		return place - 1 // most often a hotel that it has already
	case d.chance(20):
		return c.Supplier*(maxHotels+1) + place
	}
	return place
}

// spellRealHotel fills in the contact and address of an overlapping supplier's hotel.
func (g *generator) spellRealHotel(h *Hotel, original *realHotel) {
	g.spellContact(h, original)
	g.spellAddress(&h.Address, original)
}

// spellContact changes the name with each version.
func (g *generator) spellContact(h *Hotel, original *realHotel) {
	d, version := g.begin(contactSection)
	words := slices.Clone(original.name)
	switch d.below(16) {
	case 0, 1:
		words = append(words[1:], words[0])
	case 2:
		words = slices.Replace(words, 0, 2, words[0]+strings.ToLower(words[1]))
	case 3, 4:
		if !slices.Contains(words, original.town.name) {
			words = append(words, original.town.name)
		}
	case 5:
		if len(words) > 2 {
			words = slices.DeleteFunc(words, func(word string) bool { return word == "Hotel" })
		}
	}
	h.Name = respell(&d, words...) + nameEndings[version%len(nameEndings)]
	h.Type, h.Chain = original.kind, original.chain
	h.Stars, h.Phone, h.Email = nil, "", ""
	if d.chance(85) {
		h.Stars = new(float64(original.halfStars) / 2)
	}
	if d.chance(75) {
		dialCode := original.town.country.dialCode
		h.Phone = pick(&d, []string{"+" + dialCode + " ", "00" + dialCode, "0"}) + strconv.Itoa(original.phone)
	}
}

// spellAddress moves the position, and may word the street anew, with each version.
func (g *generator) spellAddress(a *Address, original *realHotel) {
	d, version := g.begin(addressSection)
	country := original.town.country
	words := []string{original.street, country.streetKinds[original.streetKind]}
	if country.kindFirst {
		slices.Reverse(words)
	}
	wording := newDice(g.seed, spellingKey, g.number, version)
	switch house := strconv.Itoa(original.house); {
	case wording.chance(8):
	case wording.chance(50):
		words = append(words, house)
	default:
		words = slices.Insert(words, 0, house)
	}
	*a = Address{Line: respell(&wording, words...), City: respell(&d, original.town.name), Country: country.code}
	if d.chance(90) {
		a.PostalCode = strconv.Itoa(original.postalCode)
	}

	latitude, longitude := original.latitude+d.within(30), original.longitude+d.within(30)
	switch n := d.below(100); {
	case n < 4 && version == 0:
		return
	case n == 4, n == 5:
		latitude, longitude = original.town.latitude, original.town.longitude
	case n == 6:
		longitude = -longitude
	case n < 12:
		latitude += d.within(2000)
	}
	a.Latitude, a.Longitude = new(float64(latitude+10*version)/100_000), new(float64(longitude)/100_000)
}

// respell joins words, which it may abbreviate in place, and may drop their accents or write them in capitals.
func respell(d *dice, words ...string) string {
	if d.chance(35) {
		for i, word := range words {
			if short, ok := abbreviations[word]; ok {
				words[i] = short
			}
		}
	}
	text := strings.Join(words, " ")
	if d.chance(35) {
		text = withoutAccents.Replace(text)
	}
	if d.chance(8) {
		text = strings.ToUpper(text)
	}
	return text
}
