package main

import (
	"context"
	"fmt"

	"hotelsync/internal/demo/simulator"
)

// history sets a 2% night that keeps history against the same night of a site that keeps none.
func (b *bench) history(ctx context.Context) error {
	kept, none := make([]series, 2), make([]series, 2)
	for range b.repeat {
		for span, nights := range map[string][]series{"168h": kept, "0": none} {
			err := b.withTrial(ctx, hotelsync, simulator.Options{Hotels: b.hotels}, func(t *trial) error {
				t.settings = append(t.settings, "HOTELSYNC_HISTORY="+span)
				return t.syncNights(ctx, []int{1, 2}, nights)
			})
			if err != nil {
				return err
			}
		}
	}
	with, without := kept[changedNight].median(), none[changedNight].median()
	printTable(fmt.Sprintf("%d usual hotels, 2%% night", b.hotels), append([]string{"History"}, costHeader...),
		[][]string{append([]string{"kept"}, with.costs(false)...), append([]string{"none"}, without.costs(false)...)})
	b.wantAtMost("2% night: WAL that history adds", 100*(with.walMB/without.walMB-1), 25, "%")
	return nil
}
