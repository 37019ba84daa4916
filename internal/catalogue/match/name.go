package match

import "slices"

// nameSide is one of two aligned names.
type nameSide struct {
	overlap
	ownWord, ownNumber, ownMarker bool // that nothing of the other hotel explains
	sharesWord                    bool // other than a filler or a kind of lodging
	isPart, endsInMarker          bool
}

func (s nameSide) addsAnything() bool { return s.ownWord || s.ownNumber || s.ownMarker || s.isPart }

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
	case l.value >= 0.92 && !x.addsAnything() && !y.addsAnything():
		l.evidence = sameName
	case l.value >= 0.7:
		l.evidence = similarName
	case l.value >= 0.3:
		l.evidence = partlySameName
	default:
		l.evidence = differentName
		return l
	}
	switch {
	case x.ownNumber && y.ownNumber || x.ownMarker && y.ownMarker:
		l.evidence |= siblingName
	case x.endsInMarker || y.endsInMarker:
		l.evidence |= sequelName
	case x.ownNumber || y.ownNumber || x.ownMarker || y.ownMarker:
		l.evidence |= extraMarker
	}
	if x.ownWord && y.ownWord {
		l.evidence |= rivalWords
	}
	if x.isPart != y.isPart {
		l.evidence |= partName
	}
	// "Apartment" is no name, but "Resort Inn" at its own address is.
	isWholeName := l.evidence.has(sameName) && len(a.name.words) > 1 && len(b.name.words) > 1 && place.has(sameAddress) && a.supplier != b.supplier
	if !x.sharesWord && !y.sharesWord && !isWholeName {
		l.evidence |= genericName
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
		side.sharesWord = side.sharesWord || w.found > 0 && w.kind != filler && w.kind != lodging
		switch {
		case w.isGeneric():
		case other.city.mentions(w) || v.city.mentions(w) && (w.found > 0 || !place.has(differentTown)):
			weight = min(weight, 0.12)
		case w.found > 0:
			if w.kind == plain && v.address.mentions(w) && other.address.mentions(w) {
				weight *= 0.5
			}
		case other.address.mentions(w) && (w.kind == plain || v.address.mentions(w)):
			weight *= 0.3
		case w.tellsSiblingsApart():
			side.ownNumber = side.ownNumber || w.kind == number
			side.ownMarker = side.ownMarker || w.kind == marker
			side.endsInMarker = !slices.ContainsFunc(words[i+1:], func(w word) bool { return !w.isGeneric() })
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
	return i > 0 && before[i-1].text == "and" ||
		len(after) > 0 && (after[0].kind == lodging && i > 0 || i == 1 && before[0].kind == lodging)
}

// isInside reports whether the name is "something at the other name".
func isInside(words []word) bool {
	at := slices.IndexFunc(words, func(w word) bool { return w.text == "at" })
	isShared := func(w word) bool { return w.kind == plain && w.found > 0 }
	return at > 0 && !slices.ContainsFunc(words[:at], isShared) && slices.ContainsFunc(words[at:], isShared)
}
