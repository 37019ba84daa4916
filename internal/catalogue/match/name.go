package match

// likeness is how far two hotels agree in one respect, up to 1, and the facts behind that.
type likeness struct {
	value    float32
	evidence Evidence
}

// nameSide is one of two aligned names.
type nameSide struct {
	overlap
	ownNumber, ownMarker bool // that the other name lacks
	isPart               bool
}

func compareNames(a, b *view) likeness {
	if len(a.name.words) == 0 || len(b.name.words) == 0 {
		return likeness{}
	}
	align(&a.name, &b.name)
	x, y := readName(a, b), readName(b, a)
	more, less := max(x.share(), y.share()), min(x.share(), y.share())
	// Suppliers often add to a name, so words that only one has count less than words on both sides.
	l := likeness{value: more * (0.55 + 0.45*less)}
	switch {
	case l.value >= 0.95:
		l.evidence = sameName
	case l.value >= 0.7:
		l.evidence = similarName
	case l.value >= 0.3:
		l.evidence = partlySameName
	default:
		l.evidence = differentName
	}
	if l.evidence != differentName {
		if x.ownNumber && y.ownNumber || x.ownMarker && y.ownMarker {
			l.evidence |= siblingName
		}
		if x.isPart != y.isPart {
			l.evidence |= partName
		}
	}
	return l
}

func readName(v, other *view) (side nameSide) {
	words := v.name.words
	for i := range words {
		w := &words[i]
		weight := w.weight()
		switch {
		case v.city.mentions(w) || other.city.mentions(w):
			weight = min(weight, 0.12)
		case w.isFound():
		case w.kind == plain && (other.address.mentions(w) || v.address.mentions(w)):
			weight *= 0.4
		case w.kind == number:
			side.ownNumber = true
		case w.kind == marker:
			side.ownMarker = true
		case w.kind == facility:
			side.isPart = true
		}
		side.add(w, weight)
	}
	return side
}
