package main

import (
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
)

func TestQuotaUseCountsFromTheFirstHotelCallToTheLast(t *testing.T) {
	var s span
	start := time.Now()
	s.add(simulator.Listing, start.Add(-time.Minute))
	s.add(simulator.Details, start)
	s.add(simulator.Listing, start)
	for range quotaPerSecond - 1 {
		s.add(simulator.Content, start.Add(time.Second))
	}
	s.add(simulator.Listing, start.Add(time.Minute))
	if got := s.percentUsed(quotaPerSecond / 10); got != 90 {
		t.Errorf("a second of calls with a tenth refused used %g%%, want 90", got)
	}
}
