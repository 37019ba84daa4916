package main

import (
	"context"
	"fmt"
	"strconv"

	"hotelsync/internal/demo/simulator"
)

const (
	matchLimitSeconds, matchLimitMB = 600, 1024
	flatsInOnePostcode              = 10_000
	// linearTimeRatio is how much longer a hotel may take in one catalogue than in another, as the machine's own speed varies.
	linearTimeRatio = 1.3
)

// The matches of one trial, in order.
const (
	firstMatch = iota
	matchAfterChanges
	matchAfterNothing
)

var matchNames = []string{"first match", "2% changed", "nothing changed"}

// matchCase is three suppliers of one size, and what their matches cost.
type matchCase struct {
	hotels, flats int
	runs          [3]series
	outcome       matchOutcome
}

func (c *matchCase) String() string {
	if c.flats > 0 {
		return fmt.Sprintf("3 x %d hotels with %d flats", c.hotels, c.flats)
	}
	return fmt.Sprintf("3 x %d hotels", c.hotels)
}

// catalogue times `hotelsync match` at each size, and at the smallest also with flats.
func (b *bench) catalogue(ctx context.Context) error {
	smallest := b.catalogueHotels[0]
	withFlats := &matchCase{hotels: smallest, flats: min(flatsInOnePostcode, smallest)}
	cases := []*matchCase{withFlats}
	for _, hotels := range b.catalogueHotels {
		cases = append(cases, &matchCase{hotels: hotels})
	}
	defer printMatches(cases)
	for _, c := range cases {
		for range b.repeat {
			err := b.withOverlap(ctx, simulator.Options{Hotels: c.hotels, Flats: c.flats}, func(o *overlap) error {
				if err := o.measure(ctx, c); err != nil || c.hotels > b.afreshHotels {
					return err
				}
				return o.matchAfresh(ctx, c)
			})
			if err != nil {
				return fmt.Errorf("%s: %w", c, err)
			}
		}
	}

	largest := cases[len(cases)-1]
	first, night := largest.runs[firstMatch].median(), largest.runs[matchAfterChanges].median()
	b.wantAtMost(fmt.Sprintf("first match, %s", largest), first.seconds, matchLimitSeconds, " s")
	b.wantAtMost(fmt.Sprintf("match with 2%% changed, %s", largest), night.seconds, matchLimitSeconds/10, " s")
	b.wantAtMost("match with 2% changed: time against the first match", night.seconds/first.seconds, 0.1, "x")
	b.wantAtMost(fmt.Sprintf("match: peak memory, %s", largest), max(first.peakMB, night.peakMB), matchLimitMB, " MB")
	b.wantLinearTime(withFlats, cases[1])
	if len(b.catalogueHotels) > 1 {
		b.wantLinearTime(largest, cases[len(cases)-2])
	}
	return nil
}

func (b *bench) wantLinearTime(c, against *matchCase) {
	for _, run := range []int{firstMatch, matchAfterChanges} {
		measure := fmt.Sprintf("%s: time per hotel, %s against %s", matchNames[run], c, against)
		b.wantAtMost(measure, c.microsecondsPerHotel(run)/against.microsecondsPerHotel(run), linearTimeRatio, "x")
	}
}

func (c *matchCase) microsecondsPerHotel(run int) float64 {
	return c.runs[run].median().seconds * 1e6 / float64(len(overlapping)*c.hotels)
}

// printMatches prints what has been measured, which after an error is not all.
func printMatches(cases []*matchCase) {
	var costs, outcomes [][]string
	for _, c := range cases {
		for run, measured := range c.runs {
			if len(measured) > 0 {
				costs = append(costs, append([]string{c.String(), matchNames[run], fixed(c.microsecondsPerHotel(run), 1)}, measured.median().costs(run == firstMatch)...))
			}
		}
		if o := c.outcome; o.Hotels > 0 {
			row := []string{c.String()}
			for _, count := range []int{o.Hotels, o.Properties, o.Linked, o.Candidates} {
				row = append(row, strconv.Itoa(count))
			}
			afresh := []string{"-", "-"}
			if o.isCompared {
				afresh = []string{strconv.Itoa(o.keptLinks), strconv.Itoa(o.unlikeAfresh)}
			}
			outcomes = append(outcomes, append(row, afresh...))
		}
	}
	printTable("One catalogue: hotelsync match", append([]string{"Suppliers", "Run", "µs per hotel"}, costHeader...), costs)
	printTable("One catalogue, after the night", []string{"Suppliers", "Hotels", "Properties", "Linked hotels", "Candidates", "Properties with a kept link", "Hotels grouped otherwise afresh"}, outcomes)
}
