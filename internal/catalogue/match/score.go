package match

// floorScore is the least score of a pair that Group has a use for.
const floorScore = 0.4

// likeness is how far two hotels agree in one respect, up to 1, and the facts behind that.
type likeness struct {
	value    float32
	evidence Evidence
}

// doubts lower a score, unless a fact excuses them.
var doubts = []struct {
	fact, excuse Evidence
	cost         float32
}{
	{commonName, sameAddress | samePhone | samePosition, 0.08},
	{rivalWords, sameAddress, 0.08},
	{extraMarker, sameAddress, 0.08},
	{differentAddress | differentNumber, sameName | samePhone | samePosition, 0.04},
	{differentStars, 0, 0.03},
	{sameSupplier, 0, 0.12},
}

// score is a pure function of what two signatures cover, and the same either way round.
func score(a, b *view) (float32, Evidence) {
	if a.signature > b.signature {
		a, b = b, a
	}
	place := comparePlaces(a, b)
	name := compareNames(a, b, place.evidence)
	evidence := name.evidence | place.evidence
	if a.supplier == b.supplier {
		evidence |= sameSupplier
	}
	if min(a.stars, b.stars) > 0 && max(a.stars, b.stars)-min(a.stars, b.stars) >= 2 {
		evidence |= differentStars
	}
	switch {
	case a.giata == 0 || b.giata == 0:
	case a.giata != b.giata:
		evidence |= differentGiata
	case a.hasRareGiata():
		return 1, evidence&^keepsApart | sameGiata
	}
	value := 0.55*name.value + 0.45*place.value
	for _, d := range doubts {
		if evidence.has(d.fact) && !evidence.has(d.excuse) {
			value -= d.cost
		}
	}
	if evidence.has(sameAddress) && !evidence.has(sharedAddress|differentTown|differentCountry|sameSupplier) {
		// Whatever the names, it may be one hotel under a new brand.
		value = max(value, AskScore)
	}
	switch {
	case evidence.has(keepsApart):
		value = min(value, floorScore)
	case evidence.has(partName|sequelName|genericName) || !evidence.has(sameName|similarName|partlySameName):
		value = min(value, AskScore)
	case evidence.has(sameSupplier) && (!evidence.has(sameName) || evidence.has(differentNumber)):
		// A supplier that lists two names or two house numbers at one place mostly means two things.
		value = min(value, LinkScore-0.01)
	}
	return max(value, 0), evidence
}
