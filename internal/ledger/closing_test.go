package ledger_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"hotelsync/internal/due"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	. "hotelsync/internal/testkit/runtest"
)

func TestOnlyARunThatMayDeferIsInStepWithHotelsUnreached(t *testing.T) {
	b := newBooks(t)
	for name, c := range map[string]struct {
		run       ledger.Run
		outOfStep int
	}{
		"sync":   {ofGivenIDs, 0},
		"verify": {verifyGiven, 2},
		"repair": {ledger.Run{Kind: policy.Verify, Repair: true}, 2},
	} {
		r := b.plan(c.run, IDs(1, 2))
		task := b.claim(r, 1)
		b.tx(func(tx pg.Tx) error {
			return ledger.DeferTasks(t.Context(), tx, task, ledger.Stop{Limit: ledger.DailyCalls})
		})
		b.tx(func(tx pg.Tx) error {
			outOfStep, err := ledger.CorrectCounts(t.Context(), tx, r)
			Equal(t, name, outOfStep, c.outOfStep)
			return err
		})
		b.close(r, ledger.Cancelled)
	}
}

func TestOnlyWhatTheSupplierSaidCountsAsACheck(t *testing.T) {
	b := newBooks(t)
	for id, c := range map[string]struct {
		run           ledger.Run
		outcome       ledger.Outcome
		checked, owed bool
	}{
		"synced":           {ofGivenIDs, ledger.Written, true, false},
		"unreachable":      {ofGivenIDs, ledger.Unreachable, false, false},
		"verified":         {verifyGiven, ledger.Unchanged, true, false},
		"found different":  {verifyGiven, ledger.Different, false, false},
		"verified by file": {ledger.Run{Kind: policy.Verify, FromListing: true, File: "old"}, ledger.Unchanged, false, false},
		"equal to a file":  {ledger.Run{Kind: policy.Full, FromListing: true, File: "old"}, ledger.Unchanged, false, false},
		"written by file":  {ledger.Run{Kind: policy.Full, FromListing: true, File: "old"}, ledger.Written, false, true},
	} {
		b.exec(`DELETE FROM hotels`)
		r := b.plan(c.run, []string{id})
		b.settle(r, 1, b.waiting(r, 1), c.outcome)
		b.close(r, ledger.Succeeded)
		check, err := due.CheckOf(t.Context(), b.db.Conn, id)
		b.must(err)
		Equal(t, id+": checked, and owed", []bool{check.CheckedAt != nil, slices.Contains(b.owed(), id)}, []bool{c.checked, c.owed})
	}
}

func TestASyncOfChangesTakesWhatTheLastOneDeferred(t *testing.T) {
	b := newBooks(t)
	b.write(b.plan(night, IDs(1, 9)), 8) // what a night leaves over waits for the next night
	Equal(t, "the first", b.write(b.plan(ofChanges, IDs(1, 3)), 1), IDs(1, 1))
	Equal(t, "a sync of given ids", b.write(b.plan(ofGivenIDs, IDs(7, 7)), all), IDs(7, 7))
	Equal(t, "the next", b.write(b.plan(ofChanges, IDs(4, 4)), all), IDs(2, 4))
	Equal(t, "one with nothing new", b.write(b.plan(ofChanges, nil), all), nil)
	Equal(t, "owed", b.owed(), IDs(9, 9))
}

func TestRowsOfAWithdrawnProfileAreFetchedAgainAtOnce(t *testing.T) {
	t.Parallel()
	for name, status := range map[string]ledger.Status{"it succeeded": ledger.Succeeded, "it was cancelled": ledger.Cancelled} {
		t.Run(name, func(t *testing.T) {
			b := newBooks(t)
			b.write(b.plan(night, IDs(1, 20)), all)
			other := ofChanges
			other.Profile = "withdrawn"
			other = b.plan(other, IDs(11, 20))
			b.settle(other, 1, b.waiting(other, 1), ledger.Written)
			b.close(other, status)
			Equal(t, "fetched", slices.Sorted(slices.Values(b.write(b.plan(rotating(20), IDs(1, 20)), all))), append(IDs(1, 1), IDs(11, 20)...))
			Equal(t, "owed", b.owed(), nil)
		})
	}
}

func TestShortNightsReachAHotelThatHasLeft(t *testing.T) {
	b := newBooks(t)
	b.write(b.plan(night, IDs(1, 9)), all)
	Equal(t, "the first night", b.write(b.plan(night, IDs(1, 8)), 5), IDs(1, 5))
	Equal(t, "the second", b.write(b.plan(night, IDs(1, 8)), 4), IDs(6, 9))
}

func TestADeferredHotelThatLeavesIsNoLongerOwed(t *testing.T) {
	b := newBooks(t)
	b.write(b.plan(night, IDs(1, 3)), 2)
	Equal(t, "deferred", b.owed(), IDs(3, 3))
	b.write(b.plan(night, IDs(1, 2)), all)
	Equal(t, "owed", b.owed(), nil)
}

// The nights pass in no time here. Only their order counts.
func TestSixtyNightsLoseNoReportedChangeAndStarveNoHotel(t *testing.T) {
	const hotels, refreshNights = 20, 10
	b, listed, random := newBooks(t), IDs(1, hotels), rand.New(rand.NewPCG(18, 1))
	b.write(b.plan(night, listed), all)
	changedAt, stale, fetchedIn, shortNights := map[string]time.Time{}, map[string]bool{}, map[string]int{}, 0
	for n := 1; n <= 60; n++ {
		for range 2 {
			id := listed[random.IntN(hotels)]
			changedAt[id], stale[id] = time.Now(), true
		}
		baseline, err := due.ReadBaseline(t.Context(), b.db.Conn)
		b.must(err)
		reported := slices.DeleteFunc(slices.Clone(listed), func(id string) bool { return !changedAt[id].After(*baseline.Since) })
		switch kind := random.IntN(10); {
		case kind == 0:
			b.close(b.begin(rotating(refreshNights)), ledger.Cancelled) // it died in the listing
			continue
		case kind == 1:
			b.close(b.plan(rotating(refreshNights), listed, reported...), ledger.Cancelled)
			continue
		case kind <= 4 && n < 60: // a missed night
			continue
		}
		for _, id := range b.write(b.plan(rotating(refreshNights), listed, reported...), []int{all, 2, 4, 6}[random.IntN(4)]) {
			fetchedIn[id], stale[id] = n, false
		}
		owed := b.owed()
		shortNights += min(1, len(owed))
		for _, id := range listed {
			Equal(t, fmt.Sprint("night ", n, " lost a change of ", id), stale[id] && !slices.Contains(owed, id), false)
			if n-fetchedIn[id] > 3*refreshNights {
				t.Fatalf("by night %d, hotel %s was last fetched in night %d", n, id, fetchedIn[id])
			}
		}
	}
	if shortNights == 0 {
		t.Error("no night ran out of calls")
	}
}
