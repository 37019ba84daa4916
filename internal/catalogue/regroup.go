package catalogue

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/pg"
)

// seedsPerCluster bounds the memory of regrouping. Tests lower it.
var seedsPerCluster = 10_000

// occasion is why hotels are regrouped.
type occasion struct {
	// edited are the hotels that a match found to have come, gone or changed.
	edited hotelSet
	// isDecision keeps the stored links that Group no longer makes, so that taking the decision back restores them.
	isDecision bool
}

// regroup brings the properties of the touched hotels, and of all that are joined to them, up to date.
func (s *state) regroup(ctx context.Context, tx pg.Tx, touched hotelSet, why occasion) error {
	var done hotelSet
	var seeds []int32
	flush := func() error {
		c, err := loadCluster(ctx, tx.Conn, seeds)
		if err != nil {
			return err
		}
		for number := range c.hotels {
			done.add(number)
		}
		seeds = seeds[:0]
		g, err := c.group(s.suppliers)
		if err != nil {
			return err
		}
		return s.writeCluster(ctx, tx, c, g, why)
	}
	for number := range touched.all() {
		if !done.has(number) {
			seeds = append(seeds, number)
		}
		if len(seeds) == seedsPerCluster {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if len(seeds) == 0 {
		return nil
	}
	return flush()
}

// grouping is a match.Grouping by hotels' numbers.
type grouping struct {
	// groups have the best supplier's hotel first.
	groups [][]*hotel
	// ties lack their propertyID.
	ties       map[int32]membership
	links      map[match.Link]bool
	candidates map[match.Link]candidate
}

// The values of linked_by.
const (
	alone    = "alone"
	byPerson = "person"
	byKept   = "kept"
)

var linkedBy = map[match.LinkedBy]string{match.Alone: alone, match.ByPerson: byPerson, match.ByGiata: "giata", match.ByScore: "match", match.ByKept: byKept}

// bestFirst orders hotels by their supplier's place in the list, and then by id.
func bestFirst(suppliers []string, a, b Ref) int {
	if a.Supplier == b.Supplier {
		return cmp.Compare(a.HotelID, b.HotelID)
	}
	return cmp.Compare(slices.Index(suppliers, a.Supplier), slices.Index(suppliers, b.Supplier))
}

func (c *cluster) group(suppliers []string) (grouping, error) {
	decisions, err := c.bindingDecisions()
	if err != nil {
		return grouping{}, err
	}
	var stored []*hotel
	for _, h := range c.hotels {
		if h.stored {
			stored = append(stored, h)
		}
	}
	slices.SortFunc(stored, func(a, b *hotel) int { return bestFirst(suppliers, a.Ref, b.Ref) })
	members, index := make([]match.Member, len(stored)), make(map[int32]int32, len(stored))
	for i, h := range stored {
		members[i] = match.Member{Key: h.String(), Supplier: slices.Index(suppliers, h.Supplier), GiataID: h.giataID}
		index[h.number] = int32(i)
	}
	pairs := make([]match.Pair, len(c.pairs))
	for i, p := range c.pairs {
		pairs[i] = match.Pair{A: index[p.A], B: index[p.B], Score: p.Score, Evidence: p.Evidence}
	}
	for i, d := range decisions {
		decisions[i].A, decisions[i].B = index[d.A], index[d.B]
	}
	var kept []match.Link
	for _, l := range c.links {
		if c.hasStored(l) {
			kept = append(kept, match.Link{A: index[l.A], B: index[l.B]})
		}
	}
	return byNumbers(match.Group(members, pairs, decisions, kept), stored), nil
}

func (c *cluster) hasStored(l match.Link) bool {
	a, b := c.hotels[l.A], c.hotels[l.B]
	return a != nil && b != nil && a.stored && b.stored
}

func byNumbers(found match.Grouping, hotels []*hotel) grouping {
	g := grouping{ties: make(map[int32]membership, len(hotels)), links: make(map[match.Link]bool, len(found.Links)), candidates: map[match.Link]candidate{}}
	places := slices.Repeat([]int{-1}, len(hotels))
	for i, h := range hotels {
		place := &places[found.Group[i]]
		if *place < 0 {
			*place, g.groups = len(g.groups), append(g.groups, nil)
		}
		g.groups[*place] = append(g.groups[*place], h)
		tie := found.Ties[i]
		m := membership{linkedBy: linkedBy[tie.By]}
		if tie.By != match.Alone {
			m.score, m.linkedTo = pgtype.Float4{Float32: tie.Score, Valid: true}, hotels[tie.Other].number
		}
		g.ties[h.number] = m
	}
	for _, l := range found.Links {
		a, b := hotels[l.A].number, hotels[l.B].number
		g.links[match.Link{A: min(a, b), B: max(a, b)}] = true
	}
	for _, p := range found.Candidates {
		g.candidates[match.Link{A: hotels[min(p.A, p.B)].number, B: hotels[max(p.A, p.B)].number}] = candidate{p.Score, reasonsOf(p.Evidence)}
	}
	return g
}

// reasonsOf is never nil, which would be NULL and null.
func reasonsOf(evidence match.Evidence, first ...string) []string {
	return append(append([]string{}, first...), evidence.Reasons()...)
}
