package match

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func forSeeds(t *testing.T, check func(*testing.T, *rand.Rand)) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { check(t, rand.New(rand.NewPCG(seed, 0))) })
	}
}

// randomHotel draws from so few words that hotels collide, and counts lie around the steps of a crowd.
func randomHotel(random *rand.Rand) Hotel {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	h := Hotel{
		Supplier: random.IntN(3),
		Name: pick("Hotel ", "", "Starwick ") + pick("Quillon", "Quilon", "Pellam", "Silver Fern", "Silverfern", "Dunlin", "Osier", "Wexcombe") +
			pick("", "", " Garden", " Block B", " Block C", " Bar"),
		Address:    pick("", "4 ", "4 ", "9 ") + pick("Tarn Road", "Weir Lane", ""),
		City:       pick("Orby", "Orby", "Marlby", ""),
		PostalCode: pick("5120", "5121", "8800", ""),
		Phone:      pick("", "", fmt.Sprint(5512884210+random.IntN(8))),
		Stars:      float64(random.IntN(6)),
		Latitude:   47 + random.Float64()/50, Longitude: 11, HasPosition: random.IntN(2) == 0,
	}
	if random.IntN(8) == 0 {
		h.GiataID = fmt.Sprint(1 + random.IntN(12))
	}
	return h
}

func randomHotels(random *rand.Rand) []Hotel {
	hotels := make([]Hotel, 100+random.IntN(200))
	for i := range hotels {
		hotels[i] = randomHotel(random)
	}
	return hotels
}

func randomDecisions(random *rand.Rand, pairs []Pair) (decisions []Decision) {
	for _, p := range slices.SortedFunc(slices.Values(pairs), func(p, q Pair) int {
		return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B))
	}) {
		if random.IntN(25) == 0 {
			decisions = append(decisions, Decision{p.A, p.B, random.IntN(2) == 0})
		}
	}
	return decisions
}

func byLink(t *testing.T, pairs []Pair) map[Link]Pair {
	found := make(map[Link]Pair)
	for _, p := range pairs {
		found[Link{p.A, p.B}] = p
	}
	if len(found) != len(pairs) {
		t.Fatal("a pair came twice")
	}
	return found
}

func TestOrderOfInputDoesNotMatter(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		hotels := randomHotels(random)
		members, pairs := membersOf(hotels), pairsOf(t, weighed(hotels), nil, nil)
		decisions := randomDecisions(random, pairs)

		place := random.Perm(len(hotels))
		movedHotels, movedMembers := slices.Clone(hotels), slices.Clone(members)
		for from, to := range place {
			movedHotels[to], movedMembers[to] = hotels[from], members[from]
		}
		var movedDecisions []Decision
		for _, d := range slices.Backward(decisions) {
			movedDecisions = append(movedDecisions, Decision{int32(place[d.B]), int32(place[d.A]), d.Same})
		}
		want := describe(members, Group(members, pairs, decisions, nil))
		got := describe(movedMembers, Group(movedMembers, pairsOf(t, weighed(movedHotels), nil, nil), movedDecisions, nil))
		if !slices.Equal(got, want) {
			t.Errorf("got %v\nwant %v", got, want)
		}
	})
}

// describe words a grouping without its indexes.
func describe(members []Member, g Grouping) (lines []string) {
	for i, tie := range g.Ties {
		lines = append(lines, fmt.Sprintln(members[i].Key, members[g.Group[i]].Key, tie.By, members[tie.Other].Key, tie.Score, tie.Evidence))
	}
	slices.Sort(lines)
	for _, p := range g.Candidates {
		lines = append(lines, fmt.Sprintln(members[p.A].Key, members[p.B].Key, p.Score, p.Evidence))
	}
	return lines
}

func TestScoringWhatChangedEqualsScoringAll(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		hotels := randomHotels(random)
		before := weighed(hotels)
		stored := byLink(t, pairsOf(t, before, nil, nil))
		for range 3 {
			hotels[random.IntN(len(hotels))] = randomHotel(random)
			hotels = append(hotels, randomHotel(random))
		}
		after := weighed(hotels)
		changed := func(i int32) bool { return i >= before.size || before.Signature(i) != after.Signature(i) }
		maps.DeleteFunc(stored, func(l Link, _ Pair) bool { return changed(l.A) || changed(l.B) })
		maps.Copy(stored, byLink(t, pairsOf(t, after, changed, nil)))
		if afresh := byLink(t, pairsOf(t, after, nil, nil)); !maps.Equal(stored, afresh) || len(afresh) == 0 {
			t.Errorf("%d pairs differ from the %d that are scored afresh", len(stored), len(afresh))
		}
	})
}

func TestRoundsFindTheSamePairs(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		hotels := randomHotels(random)
		c := weighed(hotels)
		changed := func(i int32) bool { return i%3 > 0 }
		want := byLink(t, pairsOf(t, c, changed, nil))
		c.roundSize = 17
		if got := byLink(t, pairsOf(t, c, changed, nil)); !maps.Equal(got, want) {
			t.Errorf("%d pairs differ from the %d of one round", len(got), len(want))
		}
	})
}

func TestDecisionsAndGiataIDsHold(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		hotels := randomHotels(random)
		members, pairs := membersOf(hotels), pairsOf(t, weighed(hotels), nil, nil)
		first := Group(members, pairs, nil, nil)
		for i, a := range hotels {
			for j, b := range hotels {
				if a.GiataID != "" && b.GiataID != "" && (a.GiataID == b.GiataID) != (first.Group[i] == first.Group[j]) {
					t.Fatalf("GIATA ids %s and %s are in the groups %d and %d", a.GiataID, b.GiataID, first.Group[i], first.Group[j])
				}
			}
		}
		decisions := randomDecisions(random, pairs)
		g := Group(members, pairs, decisions, first.Links)
		for _, d := range decisions {
			want := d.Same && !slices.Contains(g.Overruled, d)
			if (g.Group[d.A] == g.Group[d.B]) != want {
				t.Errorf("%+v does not hold", d)
			}
			if slices.ContainsFunc(g.Candidates, func(p Pair) bool { return linkOf(g.Group[p.A], g.Group[p.B]) == linkOf(g.Group[d.A], g.Group[d.B]) }) {
				t.Errorf("%+v is asked again", d)
			}
		}
	})
}

func TestGroupingAgainChangesNothing(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		hotels := randomHotels(random)
		members, pairs := membersOf(hotels), pairsOf(t, weighed(hotels), nil, nil)
		decisions := randomDecisions(random, pairs)
		first := Group(members, pairs, decisions, nil)
		if again := Group(members, pairs, decisions, first.Links); !slices.Equal(describe(members, again), describe(members, first)) {
			t.Error("the second grouping differs from the first")
		}
	})
}

func TestDifferentOutranksSame(t *testing.T) {
	g := Group(membersOf(make([]Hotel, 3)), nil, []Decision{{0, 1, true}, {1, 2, true}, {2, 0, false}}, nil)
	if !slices.Equal(g.Group, []int32{0, 0, 2}) || !slices.Equal(g.Overruled, []Decision{{1, 2, true}}) {
		t.Errorf("groups %v, overruled %v", g.Group, g.Overruled)
	}
}
