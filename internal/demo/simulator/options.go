package simulator

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// maxHotels keeps ids at seven digits, so that they sort in the order of their numbers.
const maxHotels = 9_999_999

// Options say what the supplier holds and how it behaves.
// The zero value is a healthy, instant supplier without hotels.
type Options struct {
	// Hotels is the size of the catalogue on night 1.
	Hotels int
	// Shape is ShapeUsual (the default), ShapeHeavy or ShapeBare.
	Shape string
	// Seed picks the catalogue, and the hotels that change, leave or are broken.
	Seed uint64
	// Supplier, from 1, makes this one of several suppliers that overlap. Those with the same Seed have mostly the
	// same real hotels, each under its own ids and in its own spelling. Zero is a supplier that overlaps with none.
	Supplier int
	// Flats of an overlapping supplier's Hotels are flats in one postcode, with like names and few phones.
	Flats int

	// Night is the night being served, from 1. Zero means 1.
	Night int
	// ChurnPercent of Hotels, rounded to the nearest hotel, differ from the night before on each night
	// after the first. Which ones they are depends on Hotels and Seed.
	ChurnPercent float64
	// DropPerNight hotels leave the catalogue, and AddPerNight join it, on each night after the first.
	DropPerNight, AddPerNight int

	// Spoil names a bad night, which hits every hotel from the number SpoilFrom on. With "placeholders", names are
	// TEST and positions 0,0. With "images", nine in ten are lost. With "omissions", addresses and reviews are left out.
	Spoil     string
	SpoilFrom int

	// APIKey, if set, must come in X-API-Key; other calls get 401.
	APIKey string
	// Latency delays every reply that the key and the quota allow.
	Latency time.Duration
	// Quota is the calls allowed a second; zero is no limit. As in most gateways it is a token bucket,
	// which holds one second's worth. A call that finds it empty takes no token, and gets 429 with
	// Retry-After in whole seconds, rounded up.
	Quota float64
	// QuotaBurst, if positive, is what the bucket holds instead.
	QuotaBurst int

	// ErrorPercent of calls get a ServerError, and FaultPercent get one of Faults. Both pass:
	// together they never hit the same call more than twice in a row, so three retries always suffice.
	ErrorPercent, FaultPercent float64
	// Faults are what FaultPercent draws from. Empty means every kind.
	Faults []Fault
	// StallFor is how long a Stalled reply hangs before it is cut. Zero waits for the client to give up.
	StallFor time.Duration
	// BrokenPercent of Hotels, rounded to the nearest hotel, always get 500: about half of them on
	// the first call, the others on the second.
	BrokenPercent float64
	// Outage holds the endpoints that fail every call, with OutageFault.
	Outage      Endpoint
	OutageFault Fault
}

// Validate reports every option that is out of range.
func (o Options) Validate() error {
	var problems []error
	require := func(holds bool, problem string) {
		if !holds {
			problems = append(problems, errors.New(problem))
		}
	}
	count := func(name string, value int) {
		require(value >= 0 && value <= maxHotels, fmt.Sprintf("%s must be between 0 and %d", name, maxHotels))
	}
	percent := func(name string, value float64) {
		require(value >= 0 && value <= 100, name+" must be between 0 and 100 percent")
	}
	count("hotels", o.Hotels)
	count("hotels dropped per night", o.DropPerNight)
	count("hotels added per night", o.AddPerNight)
	count("supplier", o.Supplier)
	require(o.Flats >= 0 && o.Flats <= max(o.Hotels, 0), "flats must be between 0 and the number of hotels")
	require(o.Flats == 0 || o.Supplier > 0, "flats need a supplier of 1 or more")
	if len(problems) == 0 {
		require(o.Hotels+o.AddPerNight*max(o.Night-1, 0) <= maxHotels, fmt.Sprintf("added hotels must not take the catalogue past %d", maxHotels))
	}
	_, knownShape := shapes[o.Shape]
	require(knownShape || o.Shape == "", fmt.Sprintf("shape must be %s, %s or %s, not %q", ShapeUsual, ShapeHeavy, ShapeBare, o.Shape))
	require(o.Spoil == "" || spoilers[o.Spoil] != nil, fmt.Sprintf("spoil must be placeholders, images or omissions, not %q", o.Spoil))
	require(o.Night >= 0 && o.Night <= 10_000, "night must be between 1 and 10000")
	percent("churn", o.ChurnPercent)
	percent("errors", o.ErrorPercent)
	percent("faults", o.FaultPercent)
	percent("broken", o.BrokenPercent)
	require(o.Latency >= 0, "latency must not be negative")
	require(o.StallFor >= 0, "the length of a stall must not be negative")
	require(o.Quota >= 0 && o.Quota <= math.MaxInt32, "quota must be a finite number of calls a second, or 0 for none")
	require(!slices.ContainsFunc(o.Faults, Fault.unknown) && !o.OutageFault.unknown(), "unknown kind of fault")
	return errors.Join(problems...)
}
