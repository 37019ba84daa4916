package catalogue

import (
	"cmp"
	"maps"
	"slices"
)

// property is a row of properties.
type property struct {
	values
	id, mergedInto int64
	// anchor is the hotel that the id was made for, or that has since taken it over.
	anchor int32
	active bool
}

// naming gives groups of hotels their ids.
//
// An unmerged id stays with the group that has most of its hotels, and a merged one follows its anchor.
// A group that so gets several ids keeps the oldest, and the others are merged into that.
type naming struct {
	groups [][]*hotel
	old    map[int64]property
	edited hotelSet
	// groupOf goes by a hotel's number.
	groupOf map[int32]int
}

// nameGroups returns each group's id, and all the properties as they are to be. lastID is the highest id given so far.
func nameGroups(groups [][]*hotel, old map[int64]property, edited hotelSet, lastID *int64) (ids []int64, fresh map[int64]property) {
	n := naming{groups: groups, old: old, edited: edited, groupOf: map[int32]int{}}
	for g, group := range groups {
		for _, h := range group {
			n.groupOf[h.number] = g
		}
	}
	heirs := n.heirs()
	// Unmerged ids come first, so a merged one is revived only for a group that has no other.
	order := slices.SortedFunc(maps.Values(old), func(a, b property) int {
		return cmp.Or(cmp.Compare(min(a.mergedInto, 1), min(b.mergedInto, 1)), cmp.Compare(a.id, b.id))
	})
	ids, fresh = make([]int64, len(groups)), make(map[int64]property, len(groups))
	for _, p := range order {
		anchorsGroup, isAnchored := n.groupOf[p.anchor]
		g, isClaimed := anchorsGroup, isAnchored
		if p.mergedInto == 0 {
			g, isClaimed = heirs[p.id]
		}
		if isClaimed && isAnchored && g != anchorsGroup {
			p.anchor = groups[g][slices.IndexFunc(groups[g], func(h *hotel) bool { return n.home(h) == p.id })].number
		}
		switch {
		case !isClaimed:
			p.active, p.mergedInto = false, cmp.Or(fresh[p.mergedInto].mergedInto, p.mergedInto)
		case ids[g] == 0:
			ids[g], p.active, p.mergedInto, p.values = p.id, true, 0, bestValues(groups[g])
		default:
			p.active, p.mergedInto = false, ids[g]
		}
		fresh[p.id] = p
	}
	for g, group := range groups {
		if ids[g] == 0 {
			*lastID++
			ids[g] = *lastID
			fresh[ids[g]] = property{id: ids[g], anchor: group[0].number, active: true, values: bestValues(group)}
		}
	}
	return ids, fresh
}

// home returns the unmerged property that the hotel was last in, or 0.
func (n *naming) home(h *hotel) int64 {
	return cmp.Or(n.old[h.was.propertyID].mergedInto, h.was.propertyID)
}

// heirs returns the group that each unmerged id stays with.
func (n *naming) heirs() map[int64]int {
	canReturn := make([]bool, len(n.groups))
	for _, p := range n.old {
		if g, isAnchored := n.groupOf[p.anchor]; isAnchored && p.mergedInto != 0 {
			canReturn[g] = true
		}
	}
	heirs, most := map[int64]int{}, map[int64]int{}
	for g, group := range n.groups {
		// A hotel that has just changed counts for less, as it is likely the one that has become another.
		votes := map[int64]int{}
		for _, h := range group {
			votes[n.home(h)] += 4
			if n.edited.has(h.number) {
				votes[n.home(h)] -= 2
			}
		}
		delete(votes, 0)
		for id, count := range votes {
			anchorsGroup, isAnchored := n.groupOf[n.old[id].anchor]
			if isAnchored && anchorsGroup == g {
				count++ // settles a tie
			} else if isAnchored && canReturn[g] {
				continue // undoing a merge gives each side the id that it had
			}
			if count > most[id] {
				heirs[id], most[id] = g, count
			}
		}
	}
	return heirs
}
