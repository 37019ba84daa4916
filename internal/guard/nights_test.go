package guard

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/model"
)

const seededNights = 300

// night is a stored catalogue, and what a run finds of it.
type night struct {
	*rand.Rand
	stored []property
	// fetched are by their place in stored. New hotels come after those.
	fetched map[int]property
	// edited are the spoilt hotels of a bad night.
	edited map[int]bool
	// isHonest, if set, tells those among them that are not.
	isHonest func(property) bool
	changed  bool
	gone     int
}

var vocabulary = strings.Fields("sea sun old town park river grand royal garden bay hill lake palm star blue gold quiet view bed bath")

func (n *night) phrase(words int) string {
	parts := make([]string, words)
	for i := range parts {
		parts[i] = vocabulary[n.IntN(len(vocabulary))]
	}
	return strings.Join(parts, " ")
}

// newProperty gives names that share most of their words, and counts that are often small.
func (n *night) newProperty() property {
	p := property{
		title: fmt.Sprint("Hotel ", n.phrase(1+n.IntN(2)), " ", n.Uint32()), reviews: n.IntN(1 << n.IntN(10)),
		lat: fmt.Sprint(30 + n.IntN(30)), lng: fmt.Sprint(n.IntN(140) - 120),
	}
	if n.IntN(10) != 0 {
		p.phone = fmt.Sprint(n.Uint32())
	}
	for range 1 + n.IntN(3) {
		p.rooms = append(p.rooms, n.phrase(6))
	}
	for range 3 + n.IntN(6) {
		p.photos = append(p.photos, fmt.Sprint(n.Uint32(), ".jpg?t=1"))
	}
	p.captions = []string{n.phrase(1)}
	return p
}

func newNight(seed, hotels int) *night {
	n := &night{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), fetched: map[int]property{}, edited: map[int]bool{}}
	for i := range hotels {
		n.stored = append(n.stored, n.newProperty())
		n.fetched[i] = n.stored[i]
	}
	return n
}

// edit changes so many of the fetched hotels, scattered.
func (n *night) edit(hotels int, change func(*property)) {
	places := slices.Sorted(maps.Keys(n.fetched))
	for _, at := range n.Perm(len(places))[:hotels] {
		n.editAt(places[at], change)
	}
}

func (n *night) editAll(change func(*property)) { n.edit(len(n.fetched), change) }

// storeAll changes what the hotels were before the night.
func (n *night) storeAll(change func(*property)) {
	for i := range n.stored {
		change(&n.stored[i])
		n.fetched[i] = n.stored[i]
	}
}

func (n *night) editAt(place int, change func(*property)) {
	p := n.fetched[place]
	p.rooms, p.photos = slices.Clone(p.rooms), slices.Clone(p.photos)
	change(&p)
	n.fetched[place], n.edited[place] = p, true
}

func (n *night) percent(share int) int { return len(n.stored) * share / 100 }

func (n *night) add(hotels int) {
	for i := range hotels {
		n.fetched[len(n.stored)+i] = n.newProperty()
	}
}

func (n *night) changeDrastically(p *property) {
	other := n.newProperty()
	pick := []func(){
		func() { p.title = other.title }, func() { p.phone = "" }, func() { p.lat = other.lat }, func() { p.rooms = nil },
		func() { p.rooms = other.rooms }, func() { p.photos = p.photos[:1] }, func() { p.unlisted = true }, func() { p.reviews = 0 },
	}
	pick[n.IntN(len(pick))]()
}

// verdict counts the signs as the database does, and returns the findings, and the edited hotels that none holds.
func (n *night) verdict() (findings []Sign, free []int) {
	judge := Judge{Terms: defaultTerms(), Tally: NewTally(), IsNight: true, Departures: &Departures{MaxPercent: defaultRemovePercent, Stored: len(n.stored), Leaving: n.gone}}
	var seen []Seen
	showing, olds := map[Sign][]int{}, map[Sign][]string{}
	replaced, slightReplaced, slight := map[Subject]int{}, map[Subject]int{}, map[Sign]int{}
	for _, place := range slices.Sorted(maps.Keys(n.fetched)) {
		fresh := n.fetched[place].rows()
		var old []model.Rows
		if place < len(n.stored) {
			old = fresh
			if n.edited[place] {
				old = n.stored[place].rows()
			}
		}
		sighting := Look(shop, diffOf(old, fresh))
		seen = append(seen, Seen{sighting, n.changed})
		for _, hit := range sighting.Hits {
			showing[hit.Sign] = append(showing[hit.Sign], place)
			if !hit.Counts() {
				continue
			}
			olds[hit.Sign] = append(olds[hit.Sign], hit.Old)
			if hit.Kind == Same {
				replaced[hit.Subject]++
			}
			if hit.Slight {
				slightReplaced[hit.Subject]++
				slight[hit.Sign]++
			}
		}
	}
	judge.Tally.Add(1, seen)
	unheld := maps.Clone(n.edited)
	maps.DeleteFunc(unheld, func(place int, _ bool) bool { return n.isHonest != nil && n.isHonest(n.fetched[place]) })
	for sign, values := range olds {
		slices.Sort(values)
		found, _ := judge.IsFinding(Count{
			Sign: sign, Hits: len(values), OldValues: len(slices.Compact(values)), Replaced: replaced[sign.Subject],
			SlightHits: slight[sign], SlightReplaced: slightReplaced[sign.Subject],
		})
		if found {
			findings = append(findings, sign)
			for _, place := range showing[sign] {
				delete(unheld, place)
			}
		}
	}
	return findings, slices.Sorted(maps.Keys(unheld))
}

type nightKind struct {
	name         string
	fewestHotels int
	happen       func(*night)
}

var honestNights = []nightKind{
	{"a first load", 0, func(n *night) {
		hotels := len(n.stored)
		n.stored = nil
		n.add(hotels)
	}},
	{"a new column", 0, func(n *night) { n.editAll(func(p *property) { p.fax = "none" }) }},
	{"a new language", 0, func(n *night) { n.editAll(func(p *property) { p.german = "Das " + p.title }) }},
	{"a sixth more hotels", 0, func(n *night) { n.add(len(n.stored) / 6) }},
	{"values filled in", 0, func(n *night) {
		n.editAll(func(p *property) {
			p.captions = append(p.captions, "photo", "photo")
			if p.phone == "" {
				p.phone = "0800 1"
			}
		})
	}},
	{"many more photos", 0, func(n *night) {
		n.editAll(func(p *property) { p.photos = slices.Concat(p.photos, n.newProperty().photos, n.newProperty().photos) })
	}},
	{"2% changed in every way", 0, func(n *night) { n.edit(n.percent(2), func(p *property) { *p = n.newProperty() }) }},
	{"all review counts", 0, func(n *night) { n.editAll(func(p *property) { p.reviews += 1 + n.IntN(3) }) }},
	{"all image tokens", 0, func(n *night) {
		n.editAll(func(p *property) {
			for i := range p.photos {
				p.photos[i] += "7"
			}
		})
	}},
	{"each gains a sentence of its own", 0, func(n *night) { n.editAll(func(p *property) { addToRooms(p, ". "+n.phrase(8)) }) }},
	{"names gain various words", 0, func(n *night) { n.editAll(func(p *property) { p.title += " " + n.phrase(2) }) }},
	{"a chain of 3% adds its brand", 0, func(n *night) { n.edit(n.percent(3), func(p *property) { p.title += " by Acme" }) }},
	{"all gain the same room", 0, func(n *night) { n.editAll(func(p *property) { p.rooms = append(p.rooms, "Family room") }) }},
	{"phones gain their country's code", 0, func(n *night) { n.editAll(func(p *property) { p.phone = "+34 " + p.phone }) }},
	{"all photos gain a parameter", 0, func(n *night) {
		n.editAll(func(p *property) {
			for i := range p.photos {
				p.photos[i] += "&size=large"
			}
		})
	}},
	{"close numbers all drift", 0, func(n *night) {
		n.storeAll(func(p *property) { p.reviews = 970 + n.IntN(30) })
		n.editAll(func(p *property) { p.reviews += n.IntN(5) - 2 })
	}},
	{"all positions refined", 0, func(n *night) { n.editAll(func(p *property) { p.lat += fmt.Sprint(".00", n.IntN(1000)) }) }},
	{"only changed hotels, a fifth with signs", 0, func(n *night) {
		n.changed = true
		n.editAll(func(p *property) { p.reviews++ })
		n.edit(n.percent(20), n.changeDrastically)
	}},
}

func addToRooms(p *property, text string) {
	for i := range p.rooms {
		p.rooms[i] += text
	}
}

func nameTest(p *property) { p.title = "TEST" }

var badNights = []nightKind{
	{"all named TEST", 0, func(n *night) { n.editAll(nameTest) }},
	{"names gain a warning", 0, func(n *night) { n.editAll(func(p *property) { p.title += " - TEST DO NOT BOOK" }) }},
	{"15% of names gain a prefix of common words", 120, func(n *night) {
		n.edit(n.percent(15), func(p *property) { p.title = "[old hotel] " + p.title })
	}},
	{"texts gain an error", 0, func(n *night) {
		n.editAll(func(p *property) { addToRooms(p, fmt.Sprintf(" Translation failed (request %d).", n.Uint32())) })
	}},
	{"close numbers become one", 0, func(n *night) {
		n.storeAll(func(p *property) { p.reviews = 970 + n.IntN(30) })
		n.editAll(func(p *property) { p.reviews = 1000 })
	}},
	{"15% of counts are reset while the others drift", 120, func(n *night) {
		n.storeAll(func(p *property) { p.reviews = 500 + n.IntN(500) })
		n.edit(n.percent(15), func(p *property) { p.reviews = -1 })
		n.editAll(func(p *property) { p.reviews++ })
		n.isHonest = func(p property) bool { return p.reviews > 0 }
	}},
	{"a town's hotels move to its centre", 0, func(n *night) {
		n.storeAll(func(p *property) { p.lat, p.lng = fmt.Sprint("39.5", 100+n.IntN(100)), "2.6" })
		n.editAll(func(p *property) { p.lat = "39.5" })
	}},
	{"coordinates swapped", 0, func(n *night) { n.editAll(func(p *property) { p.lat, p.lng = p.lng, p.lat }) }},
	{"the neighbour's name", 0, func(n *night) {
		for i := range n.stored {
			n.editAt(i, func(p *property) { p.title = n.stored[(i+1)%len(n.stored)].title })
		}
	}},
	{"15% lose their phone", 120, func(n *night) {
		n.edit(n.percent(15), func(p *property) { p.phone = "" })
		maps.DeleteFunc(n.edited, func(place int, _ bool) bool { return n.stored[place].phone == "" })
	}},
	{"7.5% lose their rooms", 160, func(n *night) { n.edit(n.percent(15)/2, func(p *property) { p.rooms = nil }) }},
	{"a slice of 50 is spoilt", 0, func(n *night) {
		maps.DeleteFunc(n.fetched, func(place int, _ property) bool { return place >= 50 })
		n.changed = n.IntN(2) == 0
		n.editAll(nameTest)
	}},
	{"none is listed", 0, func(n *night) { n.editAll(func(p *property) { p.unlisted = true }) }},
	{"all ids change their form", 0, func(n *night) {
		clear(n.fetched)
		n.gone = len(n.stored)
		n.add(n.gone)
		n.editAll(func(*property) {})
	}},
	{"a late fault in under 5%", 2200, func(n *night) {
		for i := range 105 {
			n.editAt(len(n.stored)-1-i, nameTest)
		}
	}},
	{"lists cut, a few to nothing", 0, func(n *night) { n.editAll(func(p *property) { p.photos = p.photos[:len(p.photos)/4] }) }},
	{"lists cut, most to nothing", 0, func(n *night) { n.editAll(func(p *property) { p.photos = p.photos[:len(p.photos)/8] }) }},
}

func eachNight(kinds []nightKind, check func(name string, n *night)) {
	sizes := []int{30, 80, 1200, 30, 50, 80, 200, 20, 50, 80, 120, 30, 50, 300, 20, 80, 120, 50, 200}
	for seed := range seededNights {
		kind := kinds[seed%len(kinds)]
		hotels := max(kind.fewestHotels, sizes[seed/len(kinds)%len(sizes)])
		n := newNight(seed, hotels)
		kind.happen(n)
		check(fmt.Sprintf("seed %d, %d hotels, %s", seed, hotels, kind.name), n)
	}
}

func TestHonestNightsAreNeverHeld(t *testing.T) {
	t.Parallel()
	eachNight(honestNights, func(name string, n *night) {
		if findings, _ := n.verdict(); len(findings) > 0 {
			t.Errorf("%s: found %v", name, findings)
		}
	})
}

func TestBadNightsLeaveNoSpoiltHotelFree(t *testing.T) {
	t.Parallel()
	eachNight(badNights, func(name string, n *night) {
		if _, free := n.verdict(); len(free) > 0 || len(n.edited) == 0 {
			t.Errorf("%s: %d of %d spoilt hotels are free", name, len(free), len(n.edited))
		}
	})
}
