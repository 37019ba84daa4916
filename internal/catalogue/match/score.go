package match

// floorScore is the least score of a pair that Group has a use for.
const floorScore = 0.45

// score is a pure function of what two signatures cover, and the same either way round.
func score(a, b *view) (float32, Evidence) {
	if a.signature > b.signature {
		a, b = b, a
	}
	name, place := compareNames(a, b), comparePlaces(a, b)
	evidence := name.evidence | place.evidence
	value := max(0.6*name.value+0.4*place.value, 0)
	if a.supplier == b.supplier {
		evidence |= sameSupplier
	}
	if a.giata != 0 && b.giata != 0 {
		if a.giata == b.giata {
			return 1, evidence&^keepsApart | sameGiata
		}
		evidence |= differentGiata
	}
	if evidence.has(keepsApart | partName) {
		value = min(value, floorScore)
	}
	return value, evidence
}
