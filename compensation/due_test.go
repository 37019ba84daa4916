package compensation_test

import (
	"slices"
	"testing"
	"time"

	"hotelsync/compensation"
)

func (f fixture) wantDue(backoff compensation.Backoff, want ...string) {
	f.t.Helper()
	if got, err := f.TakeDue(f.t.Context(), backoff); err != nil || !slices.Equal(got, want) {
		f.t.Errorf("due: got %q, %v; want %q", got, err, want)
	}
}

func TestWaitDoublesUntilTheEntryIsParked(t *testing.T) {
	f := setUp(t)
	backoff := compensation.Backoff{Wait: time.Hour, Replays: 3}
	failures := []compensation.Failure{writeFailure("H1", "hotels"), writeFailure("H1", "hotel_rooms")}
	f.record(1, append(failures, fetchFailure("mended"))...)
	must(t, f.Resolve(t.Context(), []string{"mended"}))

	for _, wait := range []time.Duration{time.Hour, 2 * time.Hour, 4 * time.Hour} {
		f.age(wait - 10*time.Minute)
		f.wantDue(backoff)
		f.age(10 * time.Minute)
		f.wantDue(backoff, "H1")
		f.record(2, failures...)
	}
	f.age(1000 * time.Hour)
	f.wantDue(backoff)
	if got := f.open()[0]; !got.Parked || got.Replays != 3 {
		t.Errorf("got %+v, want it parked after 3 replays", got)
	}

	backoff.Replays++
	f.wantDue(backoff, "H1")
}

func TestReplayThatNeverReachedTheHotelStillMakesItWait(t *testing.T) {
	f := setUp(t)
	backoff := compensation.Backoff{Wait: time.Hour, Replays: 3}
	f.record(1, fetchFailure("H1"))
	f.age(1000 * time.Hour)
	f.wantDue(backoff, "H1")
	f.wantDue(backoff)
}
