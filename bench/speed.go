package main

import (
	"context"
	"fmt"

	"hotelsync/bench/baseline"
	"hotelsync/internal/demo/simulator"
)

// The runs of a trial, in order.
const (
	firstLoad = iota
	changedNight
	unchangedNight
)

var runNames = []string{firstLoad: "first load", changedNight: "night with 2% changed", unchangedNight: "night with nothing changed"}

// nights returns the simulator's night for each run. A baseline does the same work whatever has
// changed, so it is spared the last.
func (c contender) nights() []int {
	switch {
	case c.isFloor():
		return []int{1}
	case c.writeMode == "":
		return []int{1, 2}
	default:
		return []int{1, 2, 2}
	}
}

// speed takes the contenders in turn within each repetition, so that drift in the machine hits all alike.
func (b *bench) speed(ctx context.Context) error {
	results := map[string][]series{}
	for _, c := range b.contenders {
		results[c.name] = make([]series, len(c.nights()))
	}
	for range b.repeat {
		for _, c := range b.contenders {
			err := b.withTrial(ctx, c, simulator.Options{Hotels: b.hotels}, func(t *trial) error {
				return t.syncNights(ctx, c.nights(), results[c.name])
			})
			if err != nil {
				return err
			}
		}
	}

	printRuns(fmt.Sprintf("%d usual hotels", b.hotels), b.contenders, results)
	b.judgeSpeed(results[hotelsync.name], results[baseline.PlainCopy])
	return nil
}

// printRuns prints a table for each run, of the contenders that made it.
func printRuns(title string, contenders []contender, results map[string][]series) {
	for run, runName := range runNames {
		var rows [][]string
		for _, c := range contenders {
			if run < len(results[c.name]) {
				rows = append(rows, append([]string{c.name}, results[c.name][run].median().costs(run == firstLoad)...))
			}
		}
		printTable(title+", "+runName, append([]string{"Contender"}, costHeader...), rows)
	}
}

func (b *bench) judgeSpeed(ours, plainCopy []series) {
	if ours == nil {
		return
	}
	night := ours[changedNight].median()
	if plainCopy != nil {
		theirNight := plainCopy[changedNight].median()
		b.wantAtLeast("first load: speed against plain COPY", plainCopy[firstLoad].median().seconds/ours[firstLoad].median().seconds, 1.2, "x")
		b.wantAtLeast("2% night: speed against plain COPY", theirNight.seconds/night.seconds, 2.5, "x")
		b.wantAtMost("2% night: WAL against plain COPY", 100*night.walMB/theirNight.walMB, 15, "%")
	}
	b.wantAtMost("2% night: growth on disk", night.growthPercent, 3, "%")
	b.wantAtMost("unchanged night: rows written", ours[unchangedNight].median().rowsWritten, 0, "")
}
