package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"hotelsync/internal/catalogue/match"
)

// accuracy matches labelled hotels with the product's own code and thresholds. docs/matching.md has the method.
func (b *bench) accuracy(ctx context.Context) error {
	if b.matching == "" {
		return errors.New("give the folder of labelled hotels with -matching")
	}
	partners, err := scorePartners(ctx, b.matching)
	if err != nil {
		return err
	}
	geoER, err := scoreGeoER(ctx, b.matching)
	if err != nil {
		return err
	}
	printTable("Accuracy of matching",
		[]string{"Data", "True pairs", "Linked", "Wrong links", "Precision", "Recall", "F1", "Recall with candidates", "Candidates for a hotel"},
		[][]string{partners.cells("Partners, five draws"), geoER.cells("Geo-ER lodging")})
	b.wantAtLeast("Partners: precision", 100*partners.precision(), 99, "%")
	b.wantAtLeast("Partners: recall", 100*partners.recall(), 96, "%")
	b.wantAtLeast("Partners: recall with candidates", 100*partners.recallWithCandidates(), 98.5, "%")
	b.wantAtMost("Partners: candidates for a hotel", partners.candidatesPerHotel(), 0.15, "")
	b.wantAtLeast("Geo-ER lodging: F1", 100*geoER.f1(), 88, "%")
	return nil
}

// scorePartners drops a third of the hotels, as nearly all have a partner, which flatters a matcher.
// Only some hotels are labelled, so a wrong link counts a half for each labelled end.
func scorePartners(ctx context.Context, folder string) (counts accuracyCounts, err error) {
	all, labels, err := readLabelled(folder, "partners", "one", "two")
	if err != nil {
		return counts, err
	}
	partnerOf := make(map[string]string)
	for _, l := range labels {
		if l.same {
			partnerOf[l.id], partnerOf[l.otherID] = l.otherID, l.id
		}
	}
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, err := matchListed(ctx, slices.DeleteFunc(slices.Clone(all), func(listedHotel) bool { return random.IntN(3) == 0 }))
		if err != nil {
			return counts, err
		}
		counts.addTruePairs(m, labels)
		for id, partner := range partnerOf {
			for _, other := range m.groupOf(id) {
				if other != id && other != partner {
					counts.wrong += 0.5
				}
			}
		}
	}
	return counts, nil
}

// scoreGeoER matches the three lists whole, and judges only the labelled pairs.
func scoreGeoER(ctx context.Context, folder string) (counts accuracyCounts, err error) {
	all, labels, err := readLabelled(folder, "geoer", "osm", "fsq", "yelp")
	if err != nil {
		return counts, err
	}
	m, err := matchListed(ctx, all)
	if err != nil {
		return counts, err
	}
	counts.addTruePairs(m, labels)
	for _, l := range labels {
		if !l.same && slices.Contains(m.groupOf(l.id), l.otherID) {
			counts.wrong++
		}
	}
	return counts, nil
}

// matched is a grouping that can be asked by id.
type matched struct {
	group      map[string]int32
	members    map[int32][]string
	candidates map[[2]int32]bool // by their groups
}

func matchListed(ctx context.Context, hotels []listedHotel) (matched, error) {
	var corpus match.Corpus
	var members []match.Member
	for _, h := range hotels {
		corpus.Add(h.Hotel)
		members = append(members, match.Member{Key: h.id, Supplier: h.Supplier})
	}
	corpus.Weigh()
	var pairs []match.Pair
	err := corpus.Pairs(ctx, nil, nil, func(p match.Pair) error {
		pairs = append(pairs, p)
		return nil
	})
	if err != nil {
		return matched{}, fmt.Errorf("score pairs: %w", err)
	}
	grouping := match.Group(members, pairs, nil, nil)
	m := matched{map[string]int32{}, map[int32][]string{}, map[[2]int32]bool{}}
	for i, group := range grouping.Group {
		m.group[hotels[i].id] = group
		m.members[group] = append(m.members[group], hotels[i].id)
	}
	for _, p := range grouping.Candidates {
		m.candidates[[2]int32{grouping.Group[p.A], grouping.Group[p.B]}] = true
	}
	return m, nil
}

// groupOf is empty for a hotel that was dropped.
func (m matched) groupOf(id string) []string {
	group, isThere := m.group[id]
	if !isThere {
		return nil
	}
	return m.members[group]
}

type accuracyCounts struct {
	truePairs, linked, asked, wrong float64
	hotels, candidates              float64
}

func (c *accuracyCounts) addTruePairs(m matched, labels []label) {
	c.hotels += float64(len(m.group))
	c.candidates += float64(len(m.candidates))
	for _, l := range labels {
		one, hasOne := m.group[l.id]
		other, hasOther := m.group[l.otherID]
		if !l.same || !hasOne || !hasOther {
			continue
		}
		c.truePairs++
		if one == other {
			c.linked++
		} else if m.candidates[[2]int32{one, other}] || m.candidates[[2]int32{other, one}] {
			c.asked++
		}
	}
}

func (c accuracyCounts) precision() float64            { return c.linked / (c.linked + c.wrong) }
func (c accuracyCounts) recall() float64               { return c.linked / c.truePairs }
func (c accuracyCounts) f1() float64                   { return 2 * c.linked / (c.truePairs + c.linked + c.wrong) }
func (c accuracyCounts) recallWithCandidates() float64 { return (c.linked + c.asked) / c.truePairs }
func (c accuracyCounts) candidatesPerHotel() float64   { return c.candidates / c.hotels }

func (c accuracyCounts) cells(name string) []string {
	return []string{
		name, fixed(c.truePairs, 0), fixed(c.linked, 0), strconv.FormatFloat(c.wrong, 'f', -1, 64),
		fixed(c.precision(), 3), fixed(c.recall(), 3), fixed(c.f1(), 3), fixed(c.recallWithCandidates(), 3), fixed(c.candidatesPerHotel(), 3),
	}
}
