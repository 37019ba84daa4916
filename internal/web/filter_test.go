package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/report"
)

func failureOf(id string) compensation.Failure {
	return compensation.Failure{HotelID: id, Stage: compensation.Fetch, Cause: "HTTP 502"}
}

func TestADismissalTakesNoMoreThanWasRead(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.record(failureOf("read"), failureOf("fails again"))
	writing, err := s.connect().Begin(t.Context())
	s.check(err)
	begun, err := s.connect().Begin(t.Context())
	s.check(err)
	s.check(compensation.In(writing, "public").Record(t.Context(), 1, []compensation.Failure{failureOf("uncommitted")}))
	read := call[causeSummary](s, http.StatusOK, "GET /api/failures/causes", "")
	s.check(writing.Commit(t.Context()))
	s.check(compensation.In(begun, "public").Record(t.Context(), 1, []compensation.Failure{failureOf("later"), failureOf("fails again")}))
	s.check(begun.Commit(t.Context()))
	got := call[dismissal](s, http.StatusOK, "POST /api/failures/dismiss", `{"all": true, "as_of": "`+read.AsOf.Format(time.RFC3339Nano)+`"}`)
	if read.Total != 2 || got.Dismissed != 1 || s.openFailures() != 3 {
		t.Errorf("read %d, dismissed %d, left %d", read.Total, got.Dismissed, s.openFailures())
	}
}

func TestAnExactIDComesFirstAndParkedFailuresCanBePicked(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.record(failureOf("1"), failureOf("502"), failureOf("9"))
	s.exec(`UPDATE public_sync.compensation SET parked = true WHERE hotel_id = '9'`)
	for query, want := range map[string]string{"search=502": "502", "parked=true": "9", "parked=false": "1"} {
		if got := call[failurePage](s, http.StatusOK, "GET /api/failures?"+query, "").Entries[0].HotelID; got != want {
			t.Errorf("%s begins with %s, want %s", query, got, want)
		}
	}
	for _, query := range []string{"parked=yes", "as_of=today"} {
		s.expect(http.StatusBadRequest, "GET /api/failures?"+query, "", nil)
	}
	if got := call[dismissal](s, http.StatusOK, "POST /api/failures/dismiss", `{"parked": true}`); got.Dismissed != 1 {
		t.Errorf("dismissed %d", got.Dismissed)
	}
}

func TestAWriteFailureLeavesItsTableOutOfItsError(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{hotels: 1})
	s.exec(`ALTER TABLE hotels ADD CONSTRAINT never CHECK (false)`)
	for range s.events(call[report.Run](s, http.StatusAccepted, "POST /api/runs", "").RunID) {
	}
	e := call[failurePage](s, http.StatusOK, "GET /api/failures?table=hotels", "").Entries[0]
	if strings.Count(e.Cause, "hotels") != 1 || strings.HasPrefix(e.Error, "hotels") {
		t.Errorf("got %+v", e)
	}
}
