package main

import (
	"context"
	"fmt"
	"strconv"

	"hotelsync/internal/demo/simulator"
)

const refreshNights = 30

// refresh sets a night that takes only the due hotels against one that takes all, both under a quota.
func (b *bench) refresh(ctx context.Context) error {
	nights := make([]series, 3)
	for range b.repeat {
		err := b.withTrial(ctx, hotelsync, simulator.Options{Hotels: b.hotels}, func(t *trial) error {
			if err := t.syncNights(ctx, []int{1}, nights); err != nil {
				return err
			}
			t.sim.Update(func(o *simulator.Options) { o.Quota, o.Latency = quotaPerSecond, supplierLatency })
			t.settings = append(t.settings, "HOTELSYNC_RATE="+strconv.Itoa(quotaPerSecond))
			if err := t.syncNights(ctx, []int{2}, nights[1:]); err != nil {
				return err
			}
			// The simulator's nights are a day apart.
			if _, err := t.conn.Exec(ctx, `UPDATE public_sync.state SET changes_since = changes_since - interval '24 hours'`); err != nil {
				return err
			}
			t.settings, t.refreshes = append(t.settings, "HOTELSYNC_REFRESH_NIGHTS="+strconv.Itoa(refreshNights)), true
			return t.syncNights(ctx, []int{3}, nights[2:])
		})
		if err != nil {
			return err
		}
	}
	all, due := nights[1].median(), nights[2].median()
	printTable(fmt.Sprintf("%d usual hotels, 2%% night, quota of %d/s", b.hotels, quotaPerSecond), []string{"Refresh nights", "Calls", "Seconds"},
		[][]string{{"1", fixed(all.calls, 0), fixed(all.seconds, 1)}, {strconv.Itoa(refreshNights), fixed(due.calls, 0), fixed(due.seconds, 1)}})
	b.wantAtMost("refreshing night: calls, of a full night's", 100*due.calls/all.calls, 6, "%")
	b.wantAtMost("refreshing night: time, of a full night's", 100*due.seconds/all.seconds, 7, "%")
	return nil
}
