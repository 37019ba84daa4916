package match

import (
	"cmp"
	"slices"
)

// Member is what [Group] must know of a hotel.
type Member struct {
	Key      string // unique and lasting, such as "hotelbeds:6613"; it breaks ties
	Supplier int
	GiataID  string
}

// LinkedBy says what puts a hotel in its group.
type LinkedBy string

// The ways to be in a group.
const (
	Alone    LinkedBy = ""
	ByPerson LinkedBy = "person"
	ByGiata  LinkedBy = "giata"
	ByScore  LinkedBy = "score"
	ByKept   LinkedBy = "kept" // linked last time, and nothing speaks clearly against it
)

// Tie is a hotel's strongest link to another of its group.
type Tie struct {
	By       LinkedBy
	Other    int32 // the hotel itself if it is alone
	Score    float32
	Evidence Evidence
}

// Grouping is the result of [Group].
type Grouping struct {
	Group      []int32    // for each hotel, the hotel of its group with the least key
	Ties       []Tie      // for each hotel
	Links      []Link     // to be given back as kept next time
	Candidates []Pair     // for a person to decide: the best pair between two groups, best first
	Overruled  []Decision // "same" decisions that a "different" one forbids
}

// Group joins hotels, the surest first: by people's decisions, by GIATA ids, by the links kept from last
// time, and then by score. A join that would put together two hotels that must stay apart is not made.
// The result does not depend on the order of the input.
func Group(hotels []Member, pairs []Pair, decisions []Decision, kept []Link) Grouping {
	g := newGrouper(hotels, pairs, kept)
	g.followDecisions(decisions)
	pairs = g.bestFirst(pairs)
	for _, p := range pairs {
		if p.Evidence.has(sameGiata) {
			g.link(p)
		}
	}
	for _, p := range pairs {
		if p.Evidence.has(keepsApart) {
			g.sets.keepApart(p.A, p.B)
		}
	}
	for _, p := range pairs {
		if g.kept[linkOf(p.A, p.B)] && !p.refutesLink() && !g.isOutdone(p.A, p.B, p.Score) && !g.isOutdone(p.B, p.A, p.Score) {
			g.link(p)
		}
	}
	g.linkByScore(pairs)
	g.listLinks(pairs)
	g.listCandidates(pairs)
	for i := range hotels {
		g.Group[i] = g.sets.of[i].first
	}
	return g.Grouping
}

// grouper is one call of Group.
type grouper struct {
	Grouping
	hotels       []Member
	pairs        map[Link]Pair
	sets         sets
	kept, linked map[Link]bool
	// linkable lists for each hotel the others that score high enough for a link.
	linkable [][]int32
}

func newGrouper(hotels []Member, pairs []Pair, kept []Link) *grouper {
	g := &grouper{hotels: hotels, pairs: make(map[Link]Pair, len(pairs)), sets: newSets(hotels)}
	g.kept, g.linked = make(map[Link]bool, len(kept)), make(map[Link]bool)
	for _, l := range kept {
		g.kept[linkOf(l.A, l.B)] = true
	}
	g.linkable = make([][]int32, len(hotels))
	g.Group = make([]int32, len(hotels))
	g.Ties = make([]Tie, len(hotels))
	for i := range g.Ties {
		g.Ties[i].Other = int32(i)
	}
	for _, p := range pairs {
		g.pairs[linkOf(p.A, p.B)] = p
		if p.Score >= LinkScore {
			g.linkable[p.A] = append(g.linkable[p.A], p.B)
			g.linkable[p.B] = append(g.linkable[p.B], p.A)
		}
	}
	return g
}

func (g *grouper) followDecisions(decisions []Decision) {
	var same []Pair
	for _, d := range decisions {
		if d.Same {
			same = append(same, Pair{A: d.A, B: d.B, Score: 1, Evidence: g.pairs[linkOf(d.A, d.B)].Evidence})
		} else {
			g.sets.keepApart(d.A, d.B)
		}
	}
	for _, p := range g.bestFirst(same) {
		if g.sets.areApart(p.A, p.B) {
			g.Overruled = append(g.Overruled, Decision{p.A, p.B, true})
			continue
		}
		g.sets.join(p.A, p.B)
		g.tie(p, ByPerson)
	}
}

// bestFirst returns a sorted copy in which A has the lesser key.
func (g *grouper) bestFirst(pairs []Pair) []Pair {
	pairs = slices.Clone(pairs)
	for i, p := range pairs {
		if g.hotels[p.A].Key > g.hotels[p.B].Key {
			pairs[i].A, pairs[i].B = p.B, p.A
		}
	}
	slices.SortFunc(pairs, func(p, q Pair) int {
		if p.Score != q.Score {
			return cmp.Compare(q.Score, p.Score)
		}
		return cmp.Or(cmp.Compare(g.hotels[p.A].Key, g.hotels[q.A].Key), cmp.Compare(g.hotels[p.B].Key, g.hotels[q.B].Key))
	})
	return pairs
}

func (g *grouper) link(p Pair) {
	if g.sets.mayJoin(p.A, p.B) {
		g.sets.join(p.A, p.B)
		g.linked[linkOf(p.A, p.B)] = true
	}
}

// linkByScore goes round until nothing joins, as one join can settle the doubt about another. Otherwise
// the next call would make that link, with nothing changed.
func (g *grouper) linkByScore(bestFirst []Pair) {
	for before := -1; before != len(g.linked); {
		before = len(g.linked)
		for _, p := range bestFirst {
			if p.Score < LinkScore {
				break
			}
			if g.onlyDuplicatesMeet(p, LinkScore) && !g.hasRival(p.A, p.B, p.Score) && !g.hasRival(p.B, p.A, p.Score) {
				g.link(p)
			}
		}
	}
}

func (g *grouper) listLinks(bestFirst []Pair) {
	for _, p := range bestFirst {
		if !g.linked[linkOf(p.A, p.B)] {
			continue
		}
		g.Links = append(g.Links, linkOf(p.A, p.B))
		switch {
		case p.Evidence.has(sameGiata):
			g.tie(p, ByGiata)
		case p.Score >= LinkScore:
			g.tie(p, ByScore)
		default:
			g.tie(p, ByKept)
		}
	}
}

// tie notes the pair for each end that has no tie yet.
func (g *grouper) tie(p Pair, by LinkedBy) {
	for _, ends := range [][2]int32{{p.A, p.B}, {p.B, p.A}} {
		if g.Ties[ends[0]].By == Alone {
			g.Ties[ends[0]] = Tie{by, ends[1], p.Score, p.Evidence}
		}
	}
}

func (g *grouper) listCandidates(bestFirst []Pair) {
	asked := make(map[Link]bool)
	for _, p := range bestFirst {
		groups := linkOf(g.sets.of[p.A].first, g.sets.of[p.B].first)
		if p.Score < AskScore || groups.A == groups.B || asked[groups] {
			continue
		}
		// Two neighbours that each have their partner are not worth a person's time.
		isSettled := p.Score < LinkScore && !g.onlyDuplicatesMeet(p, AskScore)
		if isSettled || !g.sets.mayJoin(p.A, p.B) {
			continue
		}
		asked[groups] = true
		g.Candidates = append(g.Candidates, p)
	}
}
