package catalogue_test

import (
	"fmt"
	"testing"

	"hotelsync/internal/catalogue"
)

func TestRefusedDecisionsStoreNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	_, err := s.decide("same", "a1", "b1")
	s.wantRefusal(err, catalogue.ErrNotFound, "run hotelsync match")
	s.play("a1=1 b1=2 c1=3 c2=4 match same:a1:b1 same:b1:c1 different:a1:c2 -b1 match")
	before := s.rowVersions()
	for _, c := range []struct {
		word, a, b string
		kind       error
		words      string
	}{
		{"different", "a1", "c1", catalogue.ErrContradiction, "a:1 = b:1 = c:1"},
		{"same", "c2", "c1", catalogue.ErrContradiction, "a:1 = b:1 = c:1 = c:2"},
		{"same", "a1", "a1", catalogue.ErrInvalid, "twice"},
		{"same", "a1", "x1", catalogue.ErrInvalid, "has a, b, c"},
		{"same", "a1", "b9", catalogue.ErrNotFound, "b:9"},
		{"back", "a1", "c1", catalogue.ErrNotFound, "no decision"},
	} {
		_, err := s.decide(c.word, c.a, c.b)
		s.wantRefusal(err, c.kind, c.words)
	}
	_, err = s.Import(t.Context(), []catalogue.Decision{{A: ref("a7"), B: ref("b7"), Same: true}, {A: ref("b7"), B: ref("a7")}})
	s.wantRefusal(err, catalogue.ErrContradiction, "b:7")
	s.want("rows", s.rowVersions(), before)
	p, err := s.PropertyOf(t.Context(), ref("c1"))
	s.check(err)
	s.want("decisions", fmt.Sprint(p.Decisions), "[{a:1 c:2 false} {c:1 b:1 true} {a:1 b:1 true}]")
}

func TestAnImportedLinkWaitsForItsHotel(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.play("a1=1 a2=2 b2=3 match")
	summary, err := s.Import(t.Context(), []catalogue.Decision{
		{A: ref("a1"), B: ref("b1"), Same: true}, {A: ref("a2"), B: ref("b2"), Same: true}, {A: ref("b2"), B: ref("a2"), Same: true},
	})
	s.check(err)
	s.want("waiting and merged", fmt.Sprint(summary.Waiting, summary.Merged), "1 1")
	s.play("b1=4 match")
	s.want("properties", s.properties(), "1:a1,b1 2:a2,b2 3>2")
	_, withdrawn, err := s.Withdraw(t.Context(), []catalogue.Decision{{A: ref("b2"), B: ref("a2"), Same: true}, {A: ref("a1"), B: ref("b1")}})
	s.check(err)
	s.want("after withdrawing", fmt.Sprint(withdrawn, " ", s.properties()), "1 1:a1,b1 2:a2 3:b2")
}

// doubtful returns listings of a hotel that matching is unsure about, if it has not linked them before.
func (s *site) doubtful() (a, b listing) {
	a = realHotel(1)
	for _, b := range []listing{
		{name: a.name, city: a.city}, {name: a.name + " Garden", city: a.city}, {name: a.name + " Garden", latitude: a.latitude + 0.005},
		{name: "Old Mill", address: a.address, city: a.city, phone: a.phone, latitude: a.latitude},
	} {
		s.put("a1", a)
		s.put("b1", b)
		isAsked := s.match().Candidates == 1
		s.exec(`DROP SCHEMA {live}, {sync} CASCADE`)
		if isAsked {
			return a, b
		}
	}
	s.Fatal("no pair is doubtful")
	return a, b
}

func TestADoubtfulPairIsAskedUnlessItWasLinked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	a, b := s.doubtful()
	asked := func() (text string) {
		page, err := s.Candidates(t.Context(), 0, 10)
		s.check(err)
		for _, c := range page.Candidates {
			text += fmt.Sprint(c.Hotel.Ref, c.Hotel.PropertyID, c.Other.Ref, c.Other.PropertyID, c.Other.Name == b.name, len(c.Reasons) > 0, " of ")
		}
		return text + fmt.Sprint(page.Total)
	}
	s.match()
	s.want("candidates", asked(), "a:1 1 b:1 2 true true of 1")
	for _, word := range []string{"same", "different"} {
		s.play(word + ":a1:b1")
		s.want("candidates after "+word, asked(), "0")
		s.play("back:a1:b1")
		s.want("candidates after taking back "+word, asked(), "a:1 1 b:1 2 true true of 1")
	}
	s.play("b1=2 match")
	s.want("candidates after one has become another hotel", asked(), "0")
	s.put("b1", a)
	s.play("match -b1 match")
	s.put("b1", b)
	s.match()
	s.want("the link", s.text(`SELECT property_id || linked_by FROM {live}.property_hotels`), "1kept 1kept")
	s.play("different:a1:b1 back:a1:b1")
	s.want("the link after a slip", s.text(`SELECT property_id || linked_by FROM {live}.property_hotels`), "1kept 1kept")
}
