package match

import "slices"

// onlyDuplicatesMeet reports whether the hotels of one supplier that the pair would bring together look like
// duplicates themselves. Otherwise a vague name at another supplier would join two neighbours.
func (g *grouper) onlyDuplicatesMeet(p Pair, leastScore float32) bool {
	one, other := g.sets.of[p.A], g.sets.of[p.B]
	if one == other {
		return true
	}
	for _, a := range one.members {
		for _, b := range other.members {
			if g.hotels[a].Supplier == g.hotels[b].Supplier && g.pairs[linkOf(a, b)].Score < leastScore {
				return false
			}
		}
	}
	return true
}

// hasRival reports whether a hotel could as well be another one, which its partner is not. Taking either
// would be a guess.
func (g *grouper) hasRival(hotel, partner int32, score float32) bool {
	const margin = 0.02
	if g.sets.of[hotel] == g.sets.of[partner] {
		return false
	}
	return slices.ContainsFunc(g.linkable[hotel], func(rival int32) bool {
		p := g.pairs[linkOf(hotel, rival)]
		isOpen := g.sets.mayJoin(hotel, rival) && g.onlyDuplicatesMeet(p, LinkScore)
		if p.Score < score-margin || !isOpen || g.sets.of[rival] == g.sets.of[partner] {
			return false
		}
		return !g.sets.mayJoin(partner, rival) || !g.onlyDuplicatesMeet(Pair{A: partner, B: rival}, LinkScore)
	})
}

// isOutdone reports whether the supplier of a hotel's partner now has a far better one that is free, which
// is clear evidence against the link of last time.
func (g *grouper) isOutdone(hotel, partner int32, score float32) bool {
	const margin = 0.15
	return slices.ContainsFunc(g.linkable[hotel], func(rival int32) bool {
		isFree := len(g.sets.of[rival].members) == 1 && !slices.ContainsFunc(g.linkable[rival], func(i int32) bool { return g.kept[linkOf(rival, i)] })
		isOtherHotel := g.hotels[rival].Supplier == g.hotels[partner].Supplier && g.pairs[linkOf(partner, rival)].Score < LinkScore
		return isFree && isOtherHotel && g.pairs[linkOf(hotel, rival)].Score >= score+margin && g.sets.mayJoin(hotel, rival)
	})
}
