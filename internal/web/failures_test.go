package web

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
)

// newFailingSite has failures for hotels 1 to 3 in fetching, and for 4 and 5 in writing.
func newFailingSite(t *testing.T) *site {
	s := newSite(t, setup{})
	for n := 1; n <= 5; n++ {
		failure := compensation.Failure{HotelID: simulator.ID(n), Stage: compensation.Fetch, Cause: "HTTP 500", Error: "100% Broken"}
		if n > 3 {
			failure = compensation.Failure{HotelID: simulator.ID(n), Stage: compensation.Write, Table: "hotels", Cause: "check violated"}
		}
		s.record(failure)
	}
	return s
}

func TestFailuresAreFilteredPagedAndGrouped(t *testing.T) {
	t.Parallel()
	s := newFailingSite(t)
	for query, want := range map[string]struct {
		total  int
		hotels []int
	}{
		"":                          {5, []int{1, 2, 3, 4, 5}},
		"limit=2":                   {5, []int{1, 2}},
		"limit=2&offset=4":          {5, []int{5}},
		"offset=9":                  {5, nil},
		"stage=write&table=hotels":  {2, []int{4, 5}},
		"cause=HTTP+500&run_id=1":   {3, []int{1, 2, 3}},
		"cause=HTTP":                {0, nil},
		"run_id=2":                  {0, nil},
		"search=%25+bRoken":         {3, []int{1, 2, 3}},
		"search=" + simulator.ID(4): {1, []int{4}},
	} {
		page := call[failurePage](s, http.StatusOK, "GET /api/failures?"+query, "")
		isHotel := func(e compensation.Entry, n int) bool { return e.HotelID == simulator.ID(n) }
		if page.Total != want.total || !slices.EqualFunc(page.Entries, want.hotels, isHotel) {
			t.Errorf("%q: got %+v, want %+v", query, page, want)
		}
	}
	if got := call[causeSummary](s, http.StatusOK, "GET /api/failures/causes", ""); got.Total != 5 || len(got.Causes) != 2 || got.Causes[0].Entries != 3 {
		t.Errorf("all causes: %+v", got)
	}
	if got := call[causeSummary](s, http.StatusOK, "GET /api/failures/causes?search=violated", ""); got.Total != 2 || len(got.Causes) != 1 {
		t.Errorf("searched causes: %+v", got)
	}
}

func TestOnlyTheCommonestCausesAreListedButAllAreCounted(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	var failures []compensation.Failure
	for n := range maxCauses + 5 {
		failures = append(failures, compensation.Failure{HotelID: fmt.Sprint(n), Stage: compensation.Fetch, Cause: fmt.Sprint(n)})
	}
	s.record(failures...)
	if got := call[causeSummary](s, http.StatusOK, "GET /api/failures/causes", ""); got.Total != maxCauses+5 || len(got.Causes) != maxCauses {
		t.Errorf("%d failures in %d causes", got.Total, len(got.Causes))
	}
}

func TestReplayTakesOnlyWhatMatchesParkedOrNot(t *testing.T) {
	t.Parallel()
	s := newFailingSite(t)
	s.exec(`UPDATE public_sync.compensation SET parked = true`)
	if got := s.finish(ledger.Succeeded, "POST /api/failures/replay", `{"cause": "HTTP 500"}`); got.Written != 3 || s.openFailures() != 2 {
		t.Errorf("wrote %d, and left %d open", got.Written, s.openFailures())
	}
	s.expect(http.StatusNotFound, "POST /api/failures/replay", `{"cause": "HTTP 500"}`, nil)
}

func TestDismissingAllMustBeAskedFor(t *testing.T) {
	t.Parallel()
	s := newFailingSite(t)
	for _, body := range []string{
		"", "{}", "null", `{"all": false}`, `{"hotel_ids": []}`, `{"hotel_ids": [], "all": true}`, `{"search": ""}`, `{"search": "\u0000"}`,
		`{"hotel_id": "1"}`, `{"stage": "fecth"}`, `{"table": "hotel"}`, `{"stage": "fetch", "all": true}`,
	} {
		s.expect(http.StatusBadRequest, "POST /api/failures/dismiss", body, nil)
	}
	open := 5
	for _, step := range []struct {
		body      string
		dismissed int
	}{{fmt.Sprintf(`{"hotel_ids": [%q]}`, simulator.ID(1)), 1}, {`{"stage": "write"}`, 2}, {`{"all": true}`, 2}} {
		got := call[dismissal](s, http.StatusOK, "POST /api/failures/dismiss", step.body)
		open -= step.dismissed
		if left := call[causeSummary](s, http.StatusOK, "GET /api/failures/causes", "").Total; got.Dismissed != step.dismissed || left != open {
			t.Errorf("%s dismissed %d and left %d", step.body, got.Dismissed, left)
		}
	}
}
