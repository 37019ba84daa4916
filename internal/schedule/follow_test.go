package schedule

import (
	"context"
	"sync"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

const (
	nothing policy.Kind = ""
	day                 = 24 * time.Hour
	// nightly has no time of day, which could come while a test runs.
	nightly = "@every 24h"
)

func TestEachNightStartsOnceAndMissedOnesAreMadeUpOnce(t *testing.T) {
	t.Parallel()
	c, s := newCluster(t), mustParse(t, nightly, "")
	c.expect(nothing, s, nil) // a new schedule has missed nothing
	c.pass(day - time.Hour)
	c.expect(nothing, s, nil)
	c.pass(time.Hour)
	c.expect(policy.Full, s, nil)
	c.expect(nothing, s, nil)

	c.pass(3 * day)
	c.expect(nothing, nil, nil)
	c.expect(policy.Full, s, nil)
	c.expect(nothing, s, nil)
}

func TestFollowStartsTheSyncWhenItsTimeComes(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	ctx, stop := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() { Follow(ctx, c.engines[1], mustParse(t, "@every 1s", ""), nil, c.log) })
	for runs := []report.Run(nil); len(runs) == 0; time.Sleep(50 * time.Millisecond) {
		var err error
		runs, err = c.engines[0].Reports.Recent(ctx, 1)
		c.check(err)
	}
	stop()
	following.Wait()
	c.check(c.engines[0].Attend(t.Context(), 1))
	c.check(simcheck.Compare(t.Context(), c.databaseURL, "public", c.supplier))
}

// newFailingCluster has had one scheduled sync, in which one hotel failed.
func newFailingCluster(t *testing.T) (*cluster, *Schedule) {
	c, s := newCluster(t), mustParse(t, nightly, "")
	c.supplier.Mark(simulator.Broken, simulator.ID(4))
	c.expect(nothing, s, nil)
	c.pass(day)
	c.expect(policy.Full, s, nil)
	return c, s
}

func TestReplaysWaitLongerEachTimeAndThenPark(t *testing.T) {
	t.Parallel()
	c, _ := newFailingCluster(t)
	backoff := &compensation.Backoff{Wait: time.Hour, Replays: 3}
	for _, wait := range []time.Duration{time.Hour, 2 * time.Hour, 4 * time.Hour} {
		c.pass(wait - 10*time.Minute)
		c.expect(nothing, nil, backoff)
		c.pass(10 * time.Minute)
		c.expect(nothing, nil, nil)
		c.expect(policy.Replay, nil, backoff)
	}
	c.pass(100 * day)
	c.expect(nothing, nil, backoff)
	if open := c.failures(); len(open) != 1 || !open[0].Parked || open[0].Replays != 3 {
		t.Fatalf("want one parked entry, got %+v", open)
	}

	c.supplier.Mark(simulator.Unmarked, simulator.ID(4))
	byHand, err := c.engines[0].Start(t.Context(), run.Request{Kind: policy.Replay})
	c.check(err)
	c.check(c.engines[0].Attend(t.Context(), byHand.RunID))
	if open := c.failures(); len(open) > 0 {
		t.Errorf("a replay by hand left %+v", open)
	}
}

func TestADueSyncCostsNoReplay(t *testing.T) {
	t.Parallel()
	c, s := newFailingCluster(t)
	c.pass(day)
	c.expect(policy.Full, s, &compensation.Backoff{Wait: time.Hour, Replays: 3})
	if open := c.failures(); len(open) != 1 || open[0].Replays != 0 {
		t.Errorf("got %+v", open)
	}
}

func TestNoReplayWhileTheSyncIsPaused(t *testing.T) {
	t.Parallel()
	c, s := newFailingCluster(t)
	c.supplier.Update(func(o *simulator.Options) { o.APIKey = "another" })
	c.pass(day)
	c.expect(policy.Full, s, nil)
	c.expect(nothing, s, &compensation.Backoff{Wait: time.Hour, Replays: 3})
}
