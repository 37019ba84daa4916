package paging

import (
	"fmt"
	"hash/maphash"
	"slices"
)

// Tally compares what pages held with the total that they state.
type Tally struct {
	label       string // names the pages
	Held, Total int
	hasTotal    bool
	endedEmpty  bool // on a reply that may stand for a fault
}

// add counts a page. The highest total counts: some suppliers state only what is left, and
// a hotel that leaves meanwhile pushes another onto a page that has been read.
func (t *Tally) add(held, stated int) {
	t.Held, t.Total = t.Held+held, max(t.Total, stated)
}

// WithoutRepeats leaves out the hotels that came again, each of which may stand in the place of another.
func (t Tally) WithoutRepeats(seen *SeenIDs) Tally {
	t.Held -= seen.repeats
	return t
}

// Shortfall is a sentence on what the pages may lack, or "" if they held their total.
func (t Tally) Shortfall(things string) string {
	if t.endedEmpty {
		return fmt.Sprintf("the supplier found no %s in the %s, which may be a fault on its side", things, t.label)
	}
	if t.Held >= t.Total {
		return ""
	}
	return fmt.Sprintf("the pages of the %s held %d %s, but their total is %d", t.label, t.Held, things, t.Total)
}

// Doubt says why the total cannot show that the pages were whole, or is "".
func (t Tally) Doubt() string {
	switch {
	case !t.hasTotal:
		return "the pages state no total"
	case t.Held > t.Total:
		return "the pages hold more hotels than their total"
	case t.Held > maxSeenIDs:
		return "the pages hold too many hotels to be checked against their total"
	}
	return ""
}

// maxSeenIDs keeps a seenIDs under about 40 MB. Later ids are compared with these, but not with each other.
const maxSeenIDs = 1 << 22

var idSeed = maphash.MakeSeed()

// SeenIDs counts the ids that come again within one walk over pages. The zero value is ready.
type SeenIDs struct {
	hashes        [1 << 12][]uint64 // each sorted, and short enough to insert into
	size, repeats int
}

// Add leaves out empty ids.
func (s *SeenIDs) Add(ids ...string) {
	for _, id := range ids {
		hash := maphash.String(idSeed, id)
		bucket := &s.hashes[hash%uint64(len(s.hashes))]
		switch at, seen := slices.BinarySearch(*bucket, hash); {
		case seen:
			s.repeats++
		case id != "" && s.size < maxSeenIDs:
			*bucket = slices.Insert(*bucket, at, hash)
			s.size++
		}
	}
}
