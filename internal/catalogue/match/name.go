package match

import "slices"

// nameSide is one of two aligned names.
type nameSide struct {
	overlap
	ownWord, ownNumber, ownMarker bool // that nothing of the other hotel explains
	isPart, saysLodging           bool
}

// compareNames needs to know the place, as a name often repeats the town or the street.
func compareNames(a, b *view, place Evidence) likeness {
	if len(a.name.words) == 0 || len(b.name.words) == 0 {
		return likeness{}
	}
	align(&a.name, &b.name)
	x, y := readName(a, b, place), readName(b, a, place)
	more, less := max(x.share(), y.share()), min(x.share(), y.share())
	// Suppliers often add to a name, so words that only one has count less than words on both sides.
	l := likeness{value: more * (0.6 + 0.4*less)}
	switch {
	case l.value >= 0.95:
		l.evidence = sameName
	case l.value >= 0.7:
		l.evidence = similarName
	case l.value >= 0.3:
		l.evidence = partlySameName
	default:
		l.evidence = differentName
		return l
	}
	if x.ownNumber && y.ownNumber || x.ownMarker && y.ownMarker {
		l.evidence |= siblingName
	} else if x.ownNumber || y.ownNumber || x.ownMarker || y.ownMarker {
		l.evidence |= extraMarker
	}
	if x.ownWord && y.ownWord {
		l.evidence |= rivalWords
	}
	if x.isPart != y.isPart {
		l.evidence |= partName
	}
	if x.saysLodging != y.saysLodging {
		l.evidence |= oneSaysLodging
	}
	if min(a.nameCrowd, b.nameCrowd) > few || max(x.found, y.found) < 0.45 {
		l.evidence |= commonName
	}
	return l
}

func readName(v, other *view, place Evidence) (side nameSide) {
	words := v.name.words
	for i := range words {
		w := &words[i]
		weight := w.weight()
		side.saysLodging = side.saysLodging || w.kind == lodging
		switch {
		case w.kind == filler || w.kind == lodging || w.kind == street:
		case other.city.mentions(w) || v.city.mentions(w) && (w.isFound() || !place.has(differentTown)):
			weight = min(weight, 0.12)
		case w.found > 0:
			if w.kind == plain && v.address.mentions(w) && other.address.mentions(w) {
				weight *= 0.5
			}
		case other.address.mentions(w) && (w.kind == plain || v.address.mentions(w)):
			weight *= 0.3
		case w.kind == number:
			side.ownNumber = true
		case w.kind == marker:
			side.ownMarker = true
		case w.kind == facility:
			side.isPart = side.isPart || !isBoasted(words, i)
		case place.has(sameAddress|similarAddress) && v.address.mentions(w):
			weight *= 0.5
		default:
			side.ownWord = true
		}
		side.add(w, weight)
	}
	side.isPart = side.isPart || isInside(words)
	return side
}

// isBoasted reports whether a facility is named as something that the hotel has, as in "Inn and Bar",
// "Pool Villas" and "Hotel Restaurant Linde".
func isBoasted(words []word, i int) bool {
	before, after := words[:i], words[i+1:]
	return slices.ContainsFunc(before[max(i-2, 0):], func(w word) bool { return w.text == "and" }) ||
		len(after) > 0 && (after[0].kind == lodging && i > 0 || i == 1 && before[0].kind == lodging)
}

// isInside reports whether the name is "something at the other name".
func isInside(words []word) bool {
	at := slices.IndexFunc(words, func(w word) bool { return w.text == "at" })
	isShared := func(w word) bool { return w.kind == plain && w.isFound() }
	return at > 0 && !slices.ContainsFunc(words[:at], isShared) && slices.ContainsFunc(words[at:], isShared)
}
