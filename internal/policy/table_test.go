package policy

import (
	"fmt"
	"strings"
	"testing"
)

// describe gives every cell of a row, so that a new field cannot go untested.
func describe(p Policy) string {
	words := []string{
		[]string{"catalogue", "changed", "sample", "given", "failing", "undone", "accepted", "stored"}[p.Hotels],
		[]string{"supplier", "file", "history", "held", "nowhere", "stored"}[p.Source],
		[]string{"nothing", "equal", "in-step", "outdated"}[p.Proves],
	}
	for _, cell := range strings.Fields(strings.Trim(fmt.Sprintf("%+v", p), "{}")) {
		if name, isSet := strings.CutSuffix(cell, ":true"); isSet {
			words = append(words, name)
		}
	}
	return strings.Join(words, " ")
}

func TestEveryCell(t *testing.T) {
	const verifies, repairs = " Reports Guarded GivesWay GoesStale", " Writes Reports Guarded HasFailureBudget GivesWay GoesStale"
	want := map[Request]string{
		{Kind: Full}:                                  "catalogue supplier in-step Writes IsNight TakesOwed KeepsHours MayDefer Guarded HasFailureBudget SetsRetention",
		{Kind: Full, FromFile: true}:                  "catalogue file outdated Writes IsNight MayDefer Guarded HasFailureBudget SetsRetention",
		{Kind: Targeted, Hotels: Changed}:             "changed supplier in-step Writes TakesOwed MayDefer Guarded HasFailureBudget SetsRetention GivesWay",
		{Kind: Targeted, Hotels: Given}:               "given supplier in-step Writes MayDefer Guarded HasFailureBudget GivesWay",
		{Kind: Replay}:                                "failing supplier in-step Writes MayDefer Guarded GivesWay GoesStale",
		{Kind: Replay, Automatic: true}:               "failing supplier in-step Writes KeepsHours MayDefer Guarded GivesWay GoesStale",
		{Kind: Verify}:                                "catalogue supplier equal" + verifies,
		{Kind: Verify, Hotels: Changed}:               "changed supplier equal" + verifies,
		{Kind: Verify, Hotels: Sample}:                "sample supplier equal" + verifies,
		{Kind: Verify, Hotels: Given}:                 "given supplier equal" + verifies,
		{Kind: Verify, FromFile: true}:                "catalogue file nothing" + verifies,
		{Kind: Verify, Repair: true}:                  "catalogue supplier in-step" + repairs,
		{Kind: Verify, Repair: true, Hotels: Changed}: "changed supplier in-step" + repairs,
		{Kind: Verify, Repair: true, Hotels: Sample}:  "sample supplier in-step" + repairs,
		{Kind: Verify, Repair: true, Hotels: Given}:   "given supplier in-step" + repairs,
		{Kind: Verify, Repair: true, FromFile: true}:  "catalogue file outdated" + repairs,
		{Kind: Remove, Hotels: Given}:                 "given nowhere nothing Writes HasFailureBudget",
		{Kind: Undo}:                                  "undone history outdated Writes HasFailureBudget GoesStale",
		{Kind: AfterWrite}:                            "stored stored nothing Writes HasFailureBudget",
		{Kind: Accept}:                                "accepted held nothing Writes HasFailureBudget GoesStale",
	}
	if len(want) != len(table) {
		t.Errorf("%d rows are tested, of %d", len(want), len(table))
	}
	for request, cells := range want {
		if p, found := Of(request); !found || describe(p) != cells {
			t.Errorf("%+v:\n got %s\nwant %s", request, describe(p), cells)
		}
	}
	for _, request := range []Request{{Kind: "other"}, {Kind: Targeted}, {Kind: Full, Repair: true}, {Kind: Remove}, {Kind: Verify, Hotels: Given, FromFile: true}} {
		if _, found := Of(request); found {
			t.Errorf("%+v has a policy", request)
		}
	}
}

func TestTheRoute(t *testing.T) {
	for _, c := range []struct {
		request  Request
		usual    Route
		hasCalls bool
		want     Route
	}{
		{Request{Kind: Full}, Bulk, true, Bulk},
		{Request{Kind: Full}, ByID, true, ByID},
		{Request{Kind: Full, FromFile: true}, ByID, true, Bulk},
		{Request{Kind: Replay}, Bulk, true, ByID},
		{Request{Kind: Replay}, Bulk, false, Bulk},
		{Request{Kind: Undo}, Bulk, false, ByID},
	} {
		if p, _ := Of(c.request); p.Route(c.usual, c.hasCalls) != c.want {
			t.Errorf("%+v: got the other route", c)
		}
	}
}
