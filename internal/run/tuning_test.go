package run

import (
	"slices"
	"testing"
)

// A last batch with room to spare would wait for hotels that cannot come.
func TestTheLastBatchesShrinkAndEndWithTheLastHotel(t *testing.T) {
	const hotels = 1630
	s := &shift{engine: &Engine{config: Config{QueueSize: 2000, Writers: 3}}}
	s.total.Store(hotels)
	var sizes []int
	for batched := 0; batched < hotels; batched += sizes[len(sizes)-1] {
		sizes = append(sizes, s.nextBatchSize(batched))
	}
	if want := []int{203, 203, 203, 203, 203, 203, 203, 104, 52, 50, 3}; !slices.Equal(sizes, want) {
		t.Errorf("got batches of %v, want %v", sizes, want)
	}
}
