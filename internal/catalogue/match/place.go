package match

import "math"

// comparePlaces takes the best sign that two hotels are at one place, less the signs that they are not.
// City, postcode, address and position mostly repeat one another, so they are not added up.
func comparePlaces(a, b *view) likeness {
	var p placeSigns
	p.compareTowns(a, b)
	p.compareAddresses(a, b)
	p.comparePositions(a, b)
	p.comparePhones(a, b)
	return likeness{p.support - p.doubt, p.evidence}
}

type placeSigns struct {
	support, doubt float32
	evidence       Evidence
}

func (p *placeSigns) speaksFor(fact Evidence, strength float32) {
	p.evidence |= fact
	p.support = max(p.support, strength)
}

func (p *placeSigns) speaksAgainst(fact Evidence, strength float32) {
	p.evidence |= fact
	p.doubt += strength
}

func (p *placeSigns) compareTowns(a, b *view) {
	if a.postcode != 0 && a.postcode == b.postcode {
		p.speaksFor(samePostcode, 0.55)
	}
	if a.city.isNamedBy(b) || b.city.isNamedBy(a) {
		p.speaksFor(sameCity, 0.4)
	}
	if p.evidence == 0 && len(a.city.words) > 0 && len(b.city.words) > 0 {
		p.speaksAgainst(differentTown, 0.1)
	}
	if a.country != b.country && a.country.IsCountry() && b.country.IsCountry() {
		p.speaksAgainst(differentCountry, 0.6)
	}
}

func (p *phrase) isNamedBy(v *view) bool {
	for i := range p.words {
		w := &p.words[i]
		if w.kind == plain && (v.city.mentions(w) || v.address.mentions(w)) {
			return true
		}
	}
	return false
}

func (p *placeSigns) compareAddresses(a, b *view) {
	align(&a.address, &b.address)
	x, y := readAddress(a, b), readAddress(b, a)
	if x.words == (overlap{}) || y.words == (overlap{}) {
		return
	}
	words := max(x.words.share(), y.words.share())
	numbers := max(x.numbers.share(), y.numbers.share())
	hasNumbers := x.numbers != overlap{} && y.numbers != overlap{}
	switch {
	case words >= 0.5 && numbers > 0.6:
		p.speaksFor(sameAddress, 1)
	case words >= 0.5 && hasNumbers && numbers == 0:
		p.speaksFor(differentNumber, 0.4)
		p.doubt += 0.1
	case words >= 0.5 || numbers > 0.6:
		p.speaksFor(similarAddress, 0.7)
	default:
		p.speaksAgainst(differentAddress, 0.1)
	}
}

type addressSide struct{ words, numbers overlap }

func readAddress(v, other *view) (side addressSide) {
	for i := range v.address.words {
		w := &v.address.words[i]
		switch {
		case w.kind == number:
			side.numbers.add(w, 1)
		case w.kind == plain && !v.city.mentions(w) && !other.city.mentions(w):
			side.words.add(w, w.weight())
		}
	}
	return side
}

func (p *placeSigns) comparePositions(a, b *view) {
	if !a.hasPosition() || !b.hasPosition() {
		return
	}
	switch metres := metresBetween(a.record, b.record); {
	case metres <= 100:
		p.speaksFor(samePosition, 0.9)
	case metres <= 1000:
		p.speaksFor(nearPosition, 0.5)
	default:
		p.speaksAgainst(farPosition, 0.1)
	}
}

func metresBetween(a, b *record) float64 {
	const metresPerDegree = 111_200
	north := float64(a.latitude - b.latitude)
	east := math.Remainder(float64(a.longitude-b.longitude), 360) * math.Cos(float64(a.latitude+b.latitude)*math.Pi/360)
	return metresPerDegree * math.Hypot(north, east)
}

func (p *placeSigns) comparePhones(a, b *view) {
	switch {
	case a.phone == 0 || a.phone != b.phone:
	case a.phoneCrowd == few:
		p.speaksFor(samePhone, 1)
	default:
		p.evidence |= sharedPhone
	}
}
