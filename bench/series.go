package main

import "slices"

// series holds the repetitions of one measurement.
type series []result

// median takes the median of each figure on its own.
func (s series) median() result {
	return result{
		usage: usage{
			seconds:    s.medianOf(func(r result) float64 { return r.seconds }),
			cpuSeconds: s.medianOf(func(r result) float64 { return r.cpuSeconds }),
			peakMB:     s.medianOf(func(r result) float64 { return r.peakMB }),
		},
		walMB:         s.medianOf(func(r result) float64 { return r.walMB }),
		tablesMB:      s.medianOf(func(r result) float64 { return r.tablesMB }),
		growthPercent: s.medianOf(func(r result) float64 { return r.growthPercent }),
		rowsWritten:   s.medianOf(func(r result) float64 { return r.rowsWritten }),
		calls:         s.medianOf(func(r result) float64 { return r.calls }),
		refused:       s.medianOf(func(r result) float64 { return r.refused }),
	}
}

func (s series) medianOf(figure func(result) float64) float64 {
	var values []float64
	for _, r := range s {
		values = append(values, figure(r))
	}
	return median(values)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// highestPeakMB is the higher median peak of a first load and its 2% night.
func highestPeakMB(runs []series) float64 {
	return max(runs[firstLoad].median().peakMB, runs[changedNight].median().peakMB)
}
