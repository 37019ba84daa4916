package mixtest

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"hotelsync/internal/testkit/runtest"
)

// spoiltHotels are enough for a finding, and leave some honest ones.
const spoiltHotels = 12

// badSpell is a few nights on which the supplier leaves lists empty, with what the operator does about it.
type badSpell struct {
	*world
	random *rand.Rand
	// findings are the tables that the lists feed.
	findings []*table
	// healthy has the lists of each spoilt hotel as they were.
	healthy map[string]map[string][]item
}

// passBadSpell begins and ends with a whole and honest night, so no hotel is held during other steps.
func (w *world) passBadSpell(random *rand.Rand) {
	s := badSpell{world: w, random: random, healthy: map[string]map[string][]item{}}
	s.offerEverything()
	s.spoil("rooms", w.layout.rooms)
	if random.IntN(2) == 0 {
		s.spoil("policies", w.layout.policies)
	}
	if random.IntN(4) == 0 {
		s.cancelNight()
	}
	first := s.drawNight()
	first.crashes = first.route != fromFile && random.IntN(4) == 0
	s.pass(first)
	if random.IntN(3) != 0 {
		s.mendTwo()
	}
	for round := random.IntN(4); round > 0 && len(w.held) > 0; round-- {
		s.accept()
	}
	s.mend(slices.Sorted(maps.Keys(s.healthy)))
	s.pass(s.drawNight())
}

func (s *badSpell) offerEverything() {
	for _, h := range s.catalogue.hotels {
		h.withdrawn, h.Open = false, true
		for _, name := range listNames {
			if len(h.Lists[name]) == 0 {
				h.Lists[name] = []item{s.catalogue.newItem(s.random, name)}
			}
		}
	}
	s.passNight(s.random, night{route: byID, source: source{Calls: true}})
}

func (s *badSpell) spoil(list string, t *table) {
	var ids []string
	for _, at := range s.random.Perm(hotelCount)[:spoiltHotels] {
		h := s.catalogue.hotels[at]
		if s.healthy[h.ID] == nil {
			s.healthy[h.ID] = map[string][]item{}
		}
		s.healthy[h.ID][list], h.Lists[list] = h.Lists[list], nil
		ids = append(ids, h.ID)
	}
	s.findings = append(s.findings, t)
	s.say("the supplier loses the %s of %v", list, ids)
}

func (s *badSpell) mend(ids []string) {
	s.say("the supplier mends %v", ids)
	for _, h := range s.catalogue.hotels {
		if slices.Contains(ids, h.ID) {
			maps.Copy(h.Lists, s.healthy[h.ID])
		}
	}
}

func (s *badSpell) drawNight() night {
	n := s.world.drawNight(s.random)
	return night{route: n.route, source: n.source, findings: s.findings}
}

// pass gives every hotel a harmless change first, which shows whose rows are live and from which night.
func (s *badSpell) pass(n night) {
	for _, h := range s.catalogue.hotels {
		h.Lists["descriptions"] = append(slices.Clone(h.Lists["descriptions"]), item{Key: s.catalogue.word("kind"), Text: s.catalogue.word("text")})
	}
	s.passNight(s.random, n)
	s.check()
}

// cancelNight comes while only the spoilt hotels differ, so nothing may be written however far the run gets.
func (s *badSpell) cancelNight() {
	n := s.drawNight()
	if n.route == fromFile {
		return
	}
	s.say("a night %s is cancelled", n.route)
	supplier := newSupplier(s.t, s.catalogue, n.outage)
	defer supplier.Close()
	site := s.siteFor(n, supplier)
	s.crash(s.random, site, runtest.Sync(), supplier, n)
	site.Cancel()
	s.failOn(s.differences())
}

// mendTwo may leave too few spoilt hotels for a new finding, so it is the open one that holds them.
func (s *badSpell) mendTwo() {
	ids := s.someHeld(4)
	s.mend(ids[:2])
	n := s.drawNight()
	if s.random.IntN(2) == 0 {
		n = night{route: byID, source: source{Calls: true}, findings: s.findings, only: ids}
	}
	s.pass(n)
}

func (s *badSpell) someHeld(atMost int) []string {
	ids := s.held.ids()
	s.random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return ids[:min(atMost, len(ids))]
}

// accept takes all findings or one table's, for all their hotels or a few. It may then be undone.
func (s *badSpell) accept() {
	request, tables, ids := runtest.Accept(), s.findings, s.held.ids()
	if s.random.IntN(2) == 0 {
		ids = s.someHeld(3)
		request.IDs = ids
	}
	if s.random.IntN(2) == 0 {
		tables = []*table{pick(s.random, s.held[ids[0]].emptied)}
		request.Findings = s.findingsIn(tables[0])
	}
	s.say("accept the findings %v for %v", request.Findings, request.IDs)
	runID := s.finish(s.siteWithoutSupplier(), request, false)
	s.model.record(runID, func() { s.held.accept(tables, ids) })
	s.check()
	if s.random.IntN(3) == 0 {
		s.undo(runID)
		s.check()
	}
}

// findingsIn includes those in the table's translations.
func (s *badSpell) findingsIn(t *table) (ids []int64) {
	for _, finding := range s.site.Held() {
		if strings.TrimSuffix(finding.Column, "_translations") == t.name {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}
