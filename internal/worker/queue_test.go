package worker

import (
	"slices"
	"sync"
	"testing"
)

func TestTheLowestPartitionGoesFirstWhoeverAsksFirst(t *testing.T) {
	var l partitionQueue
	var order []int
	var jobs sync.WaitGroup
	for _, p := range []*place{l.join(3), l.join(1), l.join(2)} {
		jobs.Go(func() {
			defer p.leave()
			if p.awaitTurn(t.Context()) == nil {
				order = append(order, p.number)
			}
		})
	}
	jobs.Wait()
	if !slices.Equal(order, []int{1, 2, 3}) {
		t.Errorf("got %v", order)
	}
}
