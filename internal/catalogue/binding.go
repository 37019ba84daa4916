package catalogue

import (
	"maps"
	"slices"
	"strings"

	"hotelsync/internal/catalogue/match"
)

// bindingDecisions returns the cluster's decisions as they bear on its stored hotels, or refuses those that contradict each other.
// A removed hotel passes its decisions on to a stored one that was decided to be the same.
func (c *cluster) bindingDecisions() ([]match.Decision, error) {
	same := map[int32][]int32{}
	for _, d := range c.decisions {
		if d.Same {
			same[d.A], same[d.B] = append(same[d.A], d.B), append(same[d.B], d.A)
		}
	}
	// Each set of hotels that are the same goes by its first, which is a stored one if it has any.
	first := map[int32]int32{}
	numbers := slices.Sorted(maps.Keys(same))
	for _, stored := range []bool{true, false} {
		for _, start := range numbers {
			if c.hotels[start].stored == stored && first[start] == 0 {
				for number := range waysTo(start, same) {
					first[number] = start
				}
			}
		}
	}
	standIn := func(number int32) int32 {
		if c.hotels[number].stored {
			return number
		}
		return first[number]
	}
	var binding []match.Decision
	for _, d := range c.decisions {
		if !d.Same && first[d.A] != 0 && first[d.A] == first[d.B] {
			return nil, c.contradiction(d, same)
		}
		a, b := standIn(d.A), standIn(d.B)
		if a != b && a != 0 && b != 0 && c.hotels[a].stored && c.hotels[b].stored {
			binding = append(binding, match.Decision{A: a, B: b, Same: d.Same})
		}
	}
	return binding, nil
}

// waysTo returns, for each hotel that is joined to the goal, the next on a shortest way there.
func waysTo(goal int32, neighbours map[int32][]int32) map[int32]int32 {
	next := map[int32]int32{goal: goal}
	for queue := []int32{goal}; len(queue) > 0; queue = queue[1:] {
		for _, neighbour := range neighbours[queue[0]] {
			if next[neighbour] == 0 {
				next[neighbour], queue = queue[0], append(queue, neighbour)
			}
		}
	}
	return next
}

func (c *cluster) contradiction(different match.Decision, same map[int32][]int32) error {
	next := waysTo(different.B, same)
	chain := []string{c.hotels[different.A].String()}
	for at := different.A; at != different.B; at = next[at] {
		chain = append(chain, c.hotels[next[at]].String())
	}
	return refuse(ErrContradiction, "decisions would make %s and %s both different and the same (%s), so nothing was stored; take back the decision that is wrong first",
		chain[0], chain[len(chain)-1], strings.Join(chain, " = "))
}
