package match

import "math"

// placeSigns gathers the best sign that two hotels are at one place, and all signs that they are not.
// City, postcode, address and position mostly repeat one another, so the signs in favour are not added up.
type placeSigns struct {
	support, doubt float32
	evidence       Evidence
}

func comparePlaces(a, b *view) likeness {
	var p placeSigns
	p.comparePositions(a, b)
	p.compareTowns(a, b)
	p.compareAddresses(a, b)
	p.comparePhones(a, b)
	return likeness{p.support - p.doubt, p.evidence}
}

func (p *placeSigns) speaksFor(fact Evidence, strength float32) {
	p.evidence |= fact
	p.support = max(p.support, strength)
}

func (p *placeSigns) speaksAgainst(fact Evidence, strength float32) {
	p.evidence |= fact
	p.doubt += strength
}

func (p *placeSigns) comparePositions(a, b *view) {
	if !a.hasPosition() || !b.hasPosition() {
		return
	}
	switch metres := metresBetween(a.record, b.record); {
	case metres <= 100:
		p.speaksFor(samePosition, 0.8)
	case metres <= 1000:
		p.speaksFor(nearPosition, 0.6-0.25*metres/1000)
	default:
		p.speaksAgainst(farPosition, 0.05)
	}
}

func metresBetween(a, b *record) float32 {
	const metresPerDegree = 111_200
	north := float64(a.latitude - b.latitude)
	east := math.Remainder(float64(a.longitude-b.longitude), 360) * math.Cos(float64(a.latitude+b.latitude)*math.Pi/360)
	return float32(metresPerDegree * math.Hypot(north, east))
}

func (p *placeSigns) compareTowns(a, b *view) {
	if a.postcode != 0 && a.postcode == b.postcode {
		p.speaksFor(samePostcode, 0.55)
	} else if a.postalArea != 0 && a.postalArea == b.postalArea {
		p.speaksFor(nearPostcode, 0.3)
	}
	align(&a.city, &b.city)
	if a.city.isNamedBy(b) || b.city.isNamedBy(a) {
		p.speaksFor(sameCity, 0.4)
	}
	if p.support == 0 && (len(a.city.words) > 0 && len(b.city.words) > 0 || p.evidence.has(farPosition)) {
		p.speaksAgainst(differentTown, 0.15)
	}
	if a.country != b.country && a.country.IsCountry() && b.country.IsCountry() {
		// Suppliers disagree on the country of an island or a territory, but not on its town too.
		if p.evidence.has(sameCity | samePosition | nearPosition) {
			p.speaksAgainst(differentCountry, 0.3)
		} else {
			p.speaksAgainst(differentCountry, 1)
		}
	}
}

// isNamedBy reports whether all of an aligned city is in the other hotel's city or address.
func (p *phrase) isNamedBy(other *view) (named bool) {
	for i := range p.words {
		w := &p.words[i]
		switch {
		case w.kind != plain:
		case w.found >= len(w.text)-1 && w.found > 0 || other.city.mentions(w) || other.address.mentions(w):
			named = true
		default:
			return false
		}
	}
	return named
}

func (p *placeSigns) compareAddresses(a, b *view) {
	align(&a.address, &b.address)
	x, y := readAddress(a, b), readAddress(b, a)
	hasWords := x.words != overlap{} && y.words != overlap{}
	hasNumbers := x.numbers != overlap{} && y.numbers != overlap{}
	words, numbers := max(x.words.share(), y.words.share()), max(x.numbers.share(), y.numbers.share())
	var fact Evidence
	var strength float32
	switch {
	case words >= 0.5 && numbers == 1 && x.numbers.missing+y.numbers.missing == 0:
		fact, strength = sameAddress, 1
	case words >= 0.35 && numbers == 1:
		fact, strength = sameAddress, 0.85
	case words >= 0.5 && hasNumbers && numbers <= 0.5:
		p.speaksFor(differentNumber, 0.5)
		p.speaksAgainst(differentNumber, 0.1)
	case words >= 0.5:
		fact, strength = similarAddress, 0.5+0.3*words
	case numbers == 1:
		// One of the streets may be translated.
		fact, strength = similarAddress, 0.6
	case hasWords && hasNumbers:
		p.speaksAgainst(differentAddress, 0.12)
	case hasWords:
		// Without a number, an address is often directions, which each supplier words its own way.
		p.speaksAgainst(differentAddress, 0.05)
	}
	if fact != 0 && min(a.addressCrowd, b.addressCrowd) > few {
		fact, strength = fact|sharedAddress, min(strength, 0.5)
	}
	if p.evidence.has(differentTown) {
		// Many towns have a street of one name.
		strength *= 0.8
	}
	p.speaksFor(fact, strength)
}

type addressSide struct{ words, numbers overlap }

func readAddress(v, other *view) (side addressSide) {
	for i := range v.address.words {
		w := &v.address.words[i]
		switch {
		case w.kind == number && (w.isFound() || len(w.text) < 5): // a longer one is a postcode
			side.numbers.add(w, 1)
		case w.kind != plain:
		case !v.city.mentions(w) && !other.city.mentions(w):
			side.words.add(w, w.weight())
		case w.isFound():
			side.words.add(w, 0.05)
		}
	}
	return side
}

func (p *placeSigns) comparePhones(a, b *view) {
	switch {
	case a.phone == 0 || a.phone != b.phone:
	case a.phoneCrowd > few:
		p.evidence |= sharedPhone
	case p.evidence.has(differentTown | differentAddress | differentNumber):
		// An owner may give one number for a few houses.
		p.speaksFor(samePhone, 0.7)
	default:
		p.speaksFor(samePhone, 0.9)
	}
}
