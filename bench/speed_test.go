package main

import (
	"reflect"
	"testing"
)

func TestSpeedIsJudgedOnMedians(t *testing.T) {
	run := func(seconds, walMB float64) result { return result{usage: usage{seconds: seconds}, walMB: walMB} }
	ours := []series{
		firstLoad:      {run(90, 0), run(4, 0), run(5, 0)},
		changedNight:   {run(5, 10), run(7, 30)},
		unchangedNight: {{rowsWritten: 1}},
	}
	plainCopy := []series{firstLoad: {run(10, 0)}, changedNight: {run(9, 200)}}

	var b bench
	b.judgeSpeed(ours, plainCopy)
	var got [][]string
	for _, target := range b.targets {
		got = append(got, target.cells()[2:])
	}
	want := [][]string{{"2.00x", "met"}, {"1.50x", "MISSED"}, {"10.00%", "met"}, {"0.00%", "met"}, {"1.00", "MISSED"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
