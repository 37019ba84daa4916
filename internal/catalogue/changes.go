package catalogue

import (
	"maps"
	"slices"
)

// describeChanges says what became of a cluster's properties. Those that are added
// come first, so a follower knows every property that a later change names.
func describeChanges(c *cluster, now map[int32]membership, fresh map[int64]property) []FeedChange {
	hasOtherHotels, splitInto := map[int64]bool{}, map[int64][]int64{}
	for number, h := range c.hotels {
		var from int64
		if h.was.linkedBy != "" {
			from = h.was.propertyID
		}
		to := now[number].propertyID
		if from == to {
			continue
		}
		hasOtherHotels[from], hasOtherHotels[to] = true, true
		if from != 0 && to != 0 && to != fresh[from].mergedInto {
			splitInto[from] = append(splitInto[from], to)
		}
	}
	var first, rest []FeedChange
	for _, id := range slices.Sorted(maps.Keys(fresh)) {
		was, p := c.properties[id], fresh[id]
		others := slices.Compact(slices.Sorted(slices.Values(splitInto[id])))
		if len(others) > 0 {
			rest = append(rest, FeedChange{PropertyID: id, Change: split, SplitInto: others})
		}
		switch {
		case p.active && !was.active:
			first = append(first, FeedChange{PropertyID: id, Change: added})
		case p.mergedInto != was.mergedInto:
			rest = append(rest, FeedChange{PropertyID: id, Change: merged, MergedInto: &p.mergedInto})
		case was.active && !p.active:
			rest = append(rest, FeedChange{PropertyID: id, Change: removed})
		case len(others) == 0 && (p.values != was.values || hasOtherHotels[id]):
			rest = append(rest, FeedChange{PropertyID: id, Change: changed})
		}
	}
	return append(first, rest...)
}
