package simulator

import (
	"math"
	"strconv"
	"time"
)

// ID returns the id of the hotel with this number, from 1: "H0000001".
func ID(number int) string { return string(appendID(make([]byte, 0, 8), number)) }

func appendID(b []byte, number int) []byte {
	start := len(b)
	b = strconv.AppendInt(b, int64(maxHotels+1+number), 10)
	b[start] = 'H'
	return b
}

// numberOf is the inverse of ID. It gives 0 for any other text.
func numberOf(id string) int {
	if len(id) != 8 || id[0] != 'H' {
		return 0
	}
	number, _ := strconv.ParseUint(id[1:], 10, 32)
	return int(number)
}

// Mark singles a hotel out.
type Mark uint8

const (
	// Unmarked leaves the hotel to the options.
	Unmarked Mark = iota
	// Gone hotels are not listed, and get 404.
	Gone
	// Broken hotels are listed, and get 500 on both calls. In pages and files they have only an id and an error.
	Broken
	// Unlisted hotels are missing from the listing, pages and files, but answer their own calls.
	Unlisted
)

// catalogue works out from a hotel's number whether it exists tonight and how often it has changed.
// It is never modified once in use.
type catalogue struct {
	Options
	marks map[int]Mark
	edits map[int]func(*Hotel)

	linkEpoch int // links signed in an earlier one have expired
	cache     *bulkCache

	laterNights     int // nights after the first
	changesPerNight int
	brokenCount     int
	churnOrder      shuffle // changes go round from its start; hotels leave from its end
	brokenOrder     shuffle
	stockOrder      shuffle // an overlapping supplier's own order of the real hotels
	supplierSeed    uint64  // picks all that suppliers do not share
}

func (c *catalogue) setOptions(o Options) {
	if err := o.Validate(); err != nil {
		panic("simulator: " + err.Error())
	}
	if o.Shape == "" {
		o.Shape = ShapeUsual
	}
	o.Night = max(o.Night, 1)
	share := func(percent float64) int { return int(math.Round(float64(o.Hotels) * percent / 100)) }
	c.Options = o
	c.laterNights = o.Night - 1
	c.changesPerNight = share(o.ChurnPercent)
	c.brokenCount = share(o.BrokenPercent)
	c.supplierSeed = o.Seed + uint64(o.Supplier)<<32
	c.churnOrder = newShuffle(o.Hotels, newDice(c.supplierSeed, 0, 1))
	c.brokenOrder = newShuffle(o.Hotels, newDice(c.supplierSeed, 0, 2))
	c.stockOrder = newShuffle(o.Hotels, newDice(c.supplierSeed, 0, 3))
}

func (c *catalogue) lastNumber() int { return c.Hotels + c.AddPerNight*c.laterNights }

func (c *catalogue) exists(number int) bool {
	if number < 1 || number > c.lastNumber() || c.marks[number] == Gone {
		return false
	}
	return number > c.Hotels || c.churnOrder.rank(number) < c.Hotels-c.DropPerNight*c.laterNights
}

func (c *catalogue) listed(number int) bool { return c.exists(number) && c.marks[number] != Unlisted }

// brokenEndpoints are those that always fail for the hotel.
func (c *catalogue) brokenEndpoints(number int) Endpoint {
	if c.marks[number] == Broken {
		return Details | Content
	}
	if number > c.Hotels {
		return 0
	}
	switch rank := c.brokenOrder.rank(number); {
	case rank >= c.brokenCount:
		return 0
	case rank%2 == 0:
		return Details
	default:
		return Content
	}
}

// revision counts the nights on which the hotel has changed.
func (c *catalogue) revision(number int) int {
	if number > c.Hotels {
		return 0
	}
	changesSoFar := c.changesPerNight * c.laterNights
	return (changesSoFar - c.churnOrder.rank(number) + c.Hotels - 1) / c.Hotels
}

// lastChanged is the night on which the hotel last changed, or appeared.
func (c *catalogue) lastChanged(number int) int {
	if c.edits[number] != nil {
		return c.Night
	}
	if number > c.Hotels {
		return 2 + (number-c.Hotels-1)/c.AddPerNight
	}
	revision := c.revision(number)
	if revision == 0 {
		return 1
	}
	return 2 + (c.churnOrder.rank(number)+(revision-1)*c.Hotels)/c.changesPerNight
}

// firstNightWithin is the earliest night whose changes are no older than age.
// Tonight's changes are 12 hours old, and each earlier night's 24 hours older.
func (c *catalogue) firstNightWithin(age time.Duration) int {
	nights := int(math.Floor(age.Hours()/24 + 0.5))
	return max(1, c.Night+1-max(nights, 0))
}

// totalHint is about how many hotels have changed from that night on. It ignores marks and edits.
func (c *catalogue) totalHint(firstNight int) int {
	present := max(c.Hotels-c.DropPerNight*c.laterNights, 0) + c.AddPerNight*c.laterNights
	if firstNight == 1 {
		return present
	}
	return min(present, (c.changesPerNight+c.AddPerNight)*(c.Night+1-firstNight))
}
