package main

import (
	"context"
	"fmt"

	"hotelsync/internal/simulator"
)

// history sets a 2% night that keeps history against the next, which keeps none.
func (b *bench) history(ctx context.Context) error {
	nights := make([]series, 3)
	for range b.repeat {
		err := b.withTrial(ctx, hotelsync, simulator.Options{Hotels: b.hotels}, func(t *trial) error {
			if err := t.syncNights(ctx, []int{1, 2}, nights); err != nil {
				return err
			}
			t.settings = append(t.settings, "HOTELSYNC_HISTORY=0")
			return t.syncNights(ctx, []int{3}, nights[2:])
		})
		if err != nil {
			return err
		}
	}
	with, without := nights[1].median(), nights[2].median()
	printTable(fmt.Sprintf("%d usual hotels, 2%% night", b.hotels), append([]string{"History"}, costHeader...),
		[][]string{append([]string{"kept"}, with.costs(false)...), append([]string{"none"}, without.costs(false)...)})
	b.wantAtMost("2% night: WAL that history adds", 100*(with.walMB/without.walMB-1), 25, "%")
	return nil
}
