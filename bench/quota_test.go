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

func TestEarlyQuotaUseLeavesOutTheCallsAroundIt(t *testing.T) {
	var s earlySpan
	start := time.Now()
	for call := 1; call <= lastEarlyCall+100; call++ {
		if _, complete := s.percentUsed(); complete != (call > lastEarlyCall) {
			t.Fatalf("before call %d, complete is %t", call, complete)
		}
		s.add(start.Add(time.Duration(call)*time.Second/quotaPerSecond), call/10)
	}
	if got, _ := s.percentUsed(); got != 90 {
		t.Errorf("calls at the quota with a tenth refused used %g%%, want 90", got)
	}
}
