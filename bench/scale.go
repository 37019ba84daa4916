package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"hotelsync/internal/demo/simulator"
)

// flatMemoryRatio is how much more memory the largest catalogue may take than the smallest.
const flatMemoryRatio = 1.25

// scale sets the largest catalogue against the next largest for time, and against the smallest for memory.
func (b *bench) scale(ctx context.Context) error {
	type size struct {
		hotels       int
		microseconds [2]float64 // per hotel, by run
		peakMB       float64
	}
	var sizes []size
	var rows [][]string
	for _, hotels := range b.scaleHotels {
		runs := make([]series, 2)
		for range b.repeat {
			err := b.withTrial(ctx, hotelsync, simulator.Options{Hotels: hotels}, func(t *trial) error {
				return t.syncNights(ctx, []int{1, 2}, runs)
			})
			if err != nil {
				return err
			}
		}
		s := size{hotels: hotels}
		for run := range runs {
			r := runs[run].median()
			s.microseconds[run], s.peakMB = r.seconds*1e6/float64(hotels), max(s.peakMB, r.peakMB)
			rows = append(rows, slices.Concat([]string{strconv.Itoa(hotels), runNames[run], fixed(s.microseconds[run], 0)}, r.costs(run == firstLoad)))
		}
		sizes = append(sizes, s)
	}
	printTable("hotelsync at scale", append([]string{"Hotels", "Run", "µs per hotel"}, costHeader...), rows)

	largest := sizes[len(sizes)-1]
	b.wantAtMost(fmt.Sprintf("peak memory, %d hotels", largest.hotels), largest.peakMB, usualLimitMB, " MB")
	if len(sizes) == 1 {
		return nil
	}
	smallest, nextLargest := sizes[0], sizes[len(sizes)-2]
	b.wantAtMost(fmt.Sprintf("peak memory, %d hotels against %d", largest.hotels, smallest.hotels), largest.peakMB/smallest.peakMB, flatMemoryRatio, "x")
	for run, microseconds := range largest.microseconds {
		measure := fmt.Sprintf("%s: time per hotel, %d hotels against %d", runNames[run], largest.hotels, nextLargest.hotels)
		b.wantAtMost(measure, microseconds/nextLargest.microseconds[run], 1.3, "x")
	}
	return nil
}
